package chart

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"

	"git.sr.ht/~sbinet/gg"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const pngDPI = 144 // two pixels to the point, for dense screens

// PNG renders the chart on white.
func (c *Chart) PNG() ([]byte, error) {
	height, paint := c.layout()
	canvas := newRaster(height)
	paint(canvas)
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&out, indexed(canvas.image)); err != nil {
		return nil, fmt.Errorf("encode the chart: %w", err)
	}
	return out.Bytes(), nil
}

// raster is a vgimg canvas that copies glyphs straight to the image. Those of vgimg are resampled,
// to allow for a rotation that no chart uses.
type raster struct {
	*vgimg.Canvas
	image  *image.RGBA
	colour color.Color
}

func newRaster(height vg.Length) *raster {
	img := image.NewRGBA(image.Rect(0, 0, int(vg.Length(width).Dots(pngDPI)), int(height.Dots(pngDPI)+0.5)))
	context := gg.NewContextForRGBA(img) // left to itself, vgimg would make and copy a second image
	context.SetLineCapButt()
	context.InvertY()
	return &raster{Canvas: vgimg.NewWith(vgimg.UseImageWithContext(img, context), vgimg.UseDPI(pngDPI)), image: img}
}

func (r *raster) SetColor(c color.Color) {
	r.colour = c
	r.Canvas.SetColor(c)
}

func (r *raster) FillString(f font.Face, at vg.Point, s string) {
	dot := fixed.Point26_6{X: fixed.Int26_6(64 * at.X.Dots(pngDPI)), Y: fixed.I(r.image.Rect.Dy() - int(at.Y.Dots(pngDPI)+0.5))}
	drawer := xfont.Drawer{Dst: r.image, Src: image.NewUniform(r.colour), Face: f.FontFace(pngDPI), Dot: dot}
	drawer.DrawString(s)
}

// tints are paper, then each colour of a chart in steps down to it, for smooth edges.
var tints = func() color.Palette {
	colours := slices.Concat(palette, []color.RGBA{muted, faint, rule})
	steps := 255 / len(colours)
	all := color.Palette{paper}
	for _, c := range colours {
		for step := steps; step > 0; step-- {
			mix := func(v uint8) uint8 { return uint8(255 - (255-int(v))*step/steps) }
			all = append(all, color.RGBA{mix(c.R), mix(c.G), mix(c.B), 255})
		}
	}
	return all
}()

// indexed gives each pixel the nearest tint. Such a PNG needs no filtering, which is most of the
// time that a full-colour one takes, and is a third of the size.
func indexed(img *image.RGBA) *image.Paletted {
	const white = 0xFFFFFFFF
	out := image.NewPaletted(img.Rect, tints)
	nearest := map[uint32]uint8{}
	for i := range out.Pix {
		pixel := binary.LittleEndian.Uint32(img.Pix[4*i:])
		if pixel == white {
			continue
		}
		index, ok := nearest[pixel]
		if !ok {
			index = uint8(tints.Index(img.RGBAAt(i%out.Stride, i/out.Stride)))
			nearest[pixel] = index
		}
		out.Pix[i] = index
	}
	return out
}
