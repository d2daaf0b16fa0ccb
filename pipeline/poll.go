package pipeline

import (
	"context"
	"slices"

	"benchwatch/digest/diff"
	"benchwatch/internal/bench"
)

// Poller looks for launches between daily runs. It stores a poll only when that finds one, and
// keeps the others' answers in memory so that its requests stay conditional.
type Poller struct {
	*Pipeline
	base int64          // the stored snapshot that last builds on
	last []*fetchResult // of the last poll
}

// Poll reads the catalogues, and returns the launches that it has stored and planned.
func (p *Poller) Poll(ctx context.Context, plan Planner) ([]bench.Event, error) {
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
		p.base, p.last = newest.ID, resultsOf(newest.Endpoints)
	}
	c := p.newCollector()
	c.polling, c.date = true, max(c.date, newest.Date)
	fetched, err := c.collect(ctx, p.last)
	if err != nil || c.checkClock() != nil {
		return nil, err
	}
	p.last = fetched
	if !slices.ContainsFunc(fetched, func(r *fetchResult) bool { return r.parsed }) {
		return nil, nil
	}

	launches, err := p.announce(ctx, c, fetched, plan)
	if err != nil {
		p.base = 0 // so that the next poll reads these answers afresh
	}
	return launches, err
}

func (p *Poller) announce(ctx context.Context, c *collector, fetched []*fetchResult, plan Planner) ([]bench.Event, error) {
	st, err := p.loadState(ctx)
	if err != nil {
		return nil, err
	}
	found := false
	for _, vs := range st.views {
		vs.today, vs.ids = vs.build(c.date, endpointsOf(fetched), vs.ids)
		vs.digest = bench.Digest{Date: c.date, Created: c.now, Alert: true}
		launches := diff.Launches(p.diffInput(st, vs), &vs.announced).Events
		vs.digest.Events, err = p.Store.For(vs.scope).Unheard(ctx, launches)
		if err != nil {
			return nil, err
		}
		found = found || len(vs.digest.Events) > 0
	}
	if !found {
		return nil, nil
	}
	err = p.commit(ctx, st, fetched, plan)
	return st.team().digest.Events, err
}
