package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// Label says on which side of its point a name stands, on screens of one size.
type Label struct{ Screen, Side string }

// screens are the smallest plotting areas, in CSS pixels, that site.css gives each size of screen.
// A name that has room there has more on a wider one.
var screens = []struct {
	name          string
	width, height vg.Length
}{{"phone", 236, 300}, {"tablet", 620, 380}, {"desktop", 960, 380}}

// sides are tried in turn. Each gives a name's box from its point, in shares of the box's size.
var sides = []struct {
	name      string
	left, top vg.Length
}{{"right", 0, -0.5}, {"above-right", 0, -1}, {"left", -1, -0.5}, {"above", -0.5, -1}, {"below", -0.5, 0}, {"below-left", -1, 0}}

const (
	pageLabelHeight = 14
	pageLabelGap    = 8 // from the point's middle
)

// placeLabels names as many points as have room, the first ones first.
func placeLabels(points []Point) {
	for _, screen := range screens {
		middles := make([]vg.Point, len(points))
		for i, p := range points {
			middles[i] = vg.Point{X: vg.Length(p.X) * screen.width / 100, Y: vg.Length(p.Y) * screen.height / 100}
		}
		var taken []vg.Rectangle
		for i, p := range points[:min(len(points), 2*maxLabels)] {
			width := labelType.width(p.Name) // site.css asks for a font with the same widths
			if p.Frontier {
				width = strongType.width(p.Name)
			}
			for _, side := range sides {
				box := labelBox(middles[i], width, side.left, side.top)
				inside := box.Min.X >= 0 && box.Max.X <= screen.width && box.Min.Y >= 0 && box.Max.Y <= screen.height
				covers := slices.ContainsFunc(taken, func(other vg.Rectangle) bool { return overlap(box, other) })
				if inside && !covers && !nearAnother(box, middles[i], middles) {
					points[i].Labels = append(points[i].Labels, Label{screen.name, side.name})
					taken = append(taken, grow(box, pageLabelGap, 0))
					break
				}
			}
		}
	}
}

// nearAnother reports whether a name could be taken for that of another point than its own.
func nearAnother(box vg.Rectangle, own vg.Point, points []vg.Point) bool {
	reach := grow(box, pageLabelGap+markRadius, pageLabelGap)
	return slices.ContainsFunc(points, func(p vg.Point) bool { return p != own && within(p, reach) })
}

// labelBox moves a box clear of its point, in the directions in which it lies.
func labelBox(at vg.Point, width, left, top vg.Length) vg.Rectangle {
	x := at.X + left*width + (2*left+1)*pageLabelGap
	y := at.Y + top*pageLabelHeight + (2*top+1)*(markRadius+1)
	return rect(x, y, x+width, y+pageLabelHeight)
}
