package chart

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"

	"benchwatch/internal/bench"
)

// redGreenBlindness is full protanopia and deuteranopia as matrices on linear RGB, after Machado,
// Oliveira and Fernandes (2009).
var redGreenBlindness = [][3][]float64{
	{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
	{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
}

// seen is the colour that such a reader sees, with channels from 0 to 255.
func seen(c color.RGBA, eye [3][]float64) (out []float64) {
	linear := func(v uint8) float64 { return math.Pow(float64(v)/255, 2.2) }
	for _, row := range eye {
		out = append(out, 255*math.Pow(max(0, floats.Dot(row, []float64{linear(c.R), linear(c.G), linear(c.B)})), 1/2.2))
	}
	return out
}

func TestMarksOfOneShapeDifferToColourBlindReaders(t *testing.T) {
	all := slices.Sorted(maps.Keys(labMarks))
	for i := range 30 {
		all = append(all, fmt.Sprint("lab", i))
	}
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var labs []bench.Lab
		for range 1 + rng.IntN(40) {
			id := all[rng.IntN(len(all))]
			labs = append(labs, bench.Lab{ID: id, Name: id})
		}
		markFor, keys := labLegend(labs)
		for _, lab := range labs {
			if own, ok := labMarks[lab.ID]; ok && markFor(lab) != own {
				t.Fatalf("%s lost its mark among %v", lab.ID, labs)
			}
		}
		var legend []mark
		for _, k := range filter(keys, func(k key) bool { return k.mark != otherMark }) {
			legend = append(legend, k.mark)
		}
		for _, marks := range [][]mark{legend, distinctMarks(labs[:min(len(labs), maxSeries)])} {
			for i, a := range marks {
				for _, b := range marks[:i] {
					for _, eye := range redGreenBlindness {
						if d := floats.Distance(seen(a.colour, eye), seen(b.colour, eye), 2); a.shape == b.shape && d < 60 {
							t.Fatalf("%v and %v are only %.0f apart", a, b, d)
						}
					}
				}
			}
		}
	}
}

func TestLabelsCoverNoPoint(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	g := ground{bounds: rect(0, 0, 460, 380)}
	var labels []*label
	for i := range 30 {
		at := vg.Point{X: vg.Length(230 + 70*rng.NormFloat64()), Y: vg.Length(190 + 60*rng.NormFloat64())}
		g.points = append(g.points, around(at, markRadius))
		labels = append(labels, &label{text: fmt.Sprint("Wren ", i, " Pro"), face: labelType, at: at, worth: worthAmongFew, weight: 1})
	}
	g.place(labels)
	placed := filter(labels, func(l *label) bool { return l.spot != nil })
	if len(placed) < 27 {
		t.Errorf("only %d of 30 labels have a place", len(placed))
	}
	for _, l := range placed {
		if slices.ContainsFunc(g.points, func(p vg.Rectangle) bool { return overlap(p, l.spot.box) }) {
			t.Errorf("%s covers a point", l.text)
		}
	}
}
