package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// labeller places labels one by one, so the first asked for get the best places. A label never
// leaves the bounds, and never covers a point, a label or a leader line; one with no such place is
// dropped.
type labeller struct {
	bounds vg.Rectangle
	points []vg.Rectangle
	lines  []segment // of the data: better not covered

	labels  []vg.Rectangle
	leaders []segment
}

type segment struct{ from, to vg.Point }

// spot is a place for a label.
type spot struct {
	box    vg.Rectangle
	leader *segment // nil where the label is next to its point
	cost   float64
}

const (
	nextTo     = markRadius + 3.5
	labelWidth = 190

	// What a spot costs, in points of distance from the label's point.
	costOfLine      = 30 // it covers a line of the data
	costOfCrossing  = 25 // its leader crosses another leader or a point
	costOfNeighbour = 14 // it has no leader, and could be taken for another point's label
)

// reaches are the distances at which a label is tried, and directions the angles, both best first.
var (
	reaches    = []vg.Length{nextTo, 18, 30, 44, 60, 80}
	directions = []float64{0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 340, 200, 70, 110, 290, 250}
)

func (l *labeller) addPoint(at vg.Point, radius vg.Length) {
	l.points = append(l.points, grow(vg.Rectangle{Min: at, Max: at}, radius+1))
}

func (l *labeller) addLine(points []vg.Point) {
	for i := 1; i < len(points); i++ {
		l.lines = append(l.lines, segment{points[i-1], points[i]})
	}
}

// label writes text near a point, and reports whether there was room.
func (l *labeller) label(c draw.Canvas, t typeface, text string, at vg.Point) bool {
	// The slack covers fallback fonts in SVG, which run a little wider.
	best, ok := l.find(at, vg.Point{X: t.width(text)*1.02 + 2, Y: t.size() + 1})
	if !ok {
		return false
	}
	l.labels = append(l.labels, best.box)
	if best.leader != nil {
		l.leaders = append(l.leaders, *best.leader)
		c.StrokeLines(leaderLine, []vg.Point{best.leader.from, best.leader.to})
	}
	t.write(c, text, best.box.Min.X+1, (best.box.Min.Y+best.box.Max.Y)/2+0.5, left)
	return true
}

func (l *labeller) find(at, size vg.Point) (spot, bool) {
	best := spot{cost: math.Inf(1)}
	for _, reach := range reaches {
		for i, degrees := range directions {
			s := spotAt(at, size, heading(degrees), reach)
			if s.cost += float64(i) / 2; s.cost < best.cost && l.free(s) {
				if s.cost += l.penalty(s, at); s.cost < best.cost {
					best = s
				}
			}
		}
	}
	return best, !math.IsInf(best.cost, 1)
}

// spotAt puts a box so that its nearest side or corner is at some reach from a point.
func spotAt(at, size, toward vg.Point, reach vg.Length) spot {
	anchor := at.Add(toward.Scale(reach))
	behind := func(v vg.Length) vg.Length { return (1 - max(-1, min(1, 1.5*v))) / 2 }
	corner := anchor.Sub(vg.Point{X: size.X * behind(toward.X), Y: size.Y * behind(toward.Y)})
	s := spot{box: vg.Rectangle{Min: corner, Max: corner.Add(size)}, cost: float64(reach)}
	if reach > nextTo {
		end := vg.Point{X: max(s.box.Min.X, min(s.box.Max.X, anchor.X)), Y: max(s.box.Min.Y, min(s.box.Max.Y, anchor.Y))}
		s.leader = &segment{at.Add(toward.Scale(markRadius + 2)), end}
	}
	return s
}

func (l *labeller) free(s spot) bool {
	covers := func(r vg.Rectangle) bool { return overlap(r, s.box) }
	crowds := func(r vg.Rectangle) bool {
		return overlap(rect(r.Min.X-4, r.Min.Y, r.Max.X+4, r.Max.Y), s.box) || s.leader != nil && s.leader.enters(r)
	}
	return within(s.box.Min, l.bounds) && within(s.box.Max, l.bounds) &&
		!slices.ContainsFunc(l.labels, crowds) && !slices.ContainsFunc(l.points, covers) &&
		!slices.ContainsFunc(l.leaders, func(leader segment) bool { return leader.enters(s.box) })
}

func (l *labeller) penalty(s spot, at vg.Point) float64 {
	cost := 0.0
	if slices.ContainsFunc(l.lines, func(line segment) bool { return line.enters(s.box) }) {
		cost += costOfLine
	}
	for _, p := range l.points {
		switch {
		case within(at, p):
		case s.leader == nil && overlap(p, grow(s.box, 4)):
			cost += costOfNeighbour
		case s.leader != nil && s.leader.enters(p):
			cost += costOfCrossing
		}
	}
	if s.leader != nil && slices.ContainsFunc(l.leaders, s.leader.crosses) {
		cost += costOfCrossing
	}
	return cost
}

func grow(r vg.Rectangle, by vg.Length) vg.Rectangle {
	return rect(r.Min.X-by, r.Min.Y-by, r.Max.X+by, r.Max.Y+by)
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func within(p vg.Point, r vg.Rectangle) bool { return overlap(vg.Rectangle{Min: p, Max: p}, r) }

// enters reports whether any of the segment lies in r: it starts there, ends there, or crosses a diagonal.
func (s segment) enters(r vg.Rectangle) bool {
	return within(s.from, r) || within(s.to, r) || s.crosses(segment{r.Min, r.Max}) ||
		s.crosses(segment{vg.Point{X: r.Min.X, Y: r.Max.Y}, vg.Point{X: r.Max.X, Y: r.Min.Y}})
}

func (s segment) crosses(o segment) bool {
	return s.side(o.from)*s.side(o.to) < 0 && o.side(s.from)*o.side(s.to) < 0
}

// side is positive for a point on the segment's left, and negative on its right.
func (s segment) side(p vg.Point) vg.Length {
	return (s.to.X-s.from.X)*(p.Y-s.from.Y) - (s.to.Y-s.from.Y)*(p.X-s.from.X)
}
