package chart

import (
	"hash/crc32"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"benchwatch/internal/bench"
)

// mark is how a lab's points look.
type mark struct {
	colour color.RGBA
	shape  shape
}

// shape is the outline of a mark. It tells labs apart where colour does not.
type shape int

const (
	circle shape = iota
	square
	triangle
	diamond
	wedge
	star
	shapes
)

// otherMark, a ring, is for an unknown lab and for those that the legend has no room for.
var otherMark = mark{faint, circle}

// labMarks keeps apart the labs that are most often seen together. They never change.
var labMarks = map[string]mark{
	"openai": {green, circle}, "anthropic": {vermilion, square}, "google": {blue, triangle},
	"xai": {ink, diamond}, "deepseek": {indigo, wedge}, "alibaba": {pink, star},
	"meta": {sky, square}, "mistral": {orange, circle}, "moonshot": {orange, triangle},
	"zai": {sky, diamond}, "minimax": {pink, wedge}, "nvidia": {ink, star},
}

// markOf depends on the lab alone, so that it is the same on every chart and every day.
func markOf(lab bench.Lab) mark {
	if m, ok := labMarks[lab.ID]; ok {
		return m
	}
	hash := crc32.ChecksumIEEE([]byte(lab.ID))
	forColour, forShape := hash>>17, hash>>8 // any two parts of it would do, but a lab's mark must not change
	return mark{palette[forColour%uint32(len(palette))], shape(forShape % uint32(shapes))}
}

// hues groups the colours that some colour-blind readers find close.
var hues = map[color.RGBA]int{blue: 0, green: 0, sky: 0, pink: 0, orange: 1, vermilion: 1, indigo: 2, ink: 2}

func (m mark) resembles(o mark) bool { return m.shape == o.shape && hues[m.colour] == hues[o.colour] }

// unlike changes the mark's shape, and as a last resort its colour, until it resembles none of the
// taken ones. There are 18 such marks.
func (m mark) unlike(taken []mark) mark {
	first := slices.Index(palette, m.colour)
	for n := 1; slices.ContainsFunc(taken, m.resembles) && n < int(shapes)*len(palette); n++ {
		m = mark{palette[(first+n/int(shapes))%len(palette)], (m.shape + 1) % shapes}
	}
	return m
}

const maxLabs = 15

// labLegend gives a mark and a key to the labs with a mark of their own, then to as many others as
// there is room for. Labs come most important first.
func labLegend(labs []bench.Lab) (markFor func(bench.Lab) mark, keys []key) {
	marks := map[string]mark{}
	var taken []mark
	for _, major := range []bool{true, false} {
		for _, lab := range labs {
			_, isMajor := labMarks[lab.ID]
			_, seen := marks[lab.ID]
			if isMajor == major && !seen && lab.ID != "" && len(taken) < maxLabs {
				marks[lab.ID] = markOf(lab).unlike(taken)
				taken = append(taken, marks[lab.ID])
			}
		}
	}
	var other []key
	for _, lab := range labs {
		if m, ok := marks[lab.ID]; !ok {
			other = []key{{"Other", otherMark}}
		} else if !slices.ContainsFunc(keys, func(k key) bool { return k.mark == m }) {
			keys = append(keys, key{lab.Name, m})
		}
	}
	return func(lab bench.Lab) mark {
		if m, ok := marks[lab.ID]; ok {
			return m
		}
		return otherMark
	}, append(keys, other...)
}

// distinctMarks gives up to eight models their labs' marks. Where two would look alike, the later one
// takes the spare colour of the least used hue, since their lines could not be told apart.
func distinctMarks(labs []bench.Lab) []mark {
	marks := make([]mark, len(labs))
	var taken []mark
	sameColour := len(palette) // a clash that outweighs any number of like hues
	clash := func(c color.RGBA) (n int) {
		for _, m := range taken {
			if m.colour == c {
				n += sameColour
			} else if hues[m.colour] == hues[c] {
				n++
			}
		}
		return n
	}
	for i, lab := range labs {
		if m := markOf(lab); clash(m.colour) < sameColour && !slices.ContainsFunc(taken, m.resembles) {
			marks[i] = m
			taken = append(taken, m)
		}
	}
	for i, lab := range labs {
		if marks[i] == (mark{}) {
			spare := slices.MinFunc(palette, func(a, b color.RGBA) int { return clash(a) - clash(b) })
			marks[i] = mark{spare, markOf(lab).shape}.unlike(taken)
			taken = append(taken, marks[i])
		}
	}
	return marks
}

// polygons gives each angular shape's corners: the distances alternate, and are chosen so that all
// shapes look about the same size.
var polygons = [shapes]struct {
	corners      int
	turn         float64 // of the first corner, in degrees
	outer, inner float64
}{
	square:   {4, 45, 1.25, 1.25},
	triangle: {3, 90, 1.35, 1.35},
	diamond:  {4, 90, 1.3, 1.2},
	wedge:    {3, 270, 1.35, 1.35},
	star:     {10, 90, 1.45, 0.7},
}

const (
	markRadius  = 4.5
	smallRadius = 2.75 // in a crowd
)

func (m mark) draw(c vg.Canvas, at vg.Point, radius vg.Length) {
	if radius >= markRadius { // a rim parts it from a mark beneath
		mark{paper, m.shape}.fill(c, at, radius+0.9)
	}
	m.fill(c, at, radius)
	if m == otherMark {
		mark{paper, circle}.fill(c, at, radius/2)
	}
}

func (m mark) fill(c vg.Canvas, at vg.Point, radius vg.Length) {
	var path vg.Path
	if m.shape == circle {
		path.Move(at.Add(vg.Point{X: radius}))
		path.Arc(at, radius, 0, 2*math.Pi)
	}
	for i, corner := range m.shape.corners(float64(radius)) {
		if i == 0 {
			path.Move(at.Add(corner))
		} else {
			path.Line(at.Add(corner))
		}
	}
	path.Close()
	c.SetColor(m.colour)
	c.Fill(path)
}

// corners lie around the origin. A circle has none.
func (s shape) corners(radius float64) []vg.Point {
	p := polygons[s]
	corners := make([]vg.Point, p.corners)
	for i := range corners {
		reach := [2]float64{p.outer, p.inner}[i%2]
		corners[i] = heading(p.turn + 360*float64(i)/float64(p.corners)).Scale(vg.Length(radius * reach))
	}
	return corners
}
