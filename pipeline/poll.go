package pipeline

import (
	"context"
	"slices"
	"time"

	"benchwatch/digest/diff"
	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/store"
)

// Poller looks for launches between daily runs. It stores a poll only when that finds one, and
// keeps the others' answers in memory so that its requests stay conditional.
type Poller struct {
	*Pipeline
	base int64          // the stored snapshot that last builds on
	last []*fetchResult // of the last poll
}

// Poll reads the catalogues, and returns the launches that it has stored and planned.
func (p *Poller) Poll(ctx context.Context, plan func(context.Context, *store.Tx) error) ([]bench.Event, error) {
	unlock, err := p.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	newest, err := p.loadNewest(ctx)
	if err != nil || newest == nil {
		return nil, err
	}
	if p.base != newest.ID {
		p.base, p.last = newest.ID, harvestsOf(newest.Endpoints)
	}
	client := fetch.NewClient(nil)
	c := collector{Pipeline: p.Pipeline, get: client, now: p.Now().UTC().Truncate(time.Second), polling: true}
	c.date = max(p.config.Today(c.now), newest.Date)
	harvests, err := c.collect(ctx, p.last)
	if err != nil || c.clockWrong(client.Clock()) {
		return nil, err
	}
	if p.last = harvests; !slices.ContainsFunc(harvests, func(h *fetchResult) bool { return h.parsed }) {
		return nil, nil
	}

	launches, err := p.announce(ctx, c, harvests, plan)
	if err != nil {
		p.base = 0 // so that the next poll reads these answers afresh
	}
	return launches, err
}

func (p *Poller) announce(ctx context.Context, c collector, harvests []*fetchResult, plan func(context.Context, *store.Tx) error) ([]bench.Event, error) {
	st, err := p.loadState(ctx)
	if err != nil {
		return nil, err
	}
	var now *bench.Snapshot
	now, st.ledger = p.build(c.date, partsOf(harvests), st.ledger)
	d := bench.Digest{Date: c.date, Created: c.now, Alert: true}
	d.Events, err = p.Store.Unheard(ctx, diff.Launches(diff.Input{Today: now, Before: st.daily.snapshot, News: p.config.News, Words: p.words}, &st.memory))
	if err != nil || len(d.Events) == 0 {
		return nil, err
	}
	if err := p.addMovement(ctx, now); err != nil {
		return nil, err
	}
	return d.Events, p.commit(ctx, st, now, harvests, &d, plan)
}
