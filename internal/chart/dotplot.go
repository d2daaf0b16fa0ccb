package chart

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// dotPlot is a table with a dot plot in it: each row has a name, marks along a track, and figures.
type dotPlot struct {
	heading string    // over the names
	ends    [2]string // over the ends of the track
	columns []mark    // over the figures, where there are several to a row
	rows    []plotRow
}

type plotRow struct {
	name   string
	points []plotPoint
}

// plotPoint is one figure. Its positions are shares of the track.
type plotPoint struct {
	mark          mark
	at, low, high float64
	text          string // empty where there is no figure
	best          bool
}

const (
	plotRowHeight = 25
	nameColumn    = 178
	figureColumn  = 54
)

func (d dotPlot) height() vg.Length { return vg.Length(len(d.rows)+1) * plotRowHeight }

func (d dotPlot) draw(c draw.Canvas) {
	figures := vg.Length(max(1, len(d.columns))) * figureColumn
	names := vg.Length(figureColumn)
	for _, r := range d.rows {
		names = max(names, labelType.width(labelType.clip(r.name, nameColumn)))
	}
	track := draw.Crop(c, names+2*gap, -figures-gap, 0, 0)
	columnEnd := func(i int) vg.Length { return c.Max.X - figures + vg.Length(i+1)*figureColumn }

	y := c.Max.Y - plotRowHeight/2
	tickType.write(c, d.heading, c.Min.X, y, left)
	tickType.write(c, tickType.clip(d.ends[0], track.Size().X/3), track.Min.X, y, left)
	tickType.write(c, tickType.clip(d.ends[1], track.Size().X*2/3), track.Max.X, y, right)
	for i, m := range d.columns {
		m.draw(c, vg.Point{X: columnEnd(i) - 16, Y: y}, markRadius)
	}
	for _, r := range d.rows {
		y -= plotRowHeight
		labelType.write(c, labelType.clip(r.name, nameColumn), c.Min.X, y, left)
		c.StrokeLine2(draw.LineStyle{Color: rule, Width: 2}, track.Min.X, y, track.Max.X, y)
		for i, p := range r.points {
			// Points are staggered, so that equal ones stay visible.
			stagger := (vg.Length(len(r.points)-1)/2 - vg.Length(i)) * 3.5
			p.draw(track, y+stagger, vg.Point{X: columnEnd(i), Y: y})
		}
	}
}

func (p plotPoint) draw(track draw.Canvas, y vg.Length, figureEnd vg.Point) {
	if p.text == "" {
		tickType.write(track, "–", figureEnd.X-12, figureEnd.Y, right)
		return
	}
	if p.low < p.high {
		track.StrokeLine2(draw.LineStyle{Color: p.mark.colour, Width: 2}, track.X(p.low), y, track.X(p.high), y)
	}
	p.mark.draw(track, vg.Point{X: track.X(p.at), Y: y}, markRadius)
	t := labelType
	if p.best {
		t = strongType
	}
	t.write(track, t.clip(p.text, figureColumn-4), figureEnd.X, figureEnd.Y, right)
}

// between is the position of v from one value to another, as a share.
func between(from, to, v float64) float64 {
	if from == to {
		return 1
	}
	return max(0, min(1, (v/2-from/2)/(to/2-from/2))) // halved, so that no difference overflows
}
