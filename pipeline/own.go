package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source"
)

// OwnBoards builds the snapshot of a run in which only the operator's own boards are read anew, and
// stores nothing. Without a Store that is a first run. The error names each board that cannot be read;
// the snapshot has the others.
func (p *Pipeline) OwnBoards(ctx context.Context) (*bench.Snapshot, error) {
	team, today := p.view(bench.Team), p.config.Today(p.Now())
	stored, ids, err := p.storedInputs(ctx)
	if err != nil {
		return &bench.Snapshot{}, err
	}
	var endpoints []bench.Endpoint
	var faults []error
	for _, src := range p.allSources() {
		last := slices.DeleteFunc(slices.Clone(stored), func(e bench.Endpoint) bool { return e.Source != src.ID })
		if !src.Own {
			endpoints = append(endpoints, last...)
			continue
		}
		adapter := src.Endpoints[0]
		reading, err := readOnce(ctx, adapter)
		if err != nil {
			faults = append(faults, fmt.Errorf("own_boards.%s: %w", strings.TrimPrefix(src.ID, bench.OwnPrefix), err))
			continue
		}
		old := bench.Endpoint{Source: src.ID, ID: adapter.ID}
		if len(last) > 0 {
			old = last[0]
			old.Failure, old.PlainFailure = "", ""
		}
		next := claim{reading: reading, origins: origins{{Source: src.ID}}, date: today, own: true, comparable: old.Parser == p.parserOf(src, adapter)}
		endpoints = append(endpoints, team.accept(old, next))
	}
	s, _ := team.build(today, endpoints, ids)
	return s, errors.Join(faults...)
}

// storedInputs are what the next run would start from.
func (p *Pipeline) storedInputs(ctx context.Context) ([]bench.Endpoint, names.AssignedIDs, error) {
	if p.Store == nil {
		return nil, nil, nil
	}
	st, err := p.loadState(ctx)
	if err != nil || st.newest == nil {
		return nil, nil, err
	}
	return st.newest.Endpoints, st.team().ids, nil
}

func readOnce(ctx context.Context, adapter source.Endpoint) (*bench.Reading, error) {
	payloads, err := adapter.Fetch(ctx, fetch.NewClient(nil))
	if err != nil {
		return nil, err
	}
	return adapter.Parse(payloads)
}
