package pipeline

import (
	"context"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/store"
)

// Recompute brings every stored day to today's weights, formula, aliases and parsers, newest first,
// and returns how many days that took. Each day is a transaction of its own, so it can be
// interrupted, and a run can come between.
func (p *Pipeline) Recompute(ctx context.Context) (int, error) {
	dates, err := p.Store.Outdated(ctx, p.method)
	if err != nil || len(dates) == 0 {
		return 0, err
	}
	ids, err := p.adoptMethod(ctx)
	if err != nil {
		return 0, err
	}
	defer p.forget() // their movement was measured against the old days
	day := &storedDay{}
	for done, date := range dates {
		day, err = p.loadDay(ctx, date, day.Inputs)
		if err != nil {
			return done, err
		}
		var all [][]bench.Point
		for i, v := range p.views {
			s, _ := v.build(date, day.Endpoints, ids[i])
			all = append(all, points(s))
		}
		if err := p.Store.Write(ctx, func(tx *store.Tx) error { return tx.PutPoints(ctx, date, p.method, bench.Scoped(all...)) }); err != nil {
			return done, err
		}
		p.Progress("Recomputing history", done+1, len(dates))
	}
	return len(dates), nil
}

// adoptMethod moves watches, and what was announced, to today's model ids. It returns each view's ids.
func (p *Pipeline) adoptMethod(ctx context.Context) (ids []names.AssignedIDs, err error) {
	unlock, err := p.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	st, err := p.loadState(ctx)
	if err != nil {
		return nil, err
	}
	for _, vs := range st.views {
		ids = append(ids, vs.ids)
	}
	return ids, p.Store.Write(ctx, func(tx *store.Tx) error { return st.save(ctx, tx) })
}
