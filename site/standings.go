package site

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
	"benchwatch/internal/score"
)

// standing is one row of a ranked table.
type standing struct {
	*bench.Configuration
	Rank  int // zero for a self-reported result
	Tied  bool
	Score float64 // what the table is ordered by

	Was    int           // the model's rank about a week earlier, or zero
	New    bool          // it had no rank then
	Band   bench.Rollup  // in a category's table
	Result *bench.Result // in a board's table
}

// Moved is the places gained since Was.
func (s standing) Moved() int {
	if s.Was == 0 {
		return 0
	}
	return s.Was - s.Rank
}

// overall lists the scores that have a leaderboard of their own.
var overall = []string{"index", "calibrated", "quality", "value", "reliability"}

// byMeasure ranks the configurations that have the measure: all of them, or each model's best.
func byMeasure(s *bench.Snapshot, by measure.Measure, all bool) []standing {
	configs := ordered(s, by)
	if !all {
		configs = bench.BestOfEach(configs)
	}
	rows := make([]standing, len(configs))
	for i, c := range configs {
		rows[i] = standing{Configuration: c, Rank: i + 1, Score: by.Of(c).V}
		if !all && len(s.Before) > 0 && by.IsRanking() {
			_, rows[i].Was = s.Before[c.Model.ID].Standing(bench.Ranking(by.ID))
			rows[i].New = rows[i].Was == 0
		}
	}
	if slices.Contains(overall, by.ID) {
		markTies(rows, func(head, s standing) bool { return measure.Near(head.Score, s.Score) })
	}
	return rows
}

func markTies(rows []standing, tied func(head, s standing) bool) {
	for i, is := range measure.Ties(rows, func(s standing) int { return s.Rank }, tied) {
		rows[i].Tied = is
	}
}

// ordered is every configuration that has the measure, best first.
func ordered(s *bench.Snapshot, by measure.Measure) []*bench.Configuration {
	if by.IsRanking() {
		return s.Ranked(bench.Ranking(by.ID))
	}
	var configs []*bench.Configuration
	for _, m := range s.Models {
		for _, c := range m.Configurations {
			if by.Of(c).OK {
				configs = append(configs, c)
			}
		}
	}
	slices.SortStableFunc(configs, func(a, b *bench.Configuration) int {
		if by.LowerIsBetter {
			a, b = b, a
		}
		return cmp.Compare(by.Of(b).V, by.Of(a).V)
	})
	return configs
}

func byCategory(s *bench.Snapshot, category bench.Category, all bool) []standing {
	return each(score.RollupTable(s, category, all), func(r score.RollupRow) standing {
		return standing{Configuration: r.Configuration, Rank: r.Rank, Tied: r.Tied, Score: r.Rollup.Score, Band: r.Rollup}
	})
}

func byBoard(b *bench.Board, all bool) []standing {
	results, ranks := measure.Placings(b, all)
	rows := make([]standing, len(results))
	for i, r := range results {
		rows[i] = standing{Configuration: r.Configuration, Rank: ranks[i], Score: r.Score, Result: r}
	}
	markTies(rows, func(head, s standing) bool { return measure.Tied(head.Result, s.Result) })
	return rows
}

// stale reports whether a configuration's index rests on any values that could not be refreshed.
func stale(c *bench.Configuration) bool {
	return slices.ContainsFunc(c.Results, func(r *bench.Result) bool { return r.Board.Stale && !r.Board.Composite })
}
