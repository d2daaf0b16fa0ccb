package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source"
)

// catalogues are the sources of offers and end dates.
var catalogues = []string{bench.ModelsDev, bench.LiteLLM, bench.OpenRouter, bench.Deprecations}

// SnapshotOrCatalogues gives the team's newest snapshot. Before the first run it reads the catalogues
// instead, and stores nothing: that snapshot has offers and end dates, and no scores.
func (p *Pipeline) SnapshotOrCatalogues(ctx context.Context) (*bench.Snapshot, error) {
	s, err := p.Snapshot(ctx, "", bench.Team)
	if !errors.Is(err, ErrNoSnapshot) {
		return s, err
	}
	c := p.newCollector()
	c.sources = slices.DeleteFunc(slices.Clone(c.sources), func(src source.Source) bool { return !slices.Contains(catalogues, src.ID) })
	fetched, err := c.collect(ctx, nil)
	if err != nil {
		return nil, err
	}
	var failures []error
	for _, r := range fetched {
		if r.Failure != "" {
			failures = append(failures, fmt.Errorf("%s: %s", r.Source, r.Failure))
		}
	}
	if !slices.ContainsFunc(fetched, func(r *fetchResult) bool { return r.Reading != nil && len(r.Reading.Offers) > 0 }) {
		return nil, errors.Join(append(failures, errors.New("there is no snapshot, and no catalogue could be read"))...)
	}
	for _, failure := range failures {
		p.Log.Warn("a catalogue could not be read, so prices and end dates may be missing", "cause", failure)
	}
	s, _ = p.view(bench.Team).build(c.date, endpointsOf(fetched), nil)
	return s, nil
}
