package chart_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/plaintext"
)

type kind struct {
	name string
	draw func() *chart.Chart
}

// everyKind makes each kind of chart from a field of at least two models.
func everyKind(f field, days int) []kind {
	var some []*bench.Configuration
	var series []chart.Series
	for i, m := range f.Models[:min(len(f.Models), 60)] {
		c := m.Configurations[0]
		f.result(c, "images", 1000+c.Index.V, bench.Detail{Kind: bench.PricePerImage, Value: float64(1 + i*i)})
		f.result(c, "videos", 1000+c.Index.V)
		if i < 4 {
			some, series = append(some, c), append(series, history(c, days))
			for b := range 20 {
				f.result(c, fmt.Sprint("board ", b), float64(b*i%7))
			}
		}
	}
	f.Board("images").Mode, f.Board("videos").Mode = bench.TextToImage, bench.TextToVideo
	s := f.Snapshot
	return []kind{
		{"frontier", func() *chart.Chart { return must(frontier(s, "price", "index", chart.Default)) }},
		{"top50", func() *chart.Chart { return must(frontier(s, "price", "index", chart.Top50)) }},
		{"all", func() *chart.Chart { return must(frontier(s, "price", "index", chart.All)) }},
		{"trend", func() *chart.Chart { return must(chart.Trend(s, series, bench.Index)) }},
		{"compare", func() *chart.Chart { return must(compare(s, some)) }},
		{"media", func() *chart.Chart { return must(chart.Media(s, leaderboard.RankMedia(s, bench.TextToImage))) }},
		{"unpriced-media", func() *chart.Chart { return must(chart.Media(s, leaderboard.RankMedia(s, bench.TextToVideo))) }},
	}
}

func TestTextNeverOverlaps(t *testing.T) {
	for seed := range uint64(8) {
		rng := rand.New(rand.NewPCG(seed, 0))
		for _, k := range everyKind(newField().crowd(rng, 2+int(seed*seed*3)), 1+int(seed*seed*seed)) {
			t.Run(fmt.Sprint(k.name, seed), func(t *testing.T) { look(t, k.draw()) })
		}
	}
}

func TestHostileNamesStayText(t *testing.T) {
	const markup = `<g a="&">]]><script>`
	f := newField()
	for i, name := range []string{markup, "a\x00\x1b\u202e\n\xff\uffff", strings.Repeat("W", 2000), "Z" + strings.Repeat("\u0301", 500) + " 模型 🙂"} {
		f.add(name, float64(50+i), float64(1+i)).Model.Lab = bench.Lab{ID: name, Name: name}
	}
	for _, k := range everyKind(f, 3) {
		t.Run(k.name, func(t *testing.T) {
			c := k.draw()
			p := look(t, c)
			wantIn(t, p.words(), markup)
			if p.Desc != c.Alt || plaintext.Length(c.Alt) > 1000 || strings.ContainsAny(c.Alt+c.Title, "\x00\x1b\u202e\n") {
				t.Errorf("alt text %q, description %q", c.Alt, p.Desc)
			}
			svg, _ := c.SVG()
			decoder := xml.NewDecoder(bytes.NewReader(svg))
			for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
				if e, ok := token.(xml.StartElement); ok && !slices.Contains([]string{"svg", "title", "desc", "style", "g", "path", "text"}, e.Name.Local) {
					t.Errorf("the picture has an element %s", e.Name.Local)
				}
			}
			if _, err := c.PNG(); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestSameDataGivesTheSameBytes(t *testing.T) {
	var got [2][]byte
	var wg sync.WaitGroup
	kinds := everyKind(newField().crowd(rand.New(rand.NewPCG(1, 2)), 100), 5)
	for i := range got {
		wg.Go(func() {
			for _, k := range kinds {
				c := k.draw()
				svg, _ := c.SVG()
				image, _ := c.PNG()
				got[i] = slices.Concat(got[i], svg, image, []byte(c.Alt))
			}
		})
	}
	wg.Wait()
	if len(got[0]) == 0 || !bytes.Equal(got[0], got[1]) {
		t.Error("two renderings differ")
	}
}

func TestPNGShowsWhatTheSVGDoes(t *testing.T) {
	f := newField()
	f.add("Alder", 60, 1).Model.Lab = bench.Lab{ID: "openai", Name: "Green"}
	c := must(frontier(f.Snapshot, "price", "index", chart.Default))
	data, err := c.PNG()
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil || img.Bounds().Dx() != 1080 {
		t.Fatalf("got %v, want a picture 1,080 pixels wide", err)
	}
	count := func(b box, want color.RGBA) (n int) {
		for y := int(2 * b.top); y < int(2*b.bottom); y++ {
			for x := int(2 * b.left); x < int(2*b.right); x++ {
				if color.RGBAModel.Convert(img.At(x, img.Bounds().Dy()+y)) == want {
					n++
				}
			}
		}
		return n
	}
	label := look(t, c).find(t, "Alder").box()
	if n := count(label, color.RGBA{0x1F, 0x23, 0x28, 0xFF}); n < 100 {
		t.Errorf("the label has %d pixels of ink", n)
	}
	near := box{label.left - 20, label.top - 20, label.right + 20, label.bottom + 20}
	if n := count(near, color.RGBA{0x00, 0x9E, 0x73, 0xFF}); n < 150 || n > 260 { // a disc of radius 9
		t.Errorf("the point has %d pixels of its lab's colour", n)
	}
}

// BenchmarkChart chooses, lays out and encodes a chart, from 1,000 models and ten years of history.
func BenchmarkChart(b *testing.B) {
	for _, k := range everyKind(newField().crowd(rand.New(rand.NewPCG(1, 2)), 1000), 3650) {
		for format, render := range []func(*chart.Chart) ([]byte, error){(*chart.Chart).PNG, (*chart.Chart).SVG} {
			b.Run(k.name+[]string{".png", ".svg"}[format], func(b *testing.B) {
				b.ReportAllocs()
				var out []byte
				for b.Loop() {
					out, _ = render(k.draw())
				}
				b.ReportMetric(float64(len(out))/1000, "kB")
			})
		}
	}
}
