package chart_test

import (
	"fmt"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
)

func TestTrendTellsEachFigure(t *testing.T) {
	f := newField()
	series := history(f.add("Alder", 60, 2), 11)
	series.Points[0].Rank, series.Points[0].Price = 1, bench.Some(4)
	series.Points[5] = bench.Point{Date: series.Points[5].Date} // absent, not zero
	c := must(chart.Trend(f.Snapshot, []chart.Series{series}, bench.Index))
	wantIn(t, c.Alt, "from 2030-06-20 to 2030-06-30", "Alder: index from 61.0 to 60.0, rank from #1 to #3, price from $4 to $2")
	p := look(t, c)
	wantIn(t, p.words(), "60.0", "#3", "$2", "30 Jun", "Data: Shop")
	if p.find(t, "#1").Y >= p.find(t, "#2").Y {
		t.Error("the first rank is not at the top")
	}
}

func TestTrendLeavesOutWhatIsAbsent(t *testing.T) {
	f := newField()
	m := f.add("Alder", 60, 2).Model
	oneDay := []chart.Series{{Model: m, Points: []bench.Point{{Date: today, Price: bench.Some(2)}}}}
	if words := look(t, must(chart.Trend(f.Snapshot, oneDay, bench.Calibrated))).words(); strings.Contains(words, "Rank") || !strings.Contains(words, "$2") {
		t.Errorf("want a price and no rank in %s", words)
	}
	for _, empty := range [][]chart.Series{nil, {{Model: m}}, {{Model: m, Points: []bench.Point{{Date: today}}}}} {
		_, err := chart.Trend(f.Snapshot, empty, bench.Index)
		wantIn(t, fmt.Sprint(err), "no history")
	}
}

func TestCompareShowsSharedBoardsOnly(t *testing.T) {
	f := newField()
	a, b := f.add("Alder", 60, 0), f.add("Birch", 55, 0)
	for board, scores := range map[string][2]float64{"sums": {1, 2}, "poems": {3, 4}} {
		f.result(a, board, scores[0])
		f.result(b, board, scores[1])
	}
	f.result(a, "solitaire", 9)
	c := must(compare(f.Snapshot, []*bench.Configuration{a, b}))
	wantIn(t, c.Alt, "3 shared boards", "Alder on 1; Birch on 2")
	p := look(t, c)
	if best, other := p.find(t, "60.0"), p.find(t, "55.0"); !strings.Contains(best.Style, "bold") || strings.Contains(other.Style, "bold") {
		t.Error("the better score alone must be bold")
	}
	if strings.Contains(p.words(), "solitaire") {
		t.Error("shows a board that only one is on")
	}

	b.Results = nil
	_, err := compare(f.Snapshot, []*bench.Configuration{a, b})
	wantIn(t, fmt.Sprint(err), "share no board")
	_, err = compare(f.Snapshot, []*bench.Configuration{a})
	wantIn(t, fmt.Sprint(err), "takes 2 to 4")
}

func TestMediaNeedsPricesForAScatter(t *testing.T) {
	f := newField()
	a := f.result(f.add("Alder", 0, 0), "clips", 1200)
	b := f.result(f.add("Birch", 0, 0), "clips", 1100)
	f.result(f.add("Cedar", 0, 0), "clips", 1000)
	f.Board("clips").Mode = bench.TextToVideo
	wantIn(t, must(chart.Media(f.Snapshot, leaderboard.RankMedia(f.Snapshot, bench.TextToVideo))).Alt, "Alder 1200; Birch 1100; Cedar 1000")

	a.Details, b.Details = []bench.Detail{{Kind: bench.PricePerVideo, Value: 6}}, []bench.Detail{{Kind: bench.PricePerVideo, Value: 9}}
	c := must(chart.Media(f.Snapshot, leaderboard.RankMedia(f.Snapshot, bench.TextToVideo)))
	wantIn(t, c.Alt, "Unbeaten on both: Alder at 1200 and $6.")
	wantIn(t, look(t, c).words(), "USD per minute", "Birch", "want of a price: 1 model")
}
