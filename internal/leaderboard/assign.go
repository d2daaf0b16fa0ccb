package leaderboard

import (
	"slices"
	"sort"

	"benchwatch/internal/bench"
)

// Assign writes the ranks of the plain tables into a scored snapshot that is being built, so that
// one model's rank can be read without ranking the rest.
func Assign(s *bench.Snapshot) {
	configs := everyConfiguration(s)
	s.ByIndex = configurations(Index.rows(configs))
	s.ByCalibrated = configurations(Calibrated.rows(configs))
	for _, r := range Overall(s, bench.Index).Rows {
		r.Model.Rank = r.Rank
	}
	leaders := Overall(s, bench.Calibrated).Rows
	for _, r := range leaders {
		r.Model.CalibratedRank = r.Rank
	}
	assignRankRanges(s.ByCalibrated, leaders)
	assignCategoryRanks(s)
	for _, b := range s.Boards {
		for _, r := range OnBoard(b).Rows {
			r.Result.Rank = r.Rank
			if r.Rank > 0 {
				b.Ranked++
			}
		}
	}
}

func assignCategoryRanks(s *bench.Snapshot) {
	for _, category := range bench.Categories {
		for _, r := range Rank(s, Query{By: CalibratedIn(category)}).Rows {
			i := slices.IndexFunc(r.CategoryScores, func(in bench.CategoryScore) bool { return in.Category == category })
			r.CategoryScores[i].Rank = r.Rank
		}
	}
}

// Task is a model's row in one category's table.
type Task struct {
	bench.CategoryScore
	Configuration *bench.Configuration
}

// Tasks lists every category that ranks the model, each at its best effort there.
func Tasks(m *bench.Model) []Task {
	var tasks []Task
	for _, category := range bench.Categories {
		for _, c := range m.Configurations {
			if in, _ := c.CategoryScore(category); in.Rank > 0 {
				tasks = append(tasks, Task{in, c})
			}
		}
	}
	return tasks
}

// assignRankRanges finds where each end of a configuration's interval would stand among the other models.
func assignRankRanges(configs []*bench.Configuration, leaders []Row) {
	own := make(map[*bench.Model]Row, len(leaders))
	for _, r := range leaders {
		own[r.Model] = r
	}
	for _, c := range configs {
		best := own[c.Model]
		rankAt := func(score float64) int {
			ahead := sort.Search(len(leaders), func(i int) bool { return leaders[i].Score <= score })
			if best.Score > score { // a model is not ahead of itself
				return ahead
			}
			return ahead + 1
		}
		e := &c.Calibrated
		e.BestRank, e.WorstRank = rankAt(e.High), rankAt(e.Low)
		if best.Configuration == c { // a tie may lift its rank above the top of its interval
			e.BestRank = min(e.BestRank, best.Rank)
		}
	}
}

// ModelResult is the result that gives a model its rank on a board, or nil if it has no rank there.
func ModelResult(m *bench.Model, b *bench.Board) *bench.Result {
	for _, c := range m.Configurations {
		if r := c.ResultOn(b); r != nil && r.Rank > 0 {
			return r
		}
	}
	return nil
}
