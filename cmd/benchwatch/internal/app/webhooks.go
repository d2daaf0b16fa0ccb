package app

import (
	"context"
	"fmt"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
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

// webhookChannels turns the labs and models that the operator typed into ids. It also says what is
// in doubt; that does not stop a run, since a watched model may not be out yet.
func (a *App) webhookChannels(ctx context.Context) (channels []bench.Channel, doubts []string, err error) {
	var finder *price.Finder
	for _, w := range a.Config.Webhooks {
		if w.Lacks() != "" {
			continue // checkDelivery tells of it
		}
		if finder == nil && len(w.Watch)+len(w.Labs) > 0 {
			if err := a.refresh(ctx, bench.Team); err != nil {
				return nil, nil, err
			} else if s := a.current[bench.Team].Load(); s != nil {
				finder = price.NewFinder(s, names.NewFinder(s).Find)
			}
		}
		c := w.Channel()
		filter := &c.Subscriptions()[0].Filter
		filter.Labs = nil
		for _, typed := range w.Labs {
			lab := names.LabOf(typed).ID
			filter.Labs = append(filter.Labs, lab)
			if finder != nil && !slices.ContainsFunc(a.current[bench.Team].Load().Models, func(m *bench.Model) bool { return m.Lab.ID == lab }) {
				doubts = append(doubts, fmt.Sprintf("webhook %s: no model is from a lab called %q: check the spelling", w.Name, typed))
			}
		}
		for i, watch := range c.Watches {
			if finder != nil {
				if found := finder.Find(bench.OfferKey{ID: watch.Model}); found.Model != nil {
					c.Watches[i].Model, c.Watches[i].Offer = found.Model.ID, found.Watch().Offer
					if found.StandIn {
						doubts = append(doubts, fmt.Sprintf("webhook %s: no catalogue has a price for %q, so another is watched: `benchwatch ask cost` with that id says which", w.Name, watch.Model))
					}
					continue
				}
				doubts = append(doubts, fmt.Sprintf("webhook %s: %q is not one known model: try `benchwatch ask model` with that name", w.Name, watch.Model))
			}
			resolution, err := a.Pipeline.Resolve(ctx, []string{watch.Model})
			if err != nil {
				return nil, nil, err
			}
			c.Watches[i].Model = resolution.Matches[0].Model
		}
		rules, unknown, err := a.webhookRules(ctx, &w)
		if err != nil {
			return nil, nil, err
		}
		c.Rules, doubts = rules, append(doubts, unknown...)
		channels = append(channels, c)
	}
	return channels, doubts, nil
}
