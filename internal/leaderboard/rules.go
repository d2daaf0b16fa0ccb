package leaderboard

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/internal/bench"
)

// TieMargin is how close two of our own scores must be to tie, in points.
const TieMargin = 1.0

// Ties reports whether a row ties with a better one. Our own scores tie within TieMargin, a
// board's within the better one's interval, and all else only when equal.
func (m Measure) Ties(better, r Row) bool {
	switch m.Kind {
	case KindRanking, KindQuality, KindRollup, KindCategoryScore:
		return math.Abs(better.Score-r.Score) <= TieMargin
	case KindBoard:
		within := better.Low.OK && better.High.OK && better.Low.V <= r.Score && r.Score <= better.High.V
		return within || better.Score == r.Score
	default:
		return better.Score == r.Score
	}
}

// number ranks sorted rows. A row shares the rank of the first of its group if it ties with that
// one: going by the row above would chain models that are far apart.
func (m Measure) number(rows []Row) {
	var head *Row
	ranked := 0
	for i := range rows {
		r := &rows[i]
		if r.selfReported() {
			continue
		}
		ranked++
		if head != nil && m.Ties(*head, *r) {
			r.Rank, r.Tied, head.Tied = head.Rank, true, true
		} else {
			r.Rank, head = ranked, r
		}
	}
}

func (r Row) selfReported() bool { return r.Result != nil && r.Result.SelfReported }

// order puts the better row first. Of two equal ones, that is the one with more evidence.
func (m Measure) order(a, b Row) int {
	switch {
	case a.Score == b.Score:
		return cmp.Or(b.Band.Boards-a.Band.Boards, m.breakTie(a.Configuration, b.Configuration))
	case m.LowerIsBetter:
		return cmp.Compare(a.Score, b.Score)
	default:
		return cmp.Compare(b.Score, a.Score)
	}
}

// breakTie orders configurations that the measure cannot tell apart, such as a model's efforts by price.
func (m Measure) breakTie(a, b *bench.Configuration) int {
	if !m.IsRanking() {
		x, y := a.Score(Default), b.Score(Default)
		if x != y {
			lowest := bench.Num{V: math.Inf(-1)}
			return cmp.Compare(y.Or(lowest).V, x.Or(lowest).V)
		}
	}
	return cmp.Or(b.Coverage-a.Coverage, len(b.Results)-len(a.Results), cmp.Compare(a.Model.ID, b.Model.ID),
		slices.Index(bench.Efforts, a.Effort)-slices.Index(bench.Efforts, b.Effort))
}

// bestOfEach keeps the row that stands for each model.
func (m Measure) bestOfEach(rows []Row) []Row {
	best := make(map[*bench.Model]int, len(rows))
	for i, r := range rows {
		if other, seen := best[r.Model]; !seen || m.prefers(r, rows[other]) {
			best[r.Model] = i
		}
	}
	kept := make([]Row, 0, len(best))
	for i, r := range rows {
		if best[r.Model] == i {
			kept = append(kept, r)
		}
	}
	return kept
}

// BestOfEach is each model's best configuration by the measure, best first. Those without it are left out.
func (m Measure) BestOfEach(configs []*bench.Configuration) []*bench.Configuration {
	return configurations(m.bestOfEach(m.rows(configs)))
}

// Best is the one of a model's configurations that a table by the measure shows, or nil if none has the measure.
func (m Measure) Best(configs []*bench.Configuration) *bench.Configuration {
	var best Row
	for _, c := range configs {
		if v := m.Of(c); v.OK {
			if r := m.row(c, v.V); best.Configuration == nil || m.prefers(r, best) {
				best = r
			}
		}
	}
	return best.Configuration
}

// prefers reports whether a row stands for its model before another. A self-reported one does only if there is no other.
func (m Measure) prefers(a, b Row) bool {
	if a.selfReported() != b.selfReported() {
		return b.selfReported()
	}
	return m.order(a, b) < 0
}

// Sorted is the configurations best first, and then those without the measure, the most tested first.
func (m Measure) Sorted(configs []*bench.Configuration) []*bench.Configuration {
	rest := slices.DeleteFunc(slices.Clone(configs), func(c *bench.Configuration) bool { return m.Of(c).OK })
	slices.SortFunc(rest, m.breakTie)
	return append(configurations(m.rows(configs)), rest...)
}

// Efforts is a model's configurations, best first in the default ranking.
func Efforts(m *bench.Model) []*bench.Configuration {
	return OfRanking(Default).Sorted(m.Configurations)
}

// Timed is the configuration whose speed stands for a model's: the best that has one, or nil.
func Timed(m *bench.Model) *bench.Configuration {
	for _, c := range Efforts(m) {
		if c.Speed.TokensPerSecond.OK {
			return c
		}
	}
	return nil
}

func configurations(rows []Row) []*bench.Configuration {
	configs := make([]*bench.Configuration, len(rows))
	for i, r := range rows {
		configs[i] = r.Configuration
	}
	return configs
}
