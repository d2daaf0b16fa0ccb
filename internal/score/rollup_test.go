package score_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"benchwatch/internal/bench"
	st "benchwatch/internal/testkit/snapshottest"
)

func TestRanksAndPercentiles(t *testing.T) {
	for _, lower := range []bool{false, true} {
		info, sign := st.Counted("board", bench.Math), 1.0
		if info.LowerIsBetter = lower; lower {
			sign = -1
		}
		d := st.New(t)
		d.Board(info, st.Rows(map[string]float64{"alder": 9 * sign, "birch": 5 * sign, "cedar": 5 * sign, "elm": sign})...)
		var got []string
		for _, r := range d.Build().Board("board").Results {
			got = append(got, fmt.Sprint(r.Label, " ", r.Rank, " ", r.Percentile))
		}
		if want := []string{"alder 1 87.5", "birch 2 50", "cedar 2 50", "elm 4 12.5"}; !slices.Equal(got, want) {
			t.Errorf("lower is better %v: got %q, want %q", lower, got, want)
		}
	}
}

// Alder's percentile is 90 on the first board and 70 on the second.
func TestRollupWeights(t *testing.T) {
	const equal, half, aged = 79.3725, 82.7677, 84.1179 // second weighs 1, 1/2 and 1/e
	old := st.Today.Add(-180)
	for _, tc := range []struct {
		name   string
		second func(*bench.BoardInfo, *bench.Table)
		want   float64 // 0 for no roll-up
	}{
		{"equal ages", func(*bench.BoardInfo, *bench.Table) {}, equal},
		{"the index weight plays no part", func(b *bench.BoardInfo, _ *bench.Table) { b.Weight = 0.5 }, equal},
		{"self-reported", func(_ *bench.BoardInfo, t *bench.Table) { t.Rows[0].SelfReported = true }, half},
		{"dated by its run", func(_ *bench.BoardInfo, t *bench.Table) { t.Rows[0].Date, t.Date = old, st.Today }, aged},
		{"dated by its board", func(_ *bench.BoardInfo, t *bench.Table) { t.Date, t.Rows[0].Seen = old, st.Today }, aged},
		{"dated by first sight", func(_ *bench.BoardInfo, t *bench.Table) { t.Rows[0].Seen = old }, aged},
		{"frozen, at its last change", func(b *bench.BoardInfo, t *bench.Table) {
			b.Frozen, b.Weight, t.Date, t.Rows[0].Date = true, 0, old, "2020-02-02"
		}, aged},
		{"switched off by weight 0", func(b *bench.BoardInfo, _ *bench.Table) { b.Weight = 0 }, 0},
		{"a frozen composite", func(b *bench.BoardInfo, _ *bench.Table) { b.Composite, b.Frozen = true, true }, 0},
		{"one board in each category", func(b *bench.BoardInfo, _ *bench.Table) { b.Category = bench.Coding }, 0},
	} {
		t.Run(tc.name, func(t *testing.T) {
			d := st.New(t)
			d.Board(st.Counted("first", bench.Math), ladder()...)
			table := d.Board(st.Counted("second", bench.Math), swapped()...)
			tc.second(&d.Boards[1], table)
			got, ok := plain(t, d.Build(), "alder").Rollup(bench.Math)
			if ok != (tc.want > 0) {
				t.Fatalf("got %+v, want %v", got, tc.want)
			}
			if ok {
				near(t, "the roll-up", bench.Some(got.Score), tc.want)
				if got.Low != 70 || got.High != 90 || got.Boards != 2 || !got.Live {
					t.Errorf("got %+v, want a live band of 70 to 90 on 2 boards", got)
				}
			}
		})
	}
}

// placed is a board of n models on which alder and birch have the given places from the bottom.
func placed(n, alder, birch int) []bench.Row {
	rows := make([]bench.Row, n)
	for i := range rows {
		rows[i] = st.Row(st.Name(i), float64(i))
	}
	rows[alder].Label, rows[birch].Label = "alder", "birch"
	return rows
}

func alderLeads(t *testing.T, d *st.Day) bool {
	s := d.Build()
	alder, _ := plain(t, s, "alder").Rollup(bench.Math)
	birch, _ := plain(t, s, "birch").Rollup(bench.Math)
	return alder.Score > birch.Score
}

func TestBalancedBeatsSpiky(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 50 {
		middle := 10 + rng.IntN(10)
		swing := 1 + rng.IntN(10)
		d := st.New(t)
		d.Board(st.Counted("first", bench.Math), placed(30, middle, middle+swing)...)
		d.Board(st.Counted("second", bench.Math), placed(30, middle, middle-swing)...)
		if !alderLeads(t, d) {
			t.Errorf("twice place %d does not beat %d and %d", middle, middle+swing, middle-swing)
		}
	}
}

func TestFreshBeatsOld(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 50 {
		low, high, age := rng.IntN(15), 15+rng.IntN(15), 1+rng.IntN(2000)
		d := st.New(t)
		d.Board(st.Counted("fresh", bench.Math), placed(30, high, low)...)
		d.Board(st.Counted("old", bench.Math), placed(30, low, high)...).Date = st.Today.Add(-age)
		if !alderLeads(t, d) {
			t.Errorf("place %d today does not beat the same place %d days ago", high, age)
		}
	}
}
