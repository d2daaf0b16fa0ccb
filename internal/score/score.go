// Package score turns a snapshot's results into its scores and rankings. docs/method.md gives each
// formula. Every sum runs in the snapshot's own order, so the same results give the same bits.
package score

import (
	"iter"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

// Method is the version of the formulas.
const Method = "1.1"

// The index and the calibrated score share one scale.
const (
	centre = 50.0
	spread = 15.0
)

// Apply fills in every score and rank of a snapshot that is being built. It needs each board's
// results best first, and each configuration's by board.
func Apply(s *bench.Snapshot) {
	for _, b := range s.Boards {
		percentiles(b)
		standardise(b)
		rateDeepSWE(b)
	}
	for _, m := range s.Models {
		for _, c := range m.Configurations {
			index(c)
			rollUp(c)
			rateQuality(c)
		}
		m.Publishers = len(publishersOf(resultsOf(m), isFitted))
		crossCheck(m)
		m.Configurations = leaderboard.Index.Sorted(m.Configurations) // the fit's sums run in this order
	}
	calibrate(s)
	leaderboard.Assign(s)
}

// ties yields the bounds of each run of equal keys in a sorted list.
func ties[T any, K comparable](sorted []T, key func(T) K) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to := 0, 1; from < len(sorted); from, to = to, to+1 {
			for to < len(sorted) && key(sorted[to]) == key(sorted[from]) {
				to++
			}
			if !yield(from, to) {
				return
			}
		}
	}
}

func scoreOf(r *bench.Result) float64 { return r.Score }

// percentiles gives each of a board's results its mid-rank percentile.
func percentiles(b *bench.Board) {
	n := float64(len(b.Results))
	for from, to := range ties(b.Results, scoreOf) {
		for _, r := range b.Results[from:to] {
			r.Percentile = 100 * (n - float64(from+to)/2) / n
		}
	}
}

func clamp(v, low, high float64) float64 { return max(low, min(v, high)) }
