package chart

import (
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
	runs  [][]sample // unbroken stretches
	mark  mark
	label string // of the last sample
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
	// Without a least range, a move of a tenth of a point would fill the panel.
	if middle := (slices.Min(values) + slices.Max(values)) / 2; !style.log {
		values = append(values, middle-1, middle+1)
	}
	return strip{style.fit(values, 0.16), lines}
}

const (
	stripHeight = 165
	markedDays  = 16 // the most samples that each get a mark
)

func (h history) height() vg.Length { return vg.Length(len(h.strips)) * stripHeight }

func (h history) draw(c draw.Canvas) {
	for i, s := range h.strips {
		top := c.Max.Y - vg.Length(i)*stripHeight
		s.draw(newPanel(draw.Canvas{Canvas: c, Rectangle: rect(c.Min.X, top-stripHeight, c.Max.X, top-gap)}, h.x, s.y))
	}
}

func (s strip) draw(p panel) {
	labels := labeller{bounds: p.Rectangle}
	for _, l := range s.lines {
		for _, run := range l.runs {
			points := project(p, run)
			p.StrokeLines(draw.LineStyle{Color: l.mark.colour, Width: 2}, points)
			labels.addLine(points)
			if len(run) <= markedDays {
				for _, at := range points {
					l.mark.draw(p, at, 3)
				}
			}
		}
		end := p.at(l.last().x, l.last().y)
		l.mark.draw(p, end, markRadius)
		labels.addPoint(end, markRadius)
	}
	for _, l := range s.lines {
		labels.label(p.Canvas, strongType, strongType.clip(l.label, labelWidth), p.at(l.last().x, l.last().y))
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
