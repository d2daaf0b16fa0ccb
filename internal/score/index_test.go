package score_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"benchwatch/internal/bench"
	st "benchwatch/internal/testkit/snapshottest"
)

func near(t *testing.T, what string, got bench.Num, want float64) {
	t.Helper()
	if !got.OK || math.Abs(got.V-want) > 1e-3 {
		t.Errorf("%s is %v, want %.4f", what, got, want)
	}
}

func plain(t *testing.T, s *bench.Snapshot, model string) *bench.Configuration {
	t.Helper()
	return st.Configuration(t, s, model, bench.EffortDefault)
}

// ladder has mean 50 and deviation 20, so alder's z is 1.5 and birch's 0.5.
func ladder() []bench.Row {
	return st.Rows(map[string]float64{"alder": 80, "birch": 60, "cedar": 50, "elm": 40, "fir": 20})
}

// swapped is ladder with alder and birch changed over.
func swapped() []bench.Row {
	rows := ladder()
	rows[0].Score, rows[1].Score = rows[1].Score, rows[0].Score
	return rows
}

// fiveBoards is the worked example of docs/method.md.
func fiveBoards(t *testing.T) *st.Day {
	d := st.New(t)
	half := st.Counted("code-b", bench.Coding)
	half.Weight = 0.5
	d.Board(st.Counted("code-a", bench.Coding), ladder()...)
	d.Board(half, swapped()...)
	d.Board(st.Counted("math-a", bench.Math), ladder()...)
	d.Board(st.Counted("math-b", bench.Math), swapped()...)
	d.Board(st.Counted("math-c", bench.Math), swapped()...)
	return d
}

func TestIndexWorkedExample(t *testing.T) {
	s := fiveBoards(t).Build()
	alder := plain(t, s, "alder")
	near(t, "the standard score", alder.Results[0].Standard, 72.5)
	near(t, "the math mean", bench.Some(alder.Means[0].Mean), 62.5)
	near(t, "the coding mean", bench.Some(alder.Means[1].Mean), 67.5)
	near(t, "the index", alder.Index, 59.375)
	if alder.Coverage != 5 || alder.Publishers != 5 {
		t.Errorf("coverage is %d from %d publishers, want 5 from 5", alder.Coverage, alder.Publishers)
	}
	if got := s.Model("fir").Rank; got != 5 {
		t.Errorf("the worst of five ranks %d", got)
	}
}

func TestWhatLeavesTheIndexAlone(t *testing.T) {
	with := func(change func(*bench.BoardInfo)) bench.BoardInfo {
		info := st.Counted("extra", bench.Writing)
		change(&info)
		return info
	}
	counted := st.Counted("extra", bench.Writing)
	effort := st.Row("alder", 10)
	effort.Effort = bench.EffortLow
	claimed := ladder()
	claimed[4].SelfReported = true
	for _, tc := range []struct {
		name string
		info bench.BoardInfo
		rows []bench.Row
	}{
		{"weight 0", with(func(b *bench.BoardInfo) { b.Weight = 0 }), ladder()},
		{"a composite", with(func(b *bench.BoardInfo) { b.Composite = true }), ladder()},
		{"a media board", with(func(b *bench.BoardInfo) { b.Mode = bench.TextToImage }), ladder()},
		{"no category", with(func(b *bench.BoardInfo) { b.Category = "" }), ladder()},
		{"five configurations of four models", counted, append(ladder()[:4], effort)},
		{"a fifth model that is self-reported", counted, claimed},
		{"no spread", counted, st.Rows(map[string]float64{"alder": 0.1, "birch": 0.1, "cedar": 0.1, "elm": 0.1, "fir": 0.1, "oak": 0.1})},
		{"scores that overflow", counted, append(ladder(), st.Row("oak", math.MaxFloat64))},
	} {
		t.Run(tc.name, func(t *testing.T) {
			d := fiveBoards(t)
			d.Board(tc.info, tc.rows...)
			s := d.Build()
			near(t, "the index", plain(t, s, "alder").Index, 59.375)
			if s.Board("extra").Counted {
				t.Error("the board is counted")
			}
		})
	}
}

func TestSelfReportedResultsAreNotStandardised(t *testing.T) {
	claim := st.Row("oak", 1000)
	claim.SelfReported = true
	d := st.New(t)
	d.Board(st.Counted("board", bench.Math), append(ladder(), claim)...)
	s := d.Build()
	near(t, "alder's standard score", plain(t, s, "alder").Results[0].Standard, 72.5)
	if oak := plain(t, s, "oak"); oak.Results[0].Standard.OK || oak.Coverage != 0 || oak.Results[0].Rank != 0 {
		t.Errorf("the claim should be neither ranked nor counted: %+v", oak.Results[0])
	}
}

func TestOutliersAreClipped(t *testing.T) {
	rows := []bench.Row{st.Row("alder", 1000)} // z is the root of 16
	for i := range 16 {
		rows = append(rows, st.Row(st.Name(i), 0))
	}
	d := st.New(t)
	d.Board(st.Counted("board", bench.Math), rows...)
	near(t, "the standard score", plain(t, d.Build(), "alder").Results[0].Standard, 95)
}

func TestEligibility(t *testing.T) {
	for _, tc := range []struct {
		name         string
		math, coding int
		want         bool
	}{
		{"five boards in two categories", 4, 1, true},
		{"four boards", 2, 2, false},
		{"one category", 6, 0, false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			d := st.New(t)
			for i := range tc.math {
				d.Board(st.Counted(fmt.Sprint("math", i), bench.Math), ladder()...)
			}
			for i := range tc.coding {
				d.Board(st.Counted(fmt.Sprint("code", i), bench.Coding), ladder()...)
			}
			c := plain(t, d.Build(), "alder")
			if c.Index.OK != tc.want || !c.Calibrated.Score.OK || (c.Model.Rank == 1) != tc.want {
				t.Errorf("index %v, calibrated %v, rank %d", c.Index, c.Calibrated.Score, c.Model.Rank)
			}
		})
	}
}

func TestRescalingABoardChangesNoScore(t *testing.T) {
	for seed := range uint64(10) {
		rng := rand.New(rand.NewPCG(seed, 1))
		d := st.New(t)
		d.Field(rng, 40)
		i := rng.IntN(len(d.Boards))
		d.Boards[i].Scale = bench.Points
		before := d.Build()

		factor, shift := 100*rng.NormFloat64(), 1000*rng.NormFloat64()
		d.Boards[i].LowerIsBetter = factor < 0
		rows := d.Endpoints[i].Reading.Tables[0].Rows
		for j := range rows {
			rows[j].Score = factor*rows[j].Score + shift
		}
		after := d.Build()
		if len(before.ByIndex) == 0 {
			t.Fatalf("seed %d: nothing is ranked", seed)
		}
		for _, c := range before.ByIndex {
			now := plain(t, after, c.Model.ID)
			near(t, fmt.Sprint("seed ", seed, ": the index"), now.Index, c.Index.V)
			near(t, fmt.Sprint("seed ", seed, ": the calibrated score"), now.Calibrated.Score, c.Calibrated.Score.V)
		}
	}
}
