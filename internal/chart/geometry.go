package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
)

type segment struct{ from, to vg.Point }

// heading is the unit vector at an angle in degrees.
func heading(degrees float64) vg.Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}
}

func rect(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}
}

// around is the square that holds a circle.
func around(at vg.Point, radius vg.Length) vg.Rectangle {
	return rect(at.X-radius, at.Y-radius, at.X+radius, at.Y+radius)
}

func grow(r vg.Rectangle, x, y vg.Length) vg.Rectangle {
	return rect(r.Min.X-x, r.Min.Y-y, r.Max.X+x, r.Max.Y+y)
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
