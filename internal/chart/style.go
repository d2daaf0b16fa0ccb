package chart

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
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
