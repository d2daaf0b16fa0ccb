package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"benchwatch/internal/bench"
)

// scatter is labelled dots and their frontier.
type scatter struct {
	plane
	dots []dot // most important first
}

const (
	maxLabels = 30 // beyond the frontier, more only clutter
	crowded   = 80 // points, beyond which those off the frontier are drawn small

	// The most that a label's place may cost.
	worthOnFrontier = 300
	worthAmongFew   = 200
	worthInCrowd    = 55

	costOfMargin = 350 // of widening a margin by the whole range of the dots
)

func (scatter) height() vg.Length { return 440 }

func (s scatter) draw(c draw.Canvas) {
	p, labels := s.arrange(c)
	p.drawAxes()
	p.StrokeLines(frontierLine, s.frontier(p))
	for _, d := range slices.Backward(s.dots) {
		d.mark.draw(p, p.at(d.x, d.y), s.radius(d))
	}
	for _, l := range labels {
		l.draw(p.Canvas)
	}
}

// arrange finds the framing in which the labels have the best places.
func (s scatter) arrange(c draw.Canvas) (best panel, placed []*label) {
	var least float64
	tried := framings
	if len(s.dots) > crowded { // no label fits inside a crowd
		tried = framings[len(framings)-2:]
	}
	for i, f := range tried {
		x, y := s.axes(s.dots, f)
		p := newPanel(c, x, y)
		room := ground{bounds: p.Rectangle, line: s.frontier(p)}
		for _, d := range s.dots {
			room.points = append(room.points, around(p.at(d.x, d.y), s.radius(d)+1))
		}
		labels := s.labels(p)
		cost := room.place(labels) + costOfMargin*(f.right+f.top/2)
		if i == 0 || cost < least {
			best, placed, least = p, labels, cost
		}
	}
	return best, placed
}

func (s scatter) labels(p panel) []*label {
	var labels []*label
	named := map[*bench.Model]bool{}
	for i, d := range s.dots {
		l := &label{at: p.at(d.x, d.y), face: labelType, worth: worthAmongFew, weight: 1}
		switch {
		case d.frontier && i < 2*maxLabels:
			l.face, l.worth, l.weight = strongType, worthOnFrontier, 2
		case len(s.dots) > maxLabels:
			if len(labels) >= maxLabels || named[d.config.Model] {
				continue
			}
			l.worth = worthInCrowd
		}
		l.text = nameOf(d.config, l.face, labelWidth) + d.flag
		named[d.config.Model] = true
		labels = append(labels, l)
	}
	return labels
}

func (s scatter) frontier(p panel) []vg.Point {
	var line []vg.Point
	for _, d := range s.dots {
		if d.frontier {
			line = append(line, p.at(d.x, d.y))
		}
	}
	return line
}

func (s scatter) radius(d dot) vg.Length {
	if len(s.dots) > crowded && !d.frontier {
		return smallRadius
	}
	return markRadius
}
