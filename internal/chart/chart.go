// Package chart draws a snapshot's pictures, as PNG for chat and SVG for pages. A chart is narrow
// with large type, so that it reads on a phone, and carries its own legend, caveats and credits,
// so that it can be shared alone. Its errors are fit to show to the user who asked for it.
package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"benchwatch/internal/bench"
)

// Chart is a picture ready to render. Any number of goroutines may render it at once.
type Chart struct {
	Title string
	Alt   string   // what the picture shows, in words
	Notes []string // what was left out or relaxed, and caveats on the data

	// Frontier holds the configurations that are unbeaten on both axes, highest first.
	Frontier []*bench.Configuration

	// Whose data it shows.
	Boards  []*bench.Board
	Credits []bench.Credit

	subtitle string
	legend   []key
	body     body
}

// body is the part of a chart between its legend and its notes.
type body interface {
	height() vg.Length
	draw(c draw.Canvas)
}

// key is one entry of a legend.
type key struct {
	name string
	mark mark // none stands for the frontier's line
}

func (k key) isLine() bool { return k.mark == mark{} }

// Lengths are in points.
const (
	width     = 540
	margin    = 16
	textWidth = width - 2*margin
	gap       = 8
)

// band is one of the strips that are stacked to make the picture.
type band struct {
	height vg.Length
	draw   func(c draw.Canvas)
}

// layout returns the picture's height and the function that draws it.
func (c *Chart) layout() (vg.Length, func(vg.Canvas)) {
	bands := paragraph(titleType, c.Title, 2)
	bands = append(bands, paragraph(subtitleType, c.subtitle, 2)...)
	bands = append(bands, band{height: gap})
	bands = append(bands, legend(c.legend)...)
	bands = append(bands, band{height: gap}, band{c.body.height(), c.body.draw}, band{height: gap})
	for _, note := range slices.Concat(c.Notes, creditLines(c.Credits)) {
		bands = append(bands, paragraph(noteType, note, 4)...)
	}

	height := vg.Length(2 * margin)
	for _, b := range bands {
		height += b.height
	}
	return height, func(canvas vg.Canvas) {
		top := height - margin
		for _, b := range bands {
			if b.draw != nil {
				b.draw(draw.Canvas{Canvas: canvas, Rectangle: rect(margin, top-b.height, width-margin, top)})
			}
			top -= b.height
		}
	}
}

func paragraph(t typeface, text string, maxLines int) []band {
	var bands []band
	for _, line := range t.wrap(text, textWidth, maxLines) {
		bands = append(bands, band{t.lineHeight(), func(c draw.Canvas) { t.write(c, line, c.Min.X, c.Center().Y, left) }})
	}
	return bands
}

// legend flows its keys into as many lines as they need.
func legend(keys []key) []band {
	const space = 13 // between keys
	var bands []band
	for len(keys) > 0 {
		var line []key
		var starts []vg.Length
		for x := vg.Length(0); len(keys) > 0; keys = keys[1:] {
			k := key{labelType.clip(keys[0].name, textWidth/2-keys[0].indent()-space), keys[0].mark}
			end := x + k.indent() + labelType.width(k.name)
			if end > textWidth {
				break
			}
			line = append(line, k)
			starts = append(starts, x)
			x = end + space
		}
		bands = append(bands, band{labelType.lineHeight() + 1, func(c draw.Canvas) {
			for i, k := range line {
				k.draw(c, vg.Point{X: c.Min.X + starts[i], Y: c.Center().Y})
			}
		}})
	}
	return bands
}

func (k key) indent() vg.Length {
	if k.isLine() {
		return 28
	}
	return 14
}

func (k key) draw(c draw.Canvas, at vg.Point) {
	if k.isLine() {
		c.StrokeLine2(frontierLine, at.X, at.Y, at.X+k.indent()-5, at.Y)
	} else {
		k.mark.draw(c, at.Add(vg.Point{X: markRadius}), markRadius)
	}
	labelType.write(c, k.name, at.X+k.indent(), at.Y, left)
}
