package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// history is panels of lines, stacked over one axis of time.
type history struct {
	x      axis
	strips []strip
}

type strip struct {
	y     axis
	lines []line
}

type line struct {
	runs    [][]sample // unbroken stretches
	mark    mark
	label   string // of the last sample
	stepped bool
}

type sample struct{ x, y float64 }

func (l line) last() sample {
	run := l.runs[len(l.runs)-1]
	return run[len(run)-1]
}

func newStrip(style axisStyle, lines []line) strip {
	var values []float64
	for _, l := range lines {
		for _, s := range slices.Concat(l.runs...) {
			values = append(values, s.y)
		}
	}
	low, high := slices.Min(values), slices.Max(values)
	// One day far down the ranks would press all the others into one line.
	if style.whole && high > 10*low {
		style.log = true
	}
	// Without a least range, a move of a tenth of a point would fill the panel.
	if !style.log {
		values = append(values, (low+high)/2-1, (low+high)/2+1)
	}
	return strip{style.fit(values, 0.12, 0.12), lines}
}

const (
	stripHeight = 175
	endColumn   = 78 // holds the last values
	endPitch    = 14 // between them
	markedDays  = 16 // the most samples that each get a mark
)

func (h history) height() vg.Length { return vg.Length(len(h.strips)) * stripHeight }

func (h history) draw(c draw.Canvas) {
	for i, s := range h.strips {
		top := c.Max.Y - vg.Length(i)*stripHeight
		p := newPanel(draw.Canvas{Canvas: c, Rectangle: rect(c.Min.X, top-stripHeight, c.Max.X-endColumn, top-gap-4)}, h.x, s.y)
		p.drawAxes()
		for _, l := range slices.Backward(s.lines) {
			l.draw(p)
		}
		s.writeEnds(p)
	}
}

func (l line) draw(p panel) {
	for _, run := range l.runs {
		points := project(p, run)
		var path []vg.Point
		for i, at := range points {
			if l.stepped && i > 0 && at.Y != points[i-1].Y {
				path = append(path, vg.Point{X: at.X, Y: points[i-1].Y})
			}
			path = append(path, at)
		}
		p.StrokeLines(draw.LineStyle{Color: l.mark.colour, Width: 2}, path)
		if len(run) <= markedDays {
			for _, at := range points {
				l.mark.draw(p, at, 3)
			}
		}
	}
	l.mark.draw(p, p.at(l.last().x, l.last().y), markRadius)
}

// writeEnds puts the last values in a column, each as near to its line's height as the others allow.
func (s strip) writeEnds(p panel) {
	end := func(l line) vg.Length { return p.at(l.last().x, l.last().y).Y }
	lines := slices.SortedStableFunc(slices.Values(s.lines), func(a, b line) int { return cmp.Compare(end(b), end(a)) })
	above := p.Max.Y + endPitch
	for i, l := range lines {
		y := min(above-endPitch, max(end(l), p.Min.Y+endPitch*(vg.Length(len(lines)-i)-0.5)))
		x := p.Max.X + gap
		if len(lines) > 1 {
			l.mark.draw(p, vg.Point{X: x + 2, Y: y}, 3.5)
			x += 11
		}
		strongType.write(p, strongType.clip(l.label, width-4-x), x, y, left)
		above = y
	}
}

// project places a run on the panel. It keeps the ends and at most one sample to a step of width,
// so that years of history cost no more to draw than months.
func project(p panel, run []sample) []vg.Point {
	const step = 1.5
	var points []vg.Point
	for i, s := range run {
		at := p.at(s.x, s.y)
		if i == 0 || i == len(run)-1 || math.Abs(float64(at.X-points[len(points)-1].X)) >= step {
			points = append(points, at)
		}
	}
	return points
}
