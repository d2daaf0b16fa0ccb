package pipeline

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source"
)

// OwnBoards builds a snapshot of the operator's own boards alone, as a first run would, and stores
// nothing. The error names each board that cannot be read; the snapshot has the others.
func (p *Pipeline) OwnBoards(ctx context.Context) (*bench.Snapshot, error) {
	team, today := p.view(bench.Team), p.config.Today(p.Now())
	var endpoints []bench.Endpoint
	var faults []error
	for _, src := range p.allSources() {
		if !src.Own {
			continue
		}
		adapter := src.Endpoints[0]
		reading, err := readOnce(ctx, adapter)
		if err != nil {
			faults = append(faults, fmt.Errorf("own_boards.%s: %w", strings.TrimPrefix(src.ID, bench.OwnPrefix), err))
			continue
		}
		first := claim{reading: reading, origins: origins{{Source: src.ID}}, date: today, own: true}
		endpoints = append(endpoints, team.accept(bench.Endpoint{Source: src.ID, ID: adapter.ID}, first))
	}
	s, _ := team.build(today, endpoints, nil)
	return s, errors.Join(faults...)
}

func readOnce(ctx context.Context, adapter source.Endpoint) (*bench.Reading, error) {
	payloads, err := adapter.Fetch(ctx, fetch.NewClient(nil))
	if err != nil {
		return nil, err
	}
	return adapter.Parse(payloads)
}
