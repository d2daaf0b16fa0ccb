package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source"
)

// SnapshotOrCatalogues gives the team's newest snapshot. Before the first run it reads the catalogues
// instead, and stores nothing: that snapshot has offers and end dates, and no scores.
func (p *Pipeline) SnapshotOrCatalogues(ctx context.Context) (*bench.Snapshot, error) {
	s, err := p.Snapshot(ctx, "", bench.Team)
	if !errors.Is(err, ErrNoSnapshot) {
		return s, err
	}
	p = p.narrowedTo(bench.ModelsDev, bench.LiteLLM, bench.OpenRouter, bench.Deprecations)
	c := collector{Pipeline: p, get: fetch.NewClient(nil), now: p.Now().UTC().Truncate(time.Second)}
	c.date = p.config.Today(c.now)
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

// narrowedTo is a pipeline that reads only some sources.
func (p *Pipeline) narrowedTo(ids ...string) *Pipeline {
	v := *p.view(bench.Team)
	v.catalogue = &source.Catalogue{}
	for _, src := range p.sources() {
		if slices.Contains(ids, src.ID) {
			v.catalogue.Sources = append(v.catalogue.Sources, src)
		}
	}
	return &Pipeline{Store: p.Store, Now: p.Now, Progress: p.Progress, Log: p.Log, OnPanic: p.OnPanic, config: p.config, views: []*view{&v}}
}
