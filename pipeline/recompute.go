package pipeline

import (
	"context"

	"benchwatch/store"
)

// Recompute brings every stored day to today's weights, formula and aliases, newest first, and
// returns how many days that took. Each day is a transaction of its own, so it can be interrupted,
// and a run can come between.
func (p *Pipeline) Recompute(ctx context.Context) (int, error) {
	days, err := p.Store.Outdated(ctx, p.method)
	if err != nil || len(days) == 0 {
		return 0, err
	}
	if err := p.adoptMethod(ctx); err != nil {
		return 0, err
	}
	defer p.remember(nil) // its movement was measured against the old days
	ledger, err := p.ledger(ctx)
	if err != nil {
		return 0, err
	}
	var in *store.Inputs
	for i, day := range days {
		if in, err = p.Store.Day(ctx, day, in); err != nil {
			return i, err
		}
		s, _ := p.build(day, in.Endpoints, ledger)
		if err := p.Store.Write(ctx, func(tx *store.Tx) error { return tx.PutPoints(ctx, day, p.method, points(s)) }); err != nil {
			return i, err
		}
		p.Progress("Recomputing history", i+1, len(days))
	}
	return len(days), nil
}

// adoptMethod moves watches, and the memory of what was announced, to today's model ids.
func (p *Pipeline) adoptMethod(ctx context.Context) error {
	unlock, err := p.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	st, err := p.loadState(ctx)
	if err != nil || st.rename == nil {
		return err
	}
	return p.Store.Write(ctx, func(tx *store.Tx) error { return st.save(ctx, tx) })
}
