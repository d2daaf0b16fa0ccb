package chart

import (
	"image/color"
	"sort"
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"benchwatch/internal/plaintext"
)

// typeface is a font at one size, in one colour.
type typeface struct {
	face   font.Face
	colour color.RGBA
}

var (
	titleType    = sans(19, xfont.WeightBold, ink)
	subtitleType = sans(13, xfont.WeightNormal, muted)
	labelType    = sans(12, xfont.WeightNormal, ink)
	strongType   = sans(12, xfont.WeightBold, ink)
	tickType     = sans(12, xfont.WeightNormal, muted)
	noteType     = sans(10.5, xfont.WeightNormal, muted)
)

func sans(size vg.Length, weight xfont.Weight, colour color.RGBA) typeface {
	return typeface{font.DefaultCache.Lookup(font.Font{Typeface: plot.DefaultFont.Typeface, Variant: "Sans", Weight: weight}, size), colour}
}

// align is the share of a text's width that lies before its anchor.
type align vg.Length

const (
	left   align = 0
	centre align = 0.5
	right  align = 1
)

func (t typeface) width(s string) vg.Length { return t.face.Width(s) }
func (t typeface) size() vg.Length          { return t.face.Font.Size }
func (t typeface) lineHeight() vg.Length    { return t.size() * 4 / 3 }

// write draws one line, with the middle of its capitals at y. Text from outside must have been
// through clip or wrap.
func (t typeface) write(c vg.Canvas, s string, x, y vg.Length, a align) {
	if a != left {
		x -= vg.Length(a) * t.width(s)
	}
	c.SetColor(t.colour)
	c.FillString(t.face, vg.Point{X: x, Y: y - 0.34*t.size()}, s)
}

// maxText bounds the work spent on a text. No paragraph has room for more.
const maxText = 600

// printable leaves only what the font can measure: other characters become a box, and combining
// marks, which can be piled to any height, go.
func (t typeface) printable(s string) string {
	s = norm.NFC.String(plaintext.Clean(plaintext.Clip(s, maxText)))
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.M, r) {
			return -1
		}
		if glyph, err := t.face.Face.GlyphIndex(nil, r); err != nil || glyph == 0 {
			return '□'
		}
		return r
	}, s)), " ")
}

// clip makes s printable and no wider than limit.
func (t typeface) clip(s string, limit vg.Length) string {
	s = t.printable(s)
	if t.width(s) <= limit {
		return s
	}
	runes := []rune(s)
	cut := func(n int) string { return strings.TrimSpace(string(runes[:n])) + "…" }
	return cut(sort.Search(len(runes), func(n int) bool { return t.width(cut(n+1)) > limit }))
}

// wrap makes s printable and breaks it into at most maxLines lines, the last of which may be clipped.
func (t typeface) wrap(s string, limit vg.Length, maxLines int) []string {
	var lines []string
	for words := strings.Fields(t.printable(s)); len(words) > 0; {
		n := len(words)
		if len(lines) < maxLines-1 {
			n = max(1, sort.Search(n, func(i int) bool { return t.width(strings.Join(words[:i+1], " ")) > limit }))
		}
		lines = append(lines, t.clip(strings.Join(words[:n], " "), limit))
		words = words[n:]
	}
	return lines
}
