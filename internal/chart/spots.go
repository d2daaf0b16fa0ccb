package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// spot is a place for a label.
type spot struct {
	lines  []string
	box    vg.Rectangle
	leader *segment     // nil where the label is next to its point
	extent vg.Rectangle // holds both, and the space that they need
	cost   float64
}

// ground is what labels must fit around.
type ground struct {
	bounds vg.Rectangle
	points []vg.Rectangle
	line   []vg.Point
}

const (
	nextTo     = markRadius + 3.5
	labelWidth = 190
	labelPitch = 13
	wordSpace  = 6 // between labels on one line

	// What a spot costs, in points of distance from the label's point.
	costOfBreak      = 20  // it takes two lines
	costOfLine       = 80  // it covers the frontier's line
	costOfLineCross  = 16  // its leader crosses that line
	costOfCrossing   = 60  // its leader crosses a point
	costOfDoubt      = 50  // it has no leader, and could be taken for another point's label
	costOfNeighbour  = 40  // the same, though it has a leader
	costOfMisleading = 110 // another point stands at its start or end
)

// reaches are the distances at which a label is tried, and directions the angles, both best first.
var (
	reaches    = []vg.Length{nextTo, 17, 27, 39, 54, 72, 95}
	directions = []float64{0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 340, 200, 70, 110, 290, 250}
)

func (s *spot) disturbs(l *label) bool {
	o := l.spot
	if o == nil || !overlap(s.extent, o.extent) {
		return false
	}
	leadersCross := s.leader != nil && o.leader != nil && s.leader.crosses(*o.leader)
	return overlap(grow(s.box, wordSpace, 0), o.box) || s.leadsThrough(o.box) || o.leadsThrough(s.box) || leadersCross
}

func (s *spot) leadsThrough(box vg.Rectangle) bool { return s.leader != nil && s.leader.enters(box) }

// spotsFor lists the places that a label could have if it were the only one.
func (g ground) spotsFor(l *label, lines []string) []spot {
	size := vg.Point{Y: vg.Length(len(lines)) * labelPitch}
	for _, line := range lines {
		// The slack covers fallback fonts in SVG, which run a little wider.
		size.X = max(size.X, l.face.width(line)*1.02+2)
	}
	near := grow(around(l.at, min(slices.Max(reaches), vg.Length(l.worth))+2*nextTo), size.X, size.Y)
	g.points = filter(g.points, func(p vg.Rectangle) bool { return overlap(p, near) })
	var spots []spot
	for _, reach := range reaches {
		for i, degrees := range directions {
			s := spotAt(l.at, size, heading(degrees), reach)
			s.lines = lines
			s.cost += float64(i + (len(lines)-1)*costOfBreak)
			if s.cost >= l.worth || !g.holds(s.box) {
				continue
			}
			s.cost += g.penalty(s, l.at)
			if s.cost < l.worth {
				spots = append(spots, s)
			}
		}
	}
	return spots
}

// spotAt puts a box so that its nearest side or corner is at some reach from a point.
func spotAt(at, size, toward vg.Point, reach vg.Length) spot {
	anchor := at.Add(toward.Scale(reach))
	// behind is the share of the box that lies before the anchor: none of it for a label to the right, half for one above.
	behind := func(v vg.Length) vg.Length { return (1 - max(-1, min(1, 1.5*v))) / 2 }
	corner := anchor.Sub(vg.Point{X: size.X * behind(toward.X), Y: size.Y * behind(toward.Y)})
	box := vg.Rectangle{Min: corner, Max: corner.Add(size)}
	s := spot{box: box, cost: float64(reach)}
	s.extent = grow(rect(min(box.Min.X, at.X), min(box.Min.Y, at.Y), max(box.Max.X, at.X), max(box.Max.Y, at.Y)), wordSpace, 0)
	if reach > nextTo {
		end := vg.Point{X: max(box.Min.X, min(box.Max.X, anchor.X)), Y: max(box.Min.Y, min(box.Max.Y, anchor.Y))}
		s.leader = &segment{at.Add(toward.Scale(markRadius + 2)), end}
	}
	return s
}

func (g ground) holds(box vg.Rectangle) bool {
	return within(box.Min, g.bounds) && within(box.Max, g.bounds) &&
		!slices.ContainsFunc(g.points, func(p vg.Rectangle) bool { return overlap(p, box) })
}

func (g ground) penalty(s spot, at vg.Point) float64 {
	covers, crosses, cost := 0.0, 0.0, 0.0
	for i := 1; i < len(g.line); i++ {
		if piece := (segment{g.line[i-1], g.line[i]}); piece.enters(s.box) {
			covers = costOfLine
		} else if s.leader != nil && s.leader.crosses(piece) {
			crosses = costOfLineCross
		}
	}
	beside, inLine := grow(s.box, nextTo, 5), grow(s.box, 13, -labelPitch/2+1)
	near := grow(s.extent, 13, 5)
	for _, p := range g.points {
		if !overlap(p, near) || within(at, grow(p, -3, -3)) { // far off, or the label's own point or one just beneath it
			continue
		}
		switch {
		case overlap(p, inLine):
			cost += costOfMisleading
		case s.leadsThrough(p):
			cost += costOfCrossing
		case s.leader == nil && overlap(p, beside):
			cost += costOfDoubt
		case overlap(p, beside):
			cost += costOfNeighbour
		}
	}
	return covers + crosses + cost
}
