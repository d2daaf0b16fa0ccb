package leaderboard

import (
	"slices"
	"sort"

	"benchwatch/internal/bench"
)

// RowsOf places configurations in an unfiltered table of an overall ranking. One that is not its
// model's best effort gets the rank that it would have in that one's stead.
func (t Table) RowsOf(configs []*bench.Configuration) []Row {
	shown := make(map[*bench.Configuration]int, len(t.Rows))
	for i, r := range t.Rows {
		shown[r.Configuration] = i
	}
	rows := make([]Row, len(configs))
	for i, c := range configs {
		if at, ok := shown[c]; ok {
			rows[i] = t.Rows[at]
		} else {
			rows[i] = t.standIn(c)
		}
	}
	return rows
}

func (t Table) standIn(c *bench.Configuration) Row {
	r := t.By.row(c, t.By.Of(c).V)
	// The rows at or above it include its model's own, whose place it takes.
	r.Rank = sort.Search(len(t.Rows), func(i int) bool { return t.Rows[i].Score < r.Score })
	above := t.Rows[r.Rank-1]
	head := t.Rows[above.Rank-1] // the first of the rows that share above's rank
	onlyItself := !head.Tied && head.Model == c.Model
	if !onlyItself && t.By.Ties(head, r) {
		r.Rank, r.Tied = head.Rank, true
		if slices.ContainsFunc(t.Rows[:head.Rank-1], func(better Row) bool { return better.Model == c.Model }) {
			r.Rank-- // its model's own row would not stand above them
		}
	}
	return r
}
