package chart

import (
	"bytes"
	"fmt"
	"html"
	"image/color"

	"gonum.org/v1/plot/vg/vgsvg"

	"benchwatch/internal/plaintext"
)

// SVG renders the chart with a background of its own, light or dark as the reader prefers.
func (c *Chart) SVG() ([]byte, error) {
	height, paint := c.layout()
	canvas := vgsvg.New(width, height)
	canvas.SetColor(paper)
	canvas.Fill(rect(0, 0, width, height).Path())
	paint(canvas)
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return nil, fmt.Errorf("encode the chart: %w", err)
	}
	// vgsvg has no way to add elements, so ours go before its outermost group.
	head := fmt.Sprintf("<title>%s</title>\n<desc>%s</desc>\n<style>%s</style>\n<g ", xmlText(c.Title), xmlText(c.Alt), stylesheet())
	return bytes.Replace(out.Bytes(), []byte("<g "), []byte(head), 1), nil
}

func xmlText(s string) string { return html.EscapeString(plaintext.Clean(s)) }

// stylesheet overrides the inline styles of vgsvg, which names one font and writes fixed colours.
// The fallback fonts have the widths of Liberation Sans, by which the labels were placed.
func stylesheet() string {
	css := `text{font-family:"Liberation Sans",Arial,Helvetica,Arimo,Roboto,sans-serif!important}@media(prefers-color-scheme:dark){`
	for _, swap := range darkColours {
		for _, property := range []string{"fill", "stroke"} {
			css += fmt.Sprintf(`[style*="%[1]s:%[2]s"]{%[1]s:%[3]s!important}`, property, hex(swap.light), hex(swap.dark))
		}
	}
	return css + "}"
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B) }
