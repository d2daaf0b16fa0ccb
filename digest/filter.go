// Package digest chooses the events that a reader asked for and makes one message of them. Its
// folders find the events (diff), deliver them (outbox) and publish them (feed).
package digest

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
)

// Matches reports whether a filter lets an event through. Events for watchers never pass.
func Matches(f bench.Filter, e bench.Event) bool {
	if !inAudience(f, e) || !allows(f.Kinds, e.Kind) {
		return false
	}
	if e.Model == "" {
		// News of sources is noise to one who narrowed the models, unless they asked for it by kind.
		narrowed := f.Open || len(f.Labs)+len(f.Models)+len(f.Categories)+f.Top > 0
		return len(f.Kinds) > 0 || !narrowed
	}
	if f.Open && !e.Open {
		return false
	}
	return allows(f.Labs, e.Lab) && allows(f.Models, e.Model) && inCategories(f, e) && inTop(f, e)
}

// allows reports whether a filter's list, which allows all when it is empty, has the value.
func allows[T comparable](list []T, value T) bool {
	return len(list) == 0 || slices.Contains(list, value)
}

func inAudience(f bench.Filter, e bench.Event) bool {
	if e.Audience != bench.Watchers && f.Ranking != "" && overall(e) {
		return e.Board == string(f.Ranking)
	}
	return e.Audience == bench.Everyone
}

// overall reports whether e is a move in one of the two rankings, not on a board.
func overall(e bench.Event) bool {
	inRanking := e.Board == string(bench.Index) || e.Board == string(bench.Calibrated)
	return e.Kind == bench.RankChange && inRanking
}

// A launch usually comes before its results, so it may be in any category.
func inCategories(f bench.Filter, e bench.Event) bool {
	if len(e.Categories) == 0 {
		return len(f.Categories) == 0 || e.Kind == bench.NewModel
	}
	return slices.ContainsFunc(e.Categories, func(c bench.Category) bool { return allows(f.Categories, c) })
}

// A launch that is not ranked yet goes by its lab's best model, and a fall by where it began.
func inTop(f bench.Filter, e bench.Event) bool {
	ranks := []int{cmp.Or(e.Rank, e.LabRank)}
	if overall(e) {
		ranks = append(ranks, int(e.From.V), int(e.To.V))
	}
	return f.Top == 0 || slices.ContainsFunc(ranks, func(rank int) bool { return rank >= 1 && rank <= f.Top })
}

// HasNews reports whether a digest has anything for that filter.
func HasNews(d bench.Digest, f bench.Filter) bool {
	passes := func(e bench.Event) bool { return Matches(f, e) }
	return d.Welcome != nil || slices.ContainsFunc(d.Events, passes) || slices.ContainsFunc(d.Recap, passes)
}

func matching(f bench.Filter, events []bench.Event) []bench.Event {
	var passed []bench.Event
	for _, e := range events {
		if Matches(f, e) {
			passed = append(passed, e)
		}
	}
	return passed
}
