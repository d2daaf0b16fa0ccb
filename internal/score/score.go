// Package score turns a snapshot's results into its scores and rankings. docs/method.md gives each
// formula. Every sum runs in the snapshot's own order, so the same results give the same bits.
package score

import (
	"cmp"
	"iter"
	"slices"

	"benchwatch/internal/bench"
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
		place(b)
		standardise(b)
		rateDeepSWE(b)
	}
	for _, m := range s.Models {
		for _, c := range m.Configurations {
			index(c)
			rollUp(c)
			rateQuality(c)
		}
		m.Publishers = len(publishersOf(resultsOf(m)))
		crossCheck(m)
		slices.SortStableFunc(m.Configurations, byScore(bench.Index))
	}
	calibrate(s)

	s.ByIndex, s.ByCalibrated = ranked(s, bench.Index), ranked(s, bench.Calibrated)
	for i, c := range bench.BestOfEach(s.ByIndex) {
		c.Model.Rank = i + 1
	}
	for i, c := range bench.BestOfEach(s.ByCalibrated) {
		c.Model.CalibratedRank = i + 1
	}
	rankRanges(s.ByCalibrated)
}

func ranked(s *bench.Snapshot, by bench.Ranking) []*bench.Configuration {
	var configs []*bench.Configuration
	for c := range allConfigs(s) {
		if c.Score(by).OK {
			configs = append(configs, c)
		}
	}
	slices.SortFunc(configs, byScore(by))
	return configs
}

// byScore orders configurations best first, those without a score last.
func byScore(by bench.Ranking) func(a, b *bench.Configuration) int {
	return func(a, b *bench.Configuration) int {
		x, y := a.Score(by), b.Score(by)
		switch {
		case x.OK && !y.OK:
			return -1
		case y.OK && !x.OK:
			return 1
		case x.V != y.V:
			return cmp.Compare(y.V, x.V)
		}
		return cmp.Or(b.Coverage-a.Coverage, len(b.Results)-len(a.Results), byName(a, b))
	}
}

func byName(a, b *bench.Configuration) int {
	return cmp.Or(cmp.Compare(a.Model.ID, b.Model.ID), slices.Index(bench.Efforts, a.Effort)-slices.Index(bench.Efforts, b.Effort))
}

func allConfigs(s *bench.Snapshot) iter.Seq[*bench.Configuration] {
	return func(yield func(*bench.Configuration) bool) {
		for _, m := range s.Models {
			for _, c := range m.Configurations {
				if !yield(c) {
					return
				}
			}
		}
	}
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

// place gives each of a board's results its rank and mid-rank percentile.
func place(b *bench.Board) {
	n := float64(len(b.Results))
	for from, to := range ties(b.Results, scoreOf) {
		for _, r := range b.Results[from:to] {
			r.Rank = from + 1
			r.Percentile = 100 * (n - float64(from+to)/2) / n
		}
	}
}

func clamp(v, low, high float64) float64 { return max(low, min(v, high)) }
