package snapshot

import (
	"cmp"
	"fmt"
	"slices"

	"benchwatch/internal/bench"
)

// addRun gives the configuration a run on a board. Tables come one at a time, so any earlier run
// on that board is in the configuration's last result.
func addRun(c *bench.Config, t table, row *bench.Row, variant string) {
	if n := len(c.Results); n == 0 || c.Results[n-1].Board != t.board {
		r := &bench.Result{Row: row, Board: t.board, Config: c, Variant: variant, AsOf: t.asOf(row)}
		c.Results, t.board.Results = append(c.Results, r), append(t.board.Results, r)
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

func sortOthers(c *bench.Config) {
	for _, r := range c.Results {
		slices.SortFunc(r.Others, func(a, b *bench.Row) int { return compareRuns(r.Board, a, b) })
	}
}

// compareRuns orders runs best first, then newest first. The order is total, so that the order of
// the rows never decides.
func compareRuns(board *bench.Board, a, b *bench.Row) int {
	if order := cmp.Or(byScore(board, a, b), cmp.Compare(b.Date, a.Date), cmp.Compare(a.Label, b.Label)); order != 0 {
		return order
	}
	return cmp.Compare(fmt.Sprint(*a), fmt.Sprint(*b))
}
