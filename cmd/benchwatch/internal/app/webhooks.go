package app

import (
	"context"
	"fmt"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/names"
	"benchwatch/internal/stack"
)

// registerWebhooks stores what the webhooks in config ask for.
func (a *App) registerWebhooks(ctx context.Context) error {
	channels, doubts, err := a.webhookChannels(ctx)
	if err != nil {
		return err
	}
	for _, doubt := range doubts {
		a.Log.Warn(doubt)
	}
	return a.outbox.Register(ctx, channels)
}

// webhookStacks gives the terminal the webhooks' watches and rules, as config has them now.
func (a *App) webhookStacks(ctx context.Context) ([]bench.Channel, error) {
	channels, _, err := a.webhookChannels(ctx)
	return channels, err
}

// webhookChannels turns the labs, models and rules that the operator typed into ids. It also says what is
// in doubt; that does not stop a run, since a watched model may not be out yet.
func (a *App) webhookChannels(ctx context.Context) (channels []bench.Channel, doubts []string, err error) {
	if slices.ContainsFunc(a.Config.Webhooks, namesAnything) { // else no snapshot need be built
		if err := a.refresh(ctx, bench.Team); err != nil {
			return nil, nil, err
		}
	}
	catalogue := stack.NewCatalogue(a.snapshot(bench.Team))
	for _, w := range a.Config.Webhooks {
		if w.Lacks() != "" {
			continue // checkDelivery tells of it
		}
		c := w.Channel()
		unknown, err := a.resolveNames(ctx, catalogue, w, &c)
		if err != nil {
			return nil, nil, err
		}
		for _, text := range unknown {
			doubts = append(doubts, "webhook "+w.Name+": "+text)
		}
		channels = append(channels, c)
	}
	if catalogue.Snapshot.Date == "" { // before the first run no name is known
		return channels, nil, nil
	}
	return channels, doubts, nil
}

func namesAnything(w config.Webhook) bool {
	r := w.Rules
	return len(w.Watch)+len(w.Labs)+len(r.Only)+len(r.Sellers)+len(r.Never)+len(r.Needs) > 0
}

// resolveNames puts ids in a webhook's channel, and says which names the catalogue does not know.
func (a *App) resolveNames(ctx context.Context, catalogue stack.Catalogue, w config.Webhook, c *bench.Channel) (unknown []string, err error) {
	filter := &c.Subscriptions()[0].Filter
	filter.Labs = nil
	for _, typed := range w.Labs {
		lab := names.LabOf(typed).ID
		filter.Labs = append(filter.Labs, lab)
		if !slices.ContainsFunc(catalogue.Snapshot.Models, func(m *bench.Model) bool { return m.Lab.ID == lab }) {
			unknown = append(unknown, fmt.Sprintf("no model is from a lab called %q: check the spelling", typed))
		}
	}
	for i, watch := range c.Watches {
		found := catalogue.Offers.Find(bench.OfferKey{ID: watch.Model})
		if found.Model == nil { // it gets the id that it will have
			resolution, err := a.Pipeline.Resolve(ctx, []string{watch.Model})
			if err != nil {
				return nil, err
			}
			c.Watches[i].Model = resolution.Matches[0].Model
			unknown = append(unknown, fmt.Sprintf("%q is not one known model: try `benchwatch ask model` with that name", watch.Model))
			continue
		}
		c.Watches[i].Model, c.Watches[i].Offer = found.Model.ID, found.Watch().Offer
		if found.StandIn {
			unknown = append(unknown, fmt.Sprintf("no catalogue has a price for %q, so another is watched: `benchwatch ask cost` with that id says which", watch.Model))
		}
	}
	var faults []error
	c.Rules, faults = catalogue.FromConfig(stack.TypedRules{Only: w.Rules.Only, Sellers: w.Rules.Sellers, Never: w.Rules.Never, Needs: w.Rules.Needs})
	for _, fault := range faults {
		unknown = append(unknown, "rules: "+fault.Error())
	}
	return unknown, nil
}
