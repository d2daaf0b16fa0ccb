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
	if !inAudience(f, e) || len(f.Kinds) > 0 && !slices.Contains(f.Kinds, e.Kind) {
		return false
	}
	if e.Model == "" {
		// News of sources is noise to one who narrowed the models, unless they asked for it by kind.
		return len(f.Kinds) > 0 || len(f.Labs)+len(f.Models)+len(f.Categories)+f.Top == 0 && !f.Open
	}
	return (len(f.Labs) == 0 || slices.Contains(f.Labs, e.Lab)) &&
		(len(f.Models) == 0 || slices.Contains(f.Models, e.Model)) &&
		(!f.Open || e.Open) && inCategories(f, e) && inTop(f, e)
}

func inAudience(f bench.Filter, e bench.Event) bool {
	if e.Audience != bench.Watchers && f.Ranking != "" && overall(e) {
		return e.Board == string(f.Ranking)
	}
	return e.Audience == bench.Everyone
}

// overall reports whether e is a move in one of the two rankings, not on a board.
func overall(e bench.Event) bool {
	return e.Kind == bench.RankChange && (e.Board == string(bench.Index) || e.Board == string(bench.Calibrated))
}

// A launch usually comes before its results, so it may be in any category.
func inCategories(f bench.Filter, e bench.Event) bool {
	return len(f.Categories) == 0 || e.Kind == bench.NewModel && len(e.Categories) == 0 ||
		slices.ContainsFunc(e.Categories, func(c bench.Category) bool { return slices.Contains(f.Categories, c) })
}

// A launch that is not ranked yet goes by its lab's best model, and a fall by where it began.
func inTop(f bench.Filter, e bench.Event) bool {
	within := func(rank int) bool { return rank >= 1 && rank <= f.Top }
	return f.Top == 0 || within(cmp.Or(e.Rank, e.LabRank)) || overall(e) && (within(int(e.From.V)) || within(int(e.To.V)))
}

// HasNews reports whether a digest has anything for that filter.
func HasNews(d bench.Digest, f bench.Filter) bool {
	return d.Welcome != nil || len(matching(f, d.Events))+len(matching(f, d.Recap)) > 0
}

func matching(f bench.Filter, events []bench.Event) []bench.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e bench.Event) bool { return !Matches(f, e) })
}
