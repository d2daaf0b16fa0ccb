package web

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
	"benchwatch/internal/score"
)

// standing is one row of a ranked table.
type standing struct {
	*bench.Config
	Rank  int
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

// tieMargin is how near two overall scores are, in points, when they count as a tie.
const tieMargin = 1.0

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
		rows[i] = standing{Config: c, Rank: i + 1, Score: by.Of(c).V}
		rows[i].Tied = i > 0 && slices.Contains(overall, by.ID) && rows[i-1].Score-rows[i].Score <= tieMargin
		if !all && len(s.Before) > 0 && isRanking(by) {
			before := s.Before[c.Model.ID]
			if rows[i].Was = before.Rank; by.ID == string(bench.Calibrated) {
				rows[i].Was = before.CalibratedRank
			}
			rows[i].New = rows[i].Was == 0
		}
	}
	return rows
}

func isRanking(m measure.Measure) bool {
	return m.ID == string(bench.Index) || m.ID == string(bench.Calibrated)
}

// ordered is every configuration that has the measure, best first.
func ordered(s *bench.Snapshot, by measure.Measure) []*bench.Config {
	if isRanking(by) {
		return s.Ranked(bench.Ranking(by.ID))
	}
	var configs []*bench.Config
	for _, m := range s.Models {
		for _, c := range m.Configs {
			if by.Of(c).OK {
				configs = append(configs, c)
			}
		}
	}
	slices.SortStableFunc(configs, func(a, b *bench.Config) int {
		if by.LowerIsBetter {
			a, b = b, a
		}
		return cmp.Compare(by.Of(b).V, by.Of(a).V)
	})
	return configs
}

func byCategory(s *bench.Snapshot, category bench.Category, all bool) []standing {
	return each(score.RollupTable(s, category, all), func(r score.RollupRow) standing {
		return standing{Config: r.Config, Rank: r.Rank, Tied: r.Tied, Score: r.Rollup.Score, Band: r.Rollup}
	})
}

// byBoard ranks a board's results. Equal scores share a rank, and one within the interval of
// the row above is tied with it.
func byBoard(b *bench.Board, all bool) []standing {
	results := b.Results
	if !all {
		results = b.Leaders()
	}
	rows := make([]standing, len(results))
	for i, r := range results {
		rows[i] = standing{Config: r.Config, Rank: i + 1, Score: r.Score, Result: r}
		if i == 0 {
			continue
		}
		if above := results[i-1]; above.Score == r.Score {
			rows[i].Rank, rows[i].Tied = rows[i-1].Rank, true
		} else {
			rows[i].Tied = above.Low.OK && above.High.OK && above.Low.V <= r.Score && r.Score <= above.High.V
		}
	}
	return rows
}

// stale reports whether a configuration's index rests on any values that could not be refreshed.
func stale(c *bench.Config) bool {
	return slices.ContainsFunc(c.Results, func(r *bench.Result) bool { return r.Board.Stale && !r.Board.Composite })
}
