// Package digest chooses the events that a reader asked for and makes one message of them. Its
// folders find the events (diff), deliver them (outbox) and publish them (feed).
package digest

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
)

// Matches reports whether an event is what a filter describes. Events for watchers never pass.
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

// Reaches reports whether a subscriber with that filter is sent an event. A move on a minor board is
// only for those who follow the board, and a retraction is for those who were sent what it retracts.
func Reaches(f bench.Filter, e bench.Event) bool {
	if e.Kind == bench.Retracted && !slices.Contains(f.Kinds, bench.Retracted) {
		e.Kind = e.Facts.Claim
	}
	followsBoard := slices.Contains(f.Boards, e.Board) || len(f.Categories)+len(f.Models) > 0
	if e.Minor && !followsBoard {
		return false
	}
	return Matches(f, e)
}

// Wants is Reaches for a channel, which must miss no launch. One that hears launches also hears their
// follow-ups, and one that follows a category hears a major launch before its results show where it belongs.
func Wants(f bench.Filter, e bench.Event) bool {
	if e.Kind == bench.FollowUp && slices.Contains(f.Kinds, bench.NewModel) {
		e.Kind = bench.NewModel
	}
	mayBeMajor := e.Major || e.Facts.Claim == bench.NewModel
	if mayBeMajor && len(e.Categories) == 0 {
		readsImages := e.Kind == bench.Retracted || slices.Contains(e.Facts.Inputs, "images")
		e.Categories = slices.DeleteFunc(slices.Clone(bench.Categories), func(c bench.Category) bool { return c == bench.Vision && !readsImages })
	}
	return Reaches(f, e)
}

// Pings reports whether an event is worth a subscription's ping. Where launches are among its news,
// only the major ones are.
func Pings(f bench.Filter, e bench.Event) bool {
	if e.Kind == bench.FollowUp || e.Kind == bench.Retracted {
		return false
	}
	if allows(f.Kinds, bench.NewModel) && len(f.Models) == 0 {
		return e.Kind == bench.NewModel && e.Major
	}
	return true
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

func inCategories(f bench.Filter, e bench.Event) bool {
	return len(f.Categories) == 0 || slices.ContainsFunc(e.Categories, func(c bench.Category) bool { return slices.Contains(f.Categories, c) })
}

// A new model also goes by the rank that it is expected to have, and a fall by where it began.
func inTop(f bench.Filter, e bench.Event) bool {
	ranks := []int{cmp.Or(e.Rank, e.LabRank), e.Expected}
	if overall(e) {
		ranks = append(ranks, int(e.From.V), int(e.To.V))
	}
	return f.Top == 0 || slices.ContainsFunc(ranks, func(rank int) bool { return rank >= 1 && rank <= f.Top })
}

// HasNews reports whether a digest has anything for that filter.
func HasNews(d bench.Digest, f bench.Filter) bool {
	reaches := func(e bench.Event) bool { return Reaches(f, e) }
	return d.Welcome != nil || slices.ContainsFunc(d.Events, reaches) || slices.ContainsFunc(d.Recap, reaches)
}

// Choose is the events that a filter's reader is sent or, with all, every one that it describes.
func Choose(f bench.Filter, events []bench.Event, all bool) []bench.Event {
	passes := Reaches
	if all {
		passes = Matches
	}
	return slices.DeleteFunc(slices.Clone(events), func(e bench.Event) bool { return !passes(f, e) })
}
