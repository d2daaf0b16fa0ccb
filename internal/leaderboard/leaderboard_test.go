package leaderboard_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

// field builds a snapshot by hand, a configuration at a time.
type field struct{ bench.Snapshot }

// at finds or adds "alder" or "alder high".
func (f *field) at(name string) *bench.Configuration {
	id, effort, named := strings.Cut(name, " ")
	if !named {
		effort = string(bench.EffortDefault)
	}
	i := slices.IndexFunc(f.Models, func(m *bench.Model) bool { return m.ID == id })
	if i < 0 {
		i = len(f.Models)
		f.Models = append(f.Models, &bench.Model{ID: id, Name: id})
	}
	m := f.Models[i]
	if m.At(bench.Effort(effort)) == nil {
		m.Configurations = append(m.Configurations, &bench.Configuration{Model: m, Effort: bench.Effort(effort)})
	}
	return m.At(bench.Effort(effort))
}

// board adds a board whose rows are given best first.
func (f *field) board(id string, rows ...bench.Row) *bench.Board {
	b := &bench.Board{BoardInfo: bench.BoardInfo{ID: id}}
	for _, row := range rows {
		c := f.at(row.Label)
		r := &bench.Result{Row: &row, Board: b, Configuration: c}
		b.Results, c.Results = append(b.Results, r), append(c.Results, r)
	}
	f.Boards = append(f.Boards, b)
	return b
}

func run(name string, score float64) bench.Row {
	return bench.Row{Subject: bench.Subject{Label: name}, Score: score}
}

func claim(name string, score float64) bench.Row {
	r := run(name, score)
	r.SelfReported = true
	return r
}

func give(r bench.Row, margin float64) bench.Row {
	r.Low, r.High = bench.Some(r.Score-margin), bench.Some(r.Score+margin)
	return r
}

func (f *field) want(t *testing.T, q leaderboard.Query, want string) leaderboard.Table {
	t.Helper()
	table := leaderboard.Rank(&f.Snapshot, q)
	var got []string
	for _, r := range table.Rows {
		rank := fmt.Sprint(r.Rank)
		if r.Tied {
			rank = "=" + rank
		}
		got = append(got, rank+" "+r.Name())
	}
	if text := strings.Join(got, ", "); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
	return table
}

func TestTiedRowsShareARankAndDoNotChain(t *testing.T) {
	var f field
	for name, index := range map[string]float64{"alder": 70, "birch": 69.2, "cedar": 68.4, "elm": 67.6, "fir": 60} {
		f.at(name).Index = bench.Some(index)
	}
	f.at("elm").Model.Open = true
	f.Since, f.Before = "2026-08-01", map[string]bench.Point{
		"cedar": {Index: bench.Some(71), Rank: 1}, "alder": {Index: bench.Some(70.5), Rank: 2}, "fir": {Index: bench.Some(60), Rank: 3},
	}
	leaderboard.Assign(&f.Snapshot)
	table := f.want(t, leaderboard.Query{By: leaderboard.Index}, "=1 alder, =1 birch, =3 cedar, =3 elm, 5 fir")
	for i, want := range []struct {
		moved int
		isNew bool
	}{{0, false}, {0, true}, {-2, false}, {0, true}, {-2, false}} {
		if r := table.Rows[i]; r.Moved() != want.moved || r.New != want.isNew || r.Model.Rank != r.Rank {
			t.Errorf("%s moved %d, new %v, and its model has rank %d", r.Name(), r.Moved(), r.New, r.Model.Rank)
		}
	}
	f.want(t, leaderboard.Query{By: leaderboard.Index, Open: true}, "=3 elm")
}

func TestBoard(t *testing.T) {
	var f field
	b := f.board("quiz", claim("alder", 95), claim("birch max", 90), give(run("cedar high", 80), 3), run("cedar low", 79),
		run("birch low", 78), run("elm", 70), run("fir", 70), run("oak", 69.9))
	leaderboard.Assign(&f.Snapshot)
	by := leaderboard.OfBoard(b)
	f.want(t, leaderboard.Query{By: by}, "0 alder, =1 cedar (high), =1 birch (low), =3 elm, =3 fir, 5 oak")
	f.want(t, leaderboard.Query{By: by, AllEfforts: true}, "0 alder, 0 birch (max), =1 cedar (high), =1 cedar (low), =1 birch (low), =4 elm, =4 fir, 6 oak")
	var ranks []int
	for _, r := range b.Results {
		ranks = append(ranks, r.Rank)
	}
	if want := []int{0, 0, 1, 0, 1, 3, 3, 5}; !slices.Equal(ranks, want) || b.Ranked != 5 {
		t.Errorf("the results have ranks %v of %d, want %v of 5", ranks, b.Ranked, want)
	}
}

func TestCategory(t *testing.T) {
	var f field
	for name, score := range map[string]float64{"alder low": 70, "alder high": 90, "birch": 89, "cedar": 88.5, "elm": 99} {
		f.at(name).Rollups = []bench.Rollup{{Category: bench.Coding, Score: score, Live: name != "elm"}}
	}
	coding := leaderboard.InCategory(bench.Index, bench.Coding)
	f.want(t, leaderboard.Query{By: coding}, "=1 alder (high), =1 birch, 3 cedar")
	f.want(t, leaderboard.Query{By: coding, AllEfforts: true}, "1 elm, =2 alder (high), =2 birch, 4 cedar, 5 alder (low)")
	f.want(t, leaderboard.Query{By: leaderboard.CalibratedIn(bench.Vision)}, "")
}

func TestPriceListsRankedModelsThatAreStillSold(t *testing.T) {
	var f field
	for name, usd := range map[string]float64{"alder": 3, "birch": 2, "retired": 1, "untested": 0.5} {
		c := f.at(name)
		c.Calibrated.Score, c.Model.Price = bench.Some(50), &bench.Price{Rates: bench.Rates{Input: usd, Output: usd}}
	}
	f.at("retired").Model.Deprecated, f.at("untested").Calibrated.Score = true, bench.Num{}
	leaderboard.Assign(&f.Snapshot)
	f.want(t, leaderboard.Query{By: leaderboard.Price}, "1 birch, 2 alder")
}

func TestCompare(t *testing.T) {
	var f field
	f.board("a-clear", run("alder high", 80), run("birch", 70))
	f.board("b-close", give(run("alder high", 80), 3), run("birch", 78))
	f.board("c-claim", claim("alder high", 99), run("birch", 70))
	f.board("d-other", run("birch", 70), run("alder low", 60))
	f.board("e-alone", run("alder high", 80))
	c := leaderboard.Compare([]leaderboard.Entrant{{Configuration: f.at("alder high"), AnyEffort: true}, {Configuration: f.at("birch")}}, "")
	var got []string
	for _, on := range c.Boards {
		got = append(got, fmt.Sprint(on.Board.ID, on.Leaders, on.Marks[0].Symbols()))
	}
	if want := []string{"a-clear[0]", "b-close[0 1]", "c-claim[]^", "d-other[1]°"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if c.Counted != 3 || !slices.Equal(c.Wins, []int{1, 1}) {
		t.Errorf("wins are %v of %d", c.Wins, c.Counted)
	}
}
