package measure

import (
	"math"

	"benchwatch/internal/bench"
)

// IsRanking reports whether the measure is the index or the calibrated score.
func (m Measure) IsRanking() bool {
	return m.ID == string(bench.Index) || m.ID == string(bench.Calibrated)
}

// Near reports whether two overall scores count as a tie.
func Near(a, b float64) bool { return math.Abs(a-b) <= 1 }

// Tied reports whether a result ties with a better one: it has the same score, or lies within that one's interval.
func Tied(better, r *bench.Result) bool {
	return better.Score == r.Score || better.Low.OK && better.High.OK && better.Low.V <= r.Score && r.Score <= better.High.V
}

// Ties marks the rows that tie with the first of their group. Going by the row above would chain
// models that are far apart. A row of rank zero is in no group.
func Ties[T any](rows []T, rank func(T) int, tied func(head, row T) bool) []bool {
	marks, head := make([]bool, len(rows)), -1
	for i, row := range rows {
		if rank(row) == 0 {
			continue
		}
		if marks[i] = head >= 0 && tied(rows[head], row); !marks[i] {
			head = i
		}
	}
	return marks
}

// Placings lists a board's results, of every effort or of each model's best, with their ranks. Equal
// scores share a rank. As in the news, a lab's own claim has rank zero.
func Placings(b *bench.Board, allEfforts bool) (results []*bench.Result, ranks []int) {
	results = b.Results
	if !allEfforts {
		results = b.Leaders()
	}
	ranks = make([]int, len(results))
	ranked, above := 0, -1
	for i, r := range results {
		if r.SelfReported {
			continue
		}
		ranked++
		if ranks[i] = ranked; above >= 0 && results[above].Score == r.Score {
			ranks[i] = ranks[above]
		}
		above = i
	}
	return results, ranks
}
