package chart

import (
	"hash/crc32"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"benchwatch/internal/bench"
)

func rgb(v uint32) color.RGBA {
	return color.RGBA{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 255}
}

var (
	paper = rgb(0xFFFFFF)
	ink   = rgb(0x1F2328)
	muted = rgb(0x59636E)
	faint = rgb(0xA3ABB4)
	rule  = rgb(0xE6E9ED)

	// The palette of Okabe and Ito, which readers with any common colour blindness can tell apart.
	// Its yellow is too pale on white; Paul Tol's indigo replaces it.
	blue, orange, green, vermilion = rgb(0x0072B2), rgb(0xE69F00), rgb(0x009E73), rgb(0xD55E00)
	sky, pink, indigo              = rgb(0x56B4E9), rgb(0xCC79A7), rgb(0x332288)
	palette                        = []color.RGBA{blue, orange, green, vermilion, sky, pink, indigo, ink}

	darkColours = []struct{ light, dark color.RGBA }{
		{paper, rgb(0x15181D)}, {ink, rgb(0xE6EAEF)}, {muted, rgb(0xA0A9B4)}, {faint, rgb(0x69727D)},
		{rule, rgb(0x2B3038)}, {indigo, rgb(0x9A8CF0)},
	}

	gridLine     = draw.LineStyle{Color: rule, Width: 1}
	leaderLine   = draw.LineStyle{Color: faint, Width: 0.75}
	frontierLine = draw.LineStyle{Color: muted, Width: 1.25, Dashes: []vg.Length{5, 4}}
)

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

const markRadius = 4.5

// mark is how a lab's points look.
type mark struct {
	colour color.RGBA
	shape  shape
}

// otherMark is for an unknown lab, and for those that the legend has no room for.
var otherMark = mark{faint, circle}

// labMarks keeps apart the labs that are most often seen together.
var labMarks = map[string]mark{
	"openai": {green, circle}, "anthropic": {vermilion, square}, "google": {blue, triangle},
	"xai": {ink, diamond}, "deepseek": {indigo, wedge}, "alibaba": {pink, star},
	"meta": {sky, circle}, "mistral": {orange, square}, "moonshot": {orange, triangle},
	"zai": {sky, diamond}, "minimax": {pink, wedge}, "nvidia": {green, star},
}

// markOf depends on the lab alone, so that it is the same on every chart and every day.
func markOf(lab bench.Lab) mark {
	if lab.ID == "" {
		return otherMark
	}
	if m, ok := labMarks[lab.ID]; ok {
		return m
	}
	hash := crc32.ChecksumIEEE([]byte(lab.ID))
	return mark{palette[hash%uint32(len(palette))], shape(hash >> 8 % uint32(shapes))}
}

// unlike changes the mark's shape, and as a last resort its colour, until no key has it.
func (m mark) unlike(keys []key) mark {
	first := max(0, slices.Index(palette, m.colour))
	for n := 1; slices.ContainsFunc(keys, func(k key) bool { return k.mark == m }); n++ {
		m.shape = (m.shape + 1) % shapes
		if n%int(shapes) == 0 {
			m.colour = palette[(first+n/int(shapes))%len(palette)]
		}
	}
	return m
}

const maxLabs = 13

// labLegend gives a mark and a key to the first labs, which come most important first.
func labLegend(labs []bench.Lab) (markFor func(bench.Lab) mark, keys []key) {
	marks := map[string]mark{}
	others := false
	for _, lab := range labs {
		switch _, seen := marks[lab.ID]; {
		case seen:
		case lab.ID == "" || len(keys) == maxLabs:
			marks[lab.ID], others = otherMark, true
		default:
			marks[lab.ID] = markOf(lab).unlike(keys)
			keys = append(keys, key{lab.Name, marks[lab.ID]})
		}
	}
	if others {
		keys = append(keys, key{"Other", otherMark})
	}
	return func(lab bench.Lab) mark { return marks[lab.ID] }, keys
}

func (m mark) draw(c vg.Canvas, at vg.Point, radius vg.Length) {
	var path vg.Path
	if m.shape == circle {
		path.Move(at.Add(vg.Point{X: radius}))
		path.Arc(at, radius, 0, 2*math.Pi)
	}
	p := polygons[m.shape]
	for i := range p.corners {
		reach := [2]float64{p.outer, p.inner}[i%2]
		corner := at.Add(heading(p.turn + 360*float64(i)/float64(p.corners)).Scale(radius * vg.Length(reach)))
		if i == 0 {
			path.Move(corner)
		} else {
			path.Line(corner)
		}
	}
	path.Close()
	c.SetColor(m.colour)
	c.Fill(path)
}

// heading is the unit vector at an angle in degrees.
func heading(degrees float64) vg.Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}
}
