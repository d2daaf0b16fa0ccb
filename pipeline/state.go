package pipeline

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"benchwatch/digest/diff"
	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/store"
)

// Keys in the store's state table.
const (
	ledgerKey = "ledger"
	memoryKey = "memory"
	methodKey = "method" // under which the memory and the channels name their models
)

// state is what a run starts from, brought over to today's method.
type state struct {
	newest, daily *loaded // nil before the first run
	ledger        names.AssignedIDs
	memory        diff.Announced
	watched       map[string][]bench.Workload
	method        string
	rename        func(id string) string // set if the method has changed
}

func (p *Pipeline) loadState(ctx context.Context) (st *state, err error) {
	st = &state{method: p.method}
	if st.ledger, err = p.ledger(ctx); err != nil {
		return nil, err
	}
	if st.newest, err = p.loadNewest(ctx); err != nil || st.newest == nil {
		return st, err
	}
	if st.daily = st.newest; st.newest.Polled {
		head, err := p.Store.Head(ctx)
		if err != nil {
			return nil, err
		}
		if st.daily, err = p.loadDay(ctx, head.Day, st.newest.Inputs); err != nil {
			return nil, err
		}
	}
	var was string
	if err := cmp.Or(p.Store.State(ctx, memoryKey, &st.memory), p.Store.State(ctx, methodKey, &was)); err != nil {
		return nil, err
	}
	if st.watched, err = p.Store.Watched(ctx); err != nil {
		return nil, err
	}
	if was != p.method {
		st.rename = st.memory.Rebase(st.daily.snapshot, func(label string) string {
			return p.names.ResolveLabels([]string{label}, st.ledger).Matches[0].Model
		})
		renamed := map[string][]bench.Workload{}
		for _, id := range slices.Sorted(maps.Keys(st.watched)) {
			to := st.rename(id)
			for _, size := range st.watched[id] {
				if !slices.Contains(renamed[to], size) { // two watched models may have become one
					renamed[to] = append(renamed[to], size)
				}
			}
		}
		st.watched = renamed
	}
	return st, nil
}

func (st *state) save(ctx context.Context, tx *store.Tx) error {
	err := cmp.Or(tx.PutState(ctx, ledgerKey, st.ledger), tx.PutState(ctx, memoryKey, st.memory), tx.PutState(ctx, methodKey, st.method))
	if err != nil || st.rename == nil {
		return err
	}
	subscribers, err := tx.Subscribers(ctx)
	for _, s := range subscribers {
		if err == nil && renameModels(&s.Channel, st.rename) {
			err = tx.UpdateSubscriber(ctx, s.Address, func(stored *store.Subscriber) error {
				stored.Channel = s.Channel
				return nil
			})
		}
	}
	return err
}

// renameModels moves a channel's watches and filters to the models' new ids.
func renameModels(c *bench.Channel, rename func(string) string) (changed bool) {
	move := func(id *string) {
		to := rename(*id)
		changed, *id = changed || to != *id, to
	}
	var watches []bench.Watch
	for _, w := range c.Watches {
		move(&w.Model)
		if i := slices.IndexFunc(watches, func(other bench.Watch) bool { return other.Model == w.Model }); i < 0 {
			watches = append(watches, w)
		} else if watches[i].PerDay == 0 {
			watches[i] = w
		}
	}
	c.Watches = watches
	for _, s := range c.Subscriptions() {
		for i := range s.Models {
			move(&s.Models[i])
		}
	}
	return changed
}

// Resolve says what labels mean, giving models the ids that the store knows them by.
func (p *Pipeline) Resolve(ctx context.Context, labels []string) (names.Resolution, error) {
	ledger, err := p.ledger(ctx)
	if err != nil {
		return names.Resolution{}, err
	}
	return p.names.ResolveLabels(labels, ledger), nil
}
