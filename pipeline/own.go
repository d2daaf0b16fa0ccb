package pipeline

import (
	"context"
	"fmt"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
)

// OwnBoards reads the operator's own boards as a run would, and stores nothing.
func (p *Pipeline) OwnBoards(ctx context.Context) ([]*bench.Reading, error) {
	var readings []*bench.Reading
	for _, src := range p.allSources() {
		id, own := strings.CutPrefix(src.ID, bench.OwnPrefix)
		if !own {
			continue
		}
		adapter := src.Endpoints[0]
		payloads, err := adapter.Fetch(ctx, fetch.NewClient(nil))
		var reading *bench.Reading
		if err == nil {
			reading, err = adapter.Parse(payloads)
		}
		if err != nil {
			return nil, fmt.Errorf("own_boards.%s: %w", id, err)
		}
		readings = append(readings, reading)
	}
	return readings, nil
}
