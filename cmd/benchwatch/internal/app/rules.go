package app

import (
	"context"
	"fmt"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/stack"
)

// webhookRules turns the names in a webhook's rules into ids, and says which are not known.
func (a *App) webhookRules(ctx context.Context, w *config.Webhook) (rules bench.Rules, doubts []string, err error) {
	typed := stack.TypedRules{Only: w.Rules.Only, Sellers: w.Rules.Sellers, Never: w.Rules.Never, Needs: w.Rules.Needs}
	if len(typed.Only)+len(typed.Sellers)+len(typed.Never)+len(typed.Needs) == 0 {
		return rules, nil, nil
	}
	if err := a.refresh(ctx, bench.Team); err != nil {
		return rules, nil, err
	}
	s := a.snapshot(bench.Team)
	rules, faults := stack.NewCatalogue(s).FromConfig(typed)
	if s.Date == "" { // before the first run no name is known
		return rules, nil, nil
	}
	for _, fault := range faults {
		doubts = append(doubts, fmt.Sprintf("webhook %s: rules: %v", w.Name, fault))
	}
	return rules, doubts, nil
}

// webhookStacks gives the terminal the webhooks' watches and rules, as config has them now.
func (a *App) webhookStacks(ctx context.Context) ([]bench.Channel, error) {
	channels, _, err := a.webhookChannels(ctx)
	return channels, err
}
