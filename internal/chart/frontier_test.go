package chart_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
)

func TestFrontierIsTheUnbeaten(t *testing.T) {
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 1))
		f := newField()
		var all []*bench.Configuration
		for i := range 1 + rng.IntN(40) {
			all = append(all, f.add(fmt.Sprint(i), float64(rng.IntN(8)), float64(1+rng.IntN(8)))) // many ties
		}
		got := must(frontier(f.Snapshot, "price", "index", chart.All)).Frontier
		for _, c := range all {
			beaten := slices.ContainsFunc(all, func(o *bench.Configuration) bool {
				score, saving := o.Index.V-c.Index.V, c.Model.Price.Input-o.Model.Price.Input
				return score >= 0 && saving >= 0 && score+saving > 0
			})
			if beaten == slices.Contains(got, c) {
				t.Errorf("seed %d: model %s is beaten: %v, and on the frontier: %[3]v", seed, c.Name(), beaten)
			}
		}
	}
}

func TestBetterIsRightAndUp(t *testing.T) {
	f := newField()
	f.add("Good", 70, 0.1)
	f.add("Bad", 30, 100)
	for _, axes := range [][2]string{{"price", "index"}, {"index", "price"}, {"chat", "quiz"}} {
		p := look(t, must(frontier(f.Snapshot, axes[0], axes[1], chart.Default)))
		if good, bad := p.find(t, "Good"), p.find(t, "Bad"); good.X <= bad.X || good.Y >= bad.Y {
			t.Errorf("%v: the better model is at %v, %v and the worse at %v, %v", axes, good.X, good.Y, bad.X, bad.Y)
		}
	}
	p := look(t, must(frontier(f.Snapshot, "price", "index", chart.Default)))
	if p.find(t, "$100").X >= p.find(t, "$1").X {
		t.Error("price does not run in reverse")
	}
}

func TestSets(t *testing.T) {
	f := newField()
	for i := range 60 {
		f.add(fmt.Sprint("Dear", i), 90-float64(i)/2, 100)
	}
	f.add("Cheap", 50, 0.01)
	f.add("Middling", 45, 1) // beaten, but alone in its band
	f.add("Old", 99, 1).Model.Released = "2028-12-29"
	f.add("Untested", 98, 0.5).Calibrated.Boards = 7
	f.add("Unpriced", 97, 0)
	f.add("Painter", 96, 1).Model.Media = true

	for set, want := range map[chart.Set]struct {
		points   int
		frontier string
	}{
		chart.Default: {10, "Dear0 Cheap"}, // and seven more leaders, and Middling
		chart.Top50:   {50, "Old Untested"},
		chart.All:     {64, "Old Untested Cheap"},
	} {
		c := must(frontier(f.Snapshot, "price", "index", set))
		var names []string
		for _, config := range c.Frontier {
			names = append(names, config.Name())
		}
		if got := strings.Join(names, " "); got != want.frontier {
			t.Errorf("%s: the frontier is %s, want %s", set, got, want.frontier)
		}
		wantIn(t, c.Alt, fmt.Sprint("with ", want.points, " points"))
	}
	wantIn(t, look(t, must(frontier(f.Snapshot, "price", "index", chart.Default))).words(), "Middling", "Dear7")
}

func TestDefaultSetSaysWhenItRelaxesItsRules(t *testing.T) {
	f := newField()
	f.add("New", 60, 1)
	f.add("Old", 70, 2).Model.Released = "2020-01-01"
	c := must(frontier(f.Snapshot, "price", "index", chart.Default))
	wantIn(t, look(t, c).words(), "Old", "Too few models")
}

func TestAModelWithoutADateIsNotTakenForAnOldOne(t *testing.T) {
	f := newField()
	for i := range 9 {
		f.add(fmt.Sprint("Dated ", i), 60, float64(i+1))
	}
	f.add("Undated", 70, 20).Model.Released = ""
	wantIn(t, look(t, must(frontier(f.Snapshot, "price", "index", chart.Default))).words(), "Undated", "last 18 months with")
}

func TestOnePoint(t *testing.T) {
	f := newField()
	f.add("Alone", 0, 2.5)
	for _, set := range []chart.Set{chart.Default, chart.Top50, chart.All} {
		c := must(frontier(f.Snapshot, "price", "index", set))
		wantIn(t, look(t, c).words(), "Alone", "$2.50")
		wantIn(t, c.Alt, "with 1 point;", "Alone at 0.0 and $2.50")
	}
}

func TestExtremeValuesAreDrawnOrLeftOut(t *testing.T) {
	f := newField()
	for i, v := range []float64{-1e308, -1e14, 1e-300, 1e-11, 1, 1 + 1e-15, 1e14, 1e308} {
		f.add(fmt.Sprint("m", i), v, v)
		if c, err := frontier(f.Snapshot, "price", "quiz", chart.All); err == nil {
			look(t, c)
		} else if v >= 1e-11 {
			t.Error(err)
		}
	}
}

func TestNothingToDrawSaysWhy(t *testing.T) {
	f := newField()
	f.add("Unpriced", 50, 0).Calibrated = bench.Estimate{}
	unranked := f.add("Unranked", 0, 1)
	unranked.Index, unranked.Calibrated = bench.Num{}, bench.Estimate{}
	for axes, want := range map[[2]string]string{
		{"price", "price"}:      "two different measures",
		{"price", "quality"}:    "needs an Artificial Analysis Pro key",
		{"price", "calibrated"}: "no model has a figure for Calibrated score yet",
		{"price", "index"}:      "no model has both Index and Price",
	} {
		_, err := frontier(f.Snapshot, axes[0], axes[1], chart.Default)
		wantIn(t, fmt.Sprint(err), want)
	}
	_, err := chart.Media(f.Snapshot, leaderboard.RankMedia(f.Snapshot, bench.TextToVideo))
	wantIn(t, fmt.Sprint(err), "no text-to-video board")
}

func TestCreditsAndCaveatsAreInThePicture(t *testing.T) {
	f := newField()
	f.add("Doubted", 70, 4).Model.Price.Disputed = true
	f.add("Haggled", 60, 2).Model.Price.Basis = bench.Negotiated
	f.add("Boastful", 50, 1).Results[0].SelfReported = true
	f.Board("quiz").Stale = true
	c := must(frontier(f.Snapshot, "price", "quiz", chart.Default))
	words := look(t, c).words()
	wantIn(t, words, "Doubted ‡!", "Haggled ‡¤", "Boastful ‡^", "price disputed", "negotiated price", "self-reported", "stale", "Data: Shop", "Source: The Judge")
	f.add("Lonely", 80, 8).Publishers = 1
	wantIn(t, look(t, must(frontier(f.Snapshot, "price", "index", chart.Default))).words(), "Lonely †", "one publisher")
	if strings.Contains(words, "Unused") || len(c.Credits) != 2 || len(c.Boards) != 1 {
		t.Errorf("credits are %v, boards %v", c.Credits, c.Boards)
	}
}
