package pipeline

import (
	"context"
	"slices"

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

// public is today's public snapshot, which is built first, or nil for the view that it belongs to.
func (st *state) public(of *viewState) *bench.Snapshot {
	if of == st.views[0] {
		return nil
	}
	return st.views[0].today
}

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
		if st.daily, err = p.loadDay(ctx, head.Day, newest.Inputs); err != nil {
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

func (p *Pipeline) loadViewState(ctx context.Context, v *view, daily *storedDay) (vs *viewState, err error) {
	vs = &viewState{view: v, ids: names.AssignedIDs{}}
	var method string
	for key, into := range map[string]any{idsKey: &vs.ids, announcedKey: &vs.announced, methodKey: &method} {
		if err := p.Store.For(v.scope).State(ctx, key, into); err != nil {
			return nil, err
		}
	}
	if daily == nil {
		return vs, nil
	}
	if vs.before, err = p.snapshotOf(ctx, daily, v); err != nil {
		return nil, err
	}
	if vs.channels, err = p.Store.Channels(ctx); err != nil {
		return nil, err
	}
	if method != v.method {
		vs.adoptMethod()
	}
	return vs, nil
}

// adoptMethod takes the last day, as today's method builds it, for what readers have been told.
func (vs *viewState) adoptMethod() {
	vs.rename = vs.announced.Rebase(vs.before, func(label string) string {
		return vs.names.ResolveLabels([]string{label}, vs.ids).Matches[0].Model
	})
	for i := range vs.channels {
		renameModels(&vs.channels[i], vs.rename)
	}
}

func (st *state) save(ctx context.Context, tx *store.Tx) error {
	if err := tx.ClearState(ctx); err != nil { // the team may have no private inputs any more
		return err
	}
	for _, vs := range st.views {
		for key, value := range map[string]any{idsKey: vs.ids, announcedKey: vs.announced, methodKey: vs.method} {
			if err := tx.For(vs.scope).PutState(ctx, key, value); err != nil {
				return err
			}
		}
	}
	if st.team().rename == nil {
		return nil
	}
	return renameInChannels(ctx, tx, st.team().rename)
}

func renameInChannels(ctx context.Context, tx *store.Tx, rename func(string) string) error {
	subscribers, err := tx.Subscribers(ctx)
	if err != nil {
		return err
	}
	for _, s := range subscribers {
		if !renameModels(&s.Channel, rename) {
			continue
		}
		err := tx.UpdateSubscriber(ctx, s.Address, func(stored *store.Subscriber) error {
			stored.Channel = s.Channel
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// renameModels moves a channel's watches and filters to the models' new ids.
func renameModels(c *bench.Channel, rename func(string) string) (changed bool) {
	move := func(id *string) {
		if to := rename(*id); to != *id {
			*id, changed = to, true
		}
	}
	var watches []bench.Watch
	for _, w := range c.Watches {
		move(&w.Model)
		if i := slices.IndexFunc(watches, w.Same); i < 0 {
			watches = append(watches, w)
		} else if watches[i].PerDay == 0 {
			watches[i] = w
		}
	}
	c.Watches = watches
	for i := range c.Rules.NeverModels {
		move(&c.Rules.NeverModels[i])
	}
	for _, s := range c.Subscriptions() {
		for i := range s.Models {
			move(&s.Models[i])
		}
	}
	return changed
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
