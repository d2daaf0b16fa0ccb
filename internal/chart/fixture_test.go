package chart_test

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"

	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
)

const today bench.Day = "2030-06-30"

// field is a snapshot that a test fills by hand.
type field struct{ *bench.Snapshot }

func newField() field {
	return field{&bench.Snapshot{Date: today, Sources: []*bench.Source{
		{SourceInfo: bench.SourceInfo{ID: "judge", Name: "Judge", Credit: "Source: The Judge"}},
		{SourceInfo: bench.SourceInfo{ID: "shop", Name: "Shop"}},
		{SourceInfo: bench.SourceInfo{ID: "unused", Name: "Unused"}},
	}}}
}

// add makes a recent, well-tested model, with one result on the board "quiz". A price of 0 is none.
func (f field) add(name string, index, price float64) *bench.Configuration {
	m := &bench.Model{ID: fmt.Sprintf("m%05d", len(f.Models)), Name: name, Released: today}
	if price != 0 {
		m.Price = &bench.Price{Rates: bench.Rates{Input: price, Output: price}, Origin: bench.Origin{Source: "shop"}}
		m.ListPrice = m.Price
	}
	c := &bench.Configuration{Model: m, Effort: bench.EffortDefault, Index: bench.Some(index), Coverage: 8, Publishers: 2}
	c.Calibrated = bench.Estimate{Score: c.Index, Boards: 8}
	m.Configurations, f.Models = []*bench.Configuration{c}, append(f.Models, m)
	f.result(c, "quiz", index)
	return c
}

func (f field) result(c *bench.Configuration, board string, score float64, details ...bench.Detail) *bench.Result {
	b := f.Board(board)
	if b == nil {
		b = &bench.Board{BoardInfo: bench.BoardInfo{ID: board, Name: board, Source: "judge", Publisher: "Judge", Weight: 1}}
		f.Boards = append(f.Boards, b)
		slices.SortFunc(f.Boards, func(a, b *bench.Board) int { return cmp.Compare(a.ID, b.ID) })
	}
	r := &bench.Result{Board: b, Configuration: c, Row: &bench.Row{Score: score, Details: details}, Standard: bench.Some(50)}
	c.Results, b.Results = append(c.Results, r), append(b.Results, r)
	slices.SortStableFunc(b.Results, func(a, b *bench.Result) int { return cmp.Compare(b.Score, a.Score) })
	for i, r := range b.Results {
		r.Rank = i + 1
	}
	return r
}

// crowd adds models whose score rises with their price, many at the same round prices.
func (f field) crowd(rng *rand.Rand, n int) field {
	for i := range n {
		level := math.Round(rng.NormFloat64()*8) / 5
		c := f.add(fmt.Sprint("Wren ", i, strings.Repeat(" Pro", rng.IntN(5))), 50+4*level+5*rng.NormFloat64(), math.Exp(level))
		lab := fmt.Sprint("Lab ", rng.IntN(20))
		c.Model.Lab, c.Effort = bench.Lab{ID: lab, Name: lab}, bench.Efforts[rng.IntN(len(bench.Efforts))]
	}
	return f
}

func frontier(s *bench.Snapshot, x, y string, set chart.Set) (*chart.Chart, error) {
	across, _ := leaderboard.Find(s, x)
	up, _ := leaderboard.Find(s, y)
	return chart.Frontier(s, across, up, set)
}

// history is a model's last days, in which its index falls to where it is.
func history(c *bench.Configuration, days int) chart.Series {
	s := chart.Series{Model: c.Model}
	for ago := days - 1; ago >= 0; ago-- {
		s.Points = append(s.Points, bench.Point{Date: today.Add(-ago), Rank: 3, Index: bench.Some(c.Index.V + float64(ago)/10), Price: bench.Some(2)})
	}
	return s
}

// picture is a chart's SVG as a reader of XML sees it.
type picture struct {
	ViewBox string `xml:"viewBox,attr"`
	Title   string `xml:"title"`
	Desc    string `xml:"desc"`
	Texts   []text `xml:"g>text"`
}

type text struct {
	X     float64 `xml:"x,attr"`
	Y     float64 `xml:"y,attr"` // of the baseline; it grows downward to 0 at the foot
	Style string  `xml:"style,attr"`
	Text  string  `xml:",chardata"`
}

type box struct{ left, top, right, bottom float64 }

var fontSize = regexp.MustCompile(`font-size:([\d.]+)px`)

// box measures a text apart from the code under test, from the top of an l to the foot of a g.
func (t text) box() box {
	size, _ := strconv.ParseFloat(fontSize.FindStringSubmatch(t.Style)[1], 64)
	sans := font.Font{Typeface: "Liberation", Variant: "Sans"}
	if strings.Contains(t.Style, "bold") {
		sans.Weight = xfont.WeightBold
	}
	face := font.DefaultCache.Lookup(sans, font.Length(size))
	return box{t.X, t.Y - 0.73*size, t.X + float64(face.Width(t.Text)), t.Y + 0.21*size}
}

// look reads a chart's SVG, and fails if any text overlaps another or leaves the picture.
func look(t *testing.T, c *chart.Chart) picture {
	t.Helper()
	svg, err := c.SVG()
	if err != nil {
		t.Fatal(err)
	}
	var p picture
	if err := xml.Unmarshal(svg, &p); err != nil || len(p.Texts) == 0 {
		t.Fatalf("%s: %d texts, %v", c.Title, len(p.Texts), err)
	}
	if bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf,")) {
		t.Errorf("%s has a coordinate that is not a number", c.Title)
	}
	var width, height float64
	if _, err := fmt.Sscanf(p.ViewBox, "0 0 %g %g", &width, &height); err != nil {
		t.Fatal(err)
	}
	var boxes []box
	for _, text := range p.Texts {
		a := text.box()
		if a.left < 0 || a.right > width || a.top < -height || a.bottom > 0 {
			t.Errorf("%s: %q leaves the picture", c.Title, text.Text)
		}
		for i, b := range boxes {
			if a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom {
				t.Errorf("%s: %q overlaps %q", c.Title, text.Text, p.Texts[i].Text)
			}
		}
		boxes = append(boxes, a)
	}
	return p
}

// find is the last text that is exactly s.
func (p picture) find(t *testing.T, s string) text {
	t.Helper()
	for _, text := range slices.Backward(p.Texts) {
		if text.Text == s {
			return text
		}
	}
	t.Fatalf("no text %q in %s", s, p.words())
	return text{}
}

func (p picture) words() string {
	var all []string
	for _, text := range p.Texts {
		all = append(all, text.Text)
	}
	return strings.Join(all, " ")
}

// must is the chart of a call that cannot fail.
func must(c *chart.Chart, err error) *chart.Chart {
	if err != nil {
		panic(err)
	}
	return c
}

func wantIn(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in %q", want, got)
		}
	}
}

func compare(s *bench.Snapshot, configs []*bench.Configuration) (*chart.Chart, error) {
	var entrants []leaderboard.Entrant
	for _, c := range configs {
		entrants = append(entrants, leaderboard.Entrant{Configuration: c})
	}
	return chart.Compare(s, leaderboard.Compare(entrants, ""))
}
