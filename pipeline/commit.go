package pipeline

import (
	"context"

	"benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/store"
)

// Planner is called in a run's transaction, to put its news in the outbox.
type Planner func(context.Context, *store.Tx) error

// commit stores a snapshot, its news and the outbox rows in one transaction.
func (p *Pipeline) commit(ctx context.Context, st *state, fetched []*fetchResult, plan Planner) error {
	team := st.team().digest
	day := &storedDay{Inputs: &store.Inputs{Date: team.Date, Polled: team.Alert, Method: p.method, Endpoints: endpointsOf(fetched)}}
	var digests []*bench.Digest
	var standings [][]bench.Point
	worthADigest := st.daily == nil || st.daily.Date != day.Date // a date that runs again needs news
	for _, vs := range st.views {
		if err := p.addMovement(ctx, vs.today, vs.view); err != nil {
			return err
		}
		day.built[vs.scope] = vs.today
		digest.AddExcerpts(vs.today, vs.digest.Events)
		digests = append(digests, &vs.digest)
		standings = append(standings, points(vs.today))
		worthADigest = worthADigest || len(vs.digest.Events)+len(vs.digest.Recap) > 0
	}
	err := p.Store.Write(ctx, func(tx *store.Tx) error {
		if err := putDay(ctx, tx, day.Inputs, fetched, bench.Scoped(standings...)); err != nil {
			return err
		}
		if err := st.save(ctx, tx); err != nil {
			return err
		}
		if !worthADigest {
			return nil
		}
		if err := tx.PutDigest(ctx, bench.Scoped(digests...)); err != nil {
			return err
		}
		if plan == nil {
			return nil
		}
		return plan(ctx, tx)
	})
	if err == nil {
		p.remember(day)
	}
	return err
}

func putDay(ctx context.Context, tx *store.Tx, in *store.Inputs, fetched []*fetchResult, standings bench.ByScope[[]bench.Point]) error {
	for _, f := range fetched {
		for _, blob := range f.unstored {
			if err := tx.PutBlob(ctx, blob); err != nil {
				return err
			}
		}
	}
	if err := tx.PutSnapshot(ctx, in); err != nil {
		return err
	}
	if in.Polled { // trends have one point a day
		return nil
	}
	return tx.PutPoints(ctx, in.Date, in.Method, standings)
}
