package snapshot

import (
	"cmp"
	"fmt"
	"slices"

	"benchwatch/internal/bench"
)

// resultsPerBlock results are allocated at once.
const resultsPerBlock = 256

// addRun gives the configuration a run on a board. Tables come one at a time, so any earlier run
// on that board is in the configuration's last result.
func (e *evidence) addRun(c *bench.Configuration, t *table, row *bench.Row, variant string) {
	if n := len(c.Results); n == 0 || c.Results[n-1].Board != t.board {
		if len(e.results) == cap(e.results) {
			e.results = make([]bench.Result, 0, resultsPerBlock)
		}
		e.results = append(e.results, bench.Result{Row: row, Board: t.board, Configuration: c, Variant: variant, AsOf: t.asOf(row)})
		c.Results = append(c.Results, &e.results[len(e.results)-1])
		return
	}
	r := c.Results[len(c.Results)-1]
	if outranks(t.board, row, r.Row) {
		r.Variant, r.AsOf = variant, t.asOf(row)
		r.Row, row = row, r.Row
	}
	r.Others = append(r.Others, row)
}

// outranks reports whether run a counts rather than b: an independent one first, then the better.
func outranks(board *bench.Board, a, b *bench.Row) bool {
	if a.SelfReported != b.SelfReported {
		return b.SelfReported
	}
	return compareRuns(board, a, b) < 0
}

// enter puts a finished configuration's results on their boards.
func enter(c *bench.Configuration) {
	for _, r := range c.Results {
		slices.SortFunc(r.Others, func(a, b *bench.Row) int { return compareRuns(r.Board, a, b) })
		r.Board.Results = append(r.Board.Results, r)
	}
}

// sortResults puts the best first. Equals stay as they were entered: by model, then by effort.
func sortResults(b *bench.Board) {
	type entry struct {
		key    float64
		at     int
		result *bench.Result
	}
	entries := make([]entry, len(b.Results))
	for i, r := range b.Results {
		entries[i] = entry{sortKey(b, r.Row), i, r}
	}
	slices.SortFunc(entries, func(x, y entry) int { return cmp.Or(cmp.Compare(x.key, y.key), x.at-y.at) })
	for i, e := range entries {
		b.Results[i] = e.result
	}
}

// sortKey is lower for a better score.
func sortKey(b *bench.Board, row *bench.Row) float64 {
	if b.LowerIsBetter {
		return row.Score
	}
	return -row.Score
}

// compareRuns orders runs best first, then newest first. The order is total, so that the order of
// the rows never decides.
func compareRuns(board *bench.Board, a, b *bench.Row) int {
	if order := cmp.Or(cmp.Compare(sortKey(board, a), sortKey(board, b)), cmp.Compare(b.Date, a.Date), cmp.Compare(a.Label, b.Label)); order != 0 {
		return order
	}
	if a.Note != b.Note {
		return cmp.Compare(a.Note, b.Note)
	}
	return cmp.Compare(fmt.Sprint(*a), fmt.Sprint(*b))
}
