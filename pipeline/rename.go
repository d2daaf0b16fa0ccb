package pipeline

import (
	"context"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/store"
)

// adoptMethod takes the last day, as today's method builds it, for what readers have been told.
func (vs *viewState) adoptMethod() {
	vs.rename = vs.announced.Rebase(vs.before, func(label string) string {
		return vs.names.ResolveLabels([]string{label}, vs.ids).Matches[0].Model
	})
	for i := range vs.channels {
		renameModels(&vs.channels[i], vs.rename)
	}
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
			*id = to
			changed = true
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
