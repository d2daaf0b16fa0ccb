package site

import (
	"context"
	"slices"

	"benchwatch/internal/bench"
)

const (
	sourceNews     = 3
	sourceProblems = 10
)

type sourceCard struct {
	*bench.Source
	StaleSince bench.Day // empty if it is not stale
	Skipped    []string  // the first of its problems
	News       []newsItem
}

func sourcesPage(ctx context.Context, r *request) (*response, error) {
	news, err := r.newsIndex(ctx)
	if err != nil {
		return nil, err
	}
	cards := each(r.snapshot.Sources, func(s *bench.Source) sourceCard {
		own := news.ofSource[s.ID]
		return sourceCard{s, staleSince(s, own), first(s.Problems, sourceProblems), first(own, sourceNews)}
	})
	order := []bench.SourceState{bench.StateStale, bench.StateOK, bench.StateFrozen, bench.StateOff}
	slices.SortStableFunc(cards, func(a, b sourceCard) int { return slices.Index(order, a.State) - slices.Index(order, b.State) })
	return r.show("sources", page{Title: "Sources", Description: "Whose data this is, under which terms, and how fresh.", Data: cards})
}

// staleSince is the day on which a source's present trouble was first told, else that of its last good values.
func staleSince(s *bench.Source, newestFirst []newsItem) (since bench.Day) {
	if s.State != bench.StateStale {
		return ""
	}
	for _, item := range newestFirst {
		if item.Kind == bench.SourceRecovered {
			break
		}
		if item.Kind == bench.SourceStale {
			since = item.Date
		}
	}
	if since == "" && !s.LastSuccess.IsZero() {
		return bench.DayOf(s.LastSuccess)
	}
	return since
}
