package pipeline

import (
	"context"
	"errors"

	"benchwatch/digest/diff"
	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/store"
)

// Keys in the store's state table.
const (
	idsKey       = "assigned ids"
	announcedKey = "announced"
	methodKey    = "method" // under which those two, and the channels, name their models
)

// state is what a run starts from, brought over to today's method.
type state struct {
	newest, daily *storedDay // nil before the first run
	views         []*viewState
}

// viewState is one view's part of the state, and what the run makes of it.
type viewState struct {
	*view
	before    *bench.Snapshot // of the last daily run
	ids       names.AssignedIDs
	announced diff.Announced
	channels  []bench.Channel
	rename    func(id string) string // set if the method has changed

	today  *bench.Snapshot
	digest bench.Digest
}

func (st *state) team() *viewState { return st.views[len(st.views)-1] }

func (p *Pipeline) loadState(ctx context.Context) (*state, error) {
	newest, err := p.loadNewest(ctx)
	if err != nil {
		return nil, err
	}
	st := &state{newest: newest, daily: newest}
	if newest != nil && newest.Polled {
		head, err := p.Store.Head(ctx)
		if err != nil {
			return nil, err
		}
		st.daily, err = p.loadDay(ctx, head.Day, newest.Inputs)
		if err != nil {
			return nil, err
		}
	}
	for _, v := range p.views {
		vs, err := p.loadViewState(ctx, v, st.daily)
		if err != nil {
			return nil, err
		}
		st.views = append(st.views, vs)
	}
	return st, nil
}

func (p *Pipeline) loadViewState(ctx context.Context, v *view, daily *storedDay) (*viewState, error) {
	vs := &viewState{view: v, ids: names.AssignedIDs{}}
	stored := p.Store.For(v.scope)
	var method string
	err := errors.Join(stored.State(ctx, idsKey, &vs.ids), stored.State(ctx, announcedKey, &vs.announced), stored.State(ctx, methodKey, &method))
	if err != nil || daily == nil {
		return vs, err
	}
	vs.before, err = p.snapshotOf(ctx, daily, v)
	if err != nil {
		return nil, err
	}
	vs.channels, err = p.Store.Channels(ctx)
	if err != nil {
		return nil, err
	}
	if method != v.method {
		vs.adoptMethod()
	}
	return vs, nil
}

func (st *state) save(ctx context.Context, tx *store.Tx) error {
	if err := tx.ClearState(ctx); err != nil { // the team may have no private inputs any more
		return err
	}
	for _, vs := range st.views {
		scoped := tx.For(vs.scope)
		err := errors.Join(scoped.PutState(ctx, idsKey, vs.ids), scoped.PutState(ctx, announcedKey, vs.announced), scoped.PutState(ctx, methodKey, vs.method))
		if err != nil {
			return err
		}
	}
	if st.team().rename == nil {
		return nil
	}
	return renameInChannels(ctx, tx, st.team().rename)
}

func (p *Pipeline) assignedIDs(ctx context.Context, v *view) (names.AssignedIDs, error) {
	ids := names.AssignedIDs{}
	err := p.Store.For(v.scope).State(ctx, idsKey, &ids)
	return ids, err
}

// Resolve says what labels mean, giving models the ids that the team knows them by.
func (p *Pipeline) Resolve(ctx context.Context, labels []string) (names.Resolution, error) {
	v := p.view(bench.Team)
	ids, err := p.assignedIDs(ctx, v)
	if err != nil {
		return names.Resolution{}, err
	}
	return v.names.ResolveLabels(labels, ids), nil
}
