package chart

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// label is a text that belongs to a point. It never leaves its ground, and never covers a point, a
// label or a leader line; one with no such place is dropped.
type label struct {
	text   string
	face   typeface
	at     vg.Point
	worth  float64 // what dropping it costs
	weight float64 // of its costs, against other labels'

	spots []spot // cheapest first
	spot  *spot  // nil while it has no place
}

// place gives each label in turn its best free spot, then lets labels push others aside for as long
// as that is a gain. It returns the cost of the arrangement.
func (g ground) place(labels []*label) float64 {
	for _, l := range labels {
		l.spots = g.spotsFor(l, []string{l.text})
		if halves := l.halves(); halves != nil {
			l.spots = append(l.spots, g.spotsFor(l, halves)...)
		}
		slices.SortStableFunc(l.spots, func(a, b spot) int { return cmp.Compare(a.cost, b.cost) })
		l.settle(labels)
	}
	const passes = 4
	for range passes {
		gained := false
		for _, l := range labels {
			if l.improve(labels) {
				gained = true
			}
		}
		if !gained {
			break
		}
	}
	return totalCost(labels)
}

func totalCost(labels []*label) (sum float64) {
	for _, l := range labels {
		sum += l.weight * l.cost()
	}
	return sum
}

func (l *label) cost() float64 {
	if l.spot == nil {
		return l.worth
	}
	return l.spot.cost
}

func (l *label) settle(all []*label) {
	l.spot = nil
	for i := range l.spots {
		if s := &l.spots[i]; !slices.ContainsFunc(all, s.disturbs) {
			l.spot = s
			return
		}
	}
}

// improve takes a cheaper spot, if the labels in the way lose less by moving than this one gains.
func (l *label) improve(all []*label) bool {
	const maxPushed = 2
	before, old := totalCost(all), l.spot
	for i := range l.spots {
		s := &l.spots[i]
		if old != nil && s.cost >= old.cost {
			break
		}
		var pushed []*label
		var vacated []*spot
		for _, other := range all {
			if other != l && s.disturbs(other) {
				pushed = append(pushed, other)
				vacated = append(vacated, other.spot)
			}
		}
		if len(pushed) > maxPushed {
			continue
		}
		l.spot = s
		for _, other := range pushed {
			other.settle(all)
		}
		if totalCost(all) < before {
			return true
		}
		l.spot = old
		for i, other := range pushed {
			other.spot = vacated[i]
		}
	}
	return false
}

// halves breaks a long label before its effort or, with none, at the word that leaves it narrowest.
func (l *label) halves() (lines []string) {
	const longLabel = 100
	narrowest := l.face.width(l.text)
	if narrowest < longLabel {
		return nil
	}
	if name, effort, ok := strings.Cut(l.text, " ("); ok && l.face.width(name) < 1.3*longLabel {
		return []string{name, "(" + effort}
	}
	words := strings.Fields(l.text)
	for n := 1; n < len(words); n++ {
		first, second := strings.Join(words[:n], " "), strings.Join(words[n:], " ")
		if w := max(l.face.width(first), l.face.width(second)); w < narrowest {
			lines, narrowest = []string{first, second}, w
		}
	}
	return lines
}

func (l *label) draw(c draw.Canvas) {
	if l.spot == nil {
		return
	}
	if leader := l.spot.leader; leader != nil {
		c.StrokeLines(leaderLine, []vg.Point{leader.from, leader.to})
	}
	box, side := l.spot.box, centre
	if box.Min.X >= l.at.X {
		side = left
	} else if box.Max.X <= l.at.X {
		side = right
	}
	x := box.Min.X + 1 + vg.Length(side)*(box.Size().X-2)
	for i, line := range l.spot.lines {
		l.face.write(c, line, x, box.Max.Y+0.5-(vg.Length(i)+0.5)*labelPitch, side)
	}
}
