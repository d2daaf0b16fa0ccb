package snapshot

import (
	"cmp"
	"fmt"
	"slices"

	"benchwatch/internal/bench"
)

// addRun gives the configuration a run on a board. Tables come one at a time, so any earlier run
// on that board is in the configuration's last result.
func addRun(c *bench.Configuration, t *table, row *bench.Row, variant string) {
	if n := len(c.Results); n == 0 || c.Results[n-1].Board != t.board {
		c.Results = append(c.Results, &bench.Result{Row: row, Board: t.board, Configuration: c, Variant: variant, AsOf: t.asOf(row)})
		return
	}
	r := c.Results[len(c.Results)-1]
	if outranks(t, row, r.Row) {
		r.Variant, r.AsOf = variant, t.asOf(row)
		r.Row, row = row, r.Row
	}
	r.Others = append(r.Others, row)
}

// outranks reports whether run a counts rather than b: an independent one first, then the better. Of a
// team's own runs the newest counts.
func outranks(t *table, a, b *bench.Row) bool {
	if t.OwnRuns && a.Date != b.Date {
		return a.Date > b.Date
	}
	if a.SelfReported != b.SelfReported {
		return b.SelfReported
	}
	return compareRuns(t.board, a, b) < 0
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
	type key struct { // which spares the sort two pointers to follow for each score
		merit   float64
		entered int
		result  *bench.Result
	}
	keys := make([]key, len(b.Results))
	for i, r := range b.Results {
		keys[i] = key{b.Merit(r.Score), i, r}
	}
	slices.SortFunc(keys, func(x, y key) int { return cmp.Or(cmp.Compare(y.merit, x.merit), x.entered-y.entered) })
	for i, k := range keys {
		b.Results[i] = k.result
	}
}

// compareRuns orders runs best first, then newest first. The order is total, so that the order of
// the rows never decides.
func compareRuns(board *bench.Board, a, b *bench.Row) int {
	if order := cmp.Or(cmp.Compare(board.Merit(b.Score), board.Merit(a.Score)), cmp.Compare(b.Date, a.Date), cmp.Compare(a.Label, b.Label)); order != 0 {
		return order
	}
	if a.Note != b.Note {
		return cmp.Compare(a.Note, b.Note)
	}
	return cmp.Compare(fmt.Sprint(*a), fmt.Sprint(*b))
}
