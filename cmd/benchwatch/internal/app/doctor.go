package app

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// Doctor checks the database, the sources as last read, tokens and channels. With send it also
// posts a test message to every channel, and resumes the paused ones that take it.
func (a *App) Doctor(ctx context.Context, send bool) ([]notify.Check, error) {
	checks := []notify.Check{{Name: "config", OK: true, Detail: cmp.Or(a.Origin.File, "the default") + " is valid; `serve` runs " + a.Config.Daily().String()}}
	err := a.Store.Verify(ctx)
	if err == nil {
		err = a.refresh(ctx, bench.Team)
	}
	if err != nil {
		return append(checks, notify.Check{Name: "database", Detail: err.Error()}), nil //nolint:nilerr // it is the finding
	}
	checks = append(checks, notify.Check{Name: "database", OK: true, Detail: "whole, in " + a.Store.Dir()})
	checks = append(checks, a.checkSources()...)
	setup, err := a.Store.Setup(ctx)
	if err != nil {
		return nil, err
	}
	if err := a.checkKeys(setup); err != nil {
		checks = append(checks, notify.Check{Name: "config", Detail: err.Error()})
	}

	webhooks, doubts, err := a.webhookChannels(ctx)
	if err != nil {
		return nil, err
	}
	if err := a.outbox.Register(ctx, webhooks); err != nil {
		return nil, err
	}
	for _, doubt := range append(doubts, a.unusedPrices(ctx)...) {
		checks = append(checks, notify.Check{Name: "config", Detail: doubt})
	}
	subscribers, err := a.Store.Subscribers(ctx)
	if err != nil {
		return nil, err
	}
	channels := map[bench.Platform][]string{}
	var tests []notify.Check
	for _, s := range subscribers {
		if !a.reaches(s.Address) {
			continue
		}
		channels[s.Platform] = append(channels[s.Platform], s.ID)
		if send {
			tests = append(tests, a.sendTest(ctx, s.Address))
		}
	}
	checks = slices.Concat(checks, a.checkPlatforms(ctx, channels), tests)
	health, err := a.checkHealth(ctx)
	return append(checks, health...), err
}

// checkHealth judges as /healthz does, but with names and fixes.
func (a *App) checkHealth(ctx context.Context) ([]notify.Check, error) {
	head, err := a.Store.Head(ctx)
	if err != nil {
		return nil, err
	}
	report, err := a.checkDelivery(ctx, false)
	if err != nil {
		return nil, err
	}
	var checks []notify.Check
	if p := a.checkLastRun(head.Day); p.status == unwell {
		checks = append(checks, p.check())
	}
	for _, p := range report.problems {
		checks = append(checks, p.check())
	}
	if len(report.problems) > 0 {
		return checks, nil
	}
	summary := fmt.Sprintf("%d, and no delivery is failing; --send posts a test message", report.destinations)
	if report.destinations == 0 {
		summary = "none yet: set SLACK_WEBHOOK_URL or DISCORD_WEBHOOK_URL, or type /bench subscribe in a channel"
	}
	return append(checks, notify.Check{Name: "channels", OK: true, Detail: summary}), nil
}

// unusedPrices finds negotiated prices whose label means no model that any source has.
func (a *App) unusedPrices(ctx context.Context) (doubts []string) {
	s, labels := a.current[bench.Team].Load(), slices.Sorted(maps.Keys(a.Config.Prices))
	resolution, _ := a.Pipeline.Resolve(ctx, labels) // the database has just been read
	for i, match := range resolution.Matches {
		if s == nil || s.Model(match.Model) != nil {
			continue
		}
		byID := func(id string) names.Found { return names.Found{Model: s.Model(id)} }
		if price.NewFinder(s, byID).Find(bench.OfferKey{ID: labels[i]}).Model == nil {
			doubts = append(doubts, fmt.Sprintf("prices: no source has a model called %q: check the spelling", labels[i]))
		}
	}
	return doubts
}

func (a *App) checkSources() []notify.Check {
	s := a.snapshot(bench.Team)
	var checks []notify.Check
	on := a.Pipeline.Sources()
	for _, info := range on {
		if src := s.Source(info.ID); src != nil && src.State == bench.StateStale {
			checks = append(checks, notify.Check{
				Name: "source " + info.ID, Detail: "stale: " + src.Cause,
				Fix: fmt.Sprintf("each run tries again; check its key or file, set sources.%s.url if it has moved, or upgrade benchwatch", info.ID),
			})
		}
	}
	summary := fmt.Sprintf("%d on, %d stale at the run of %s", len(on), len(checks), s.Date)
	if s.Date == "" {
		summary = fmt.Sprintf("%d on, none read yet: `benchwatch run --dry-run` tries them all", len(on))
	}
	checks = append(checks, notify.Check{Name: "sources", OK: true, Detail: summary})
	for _, info := range on {
		if info.Restriction != "" {
			checks = append(checks, notify.Check{Name: "terms of " + info.Name, OK: true, Detail: info.Restriction})
		}
	}
	return checks
}

func (a *App) checkPlatforms(ctx context.Context, channels map[bench.Platform][]string) (checks []notify.Check) {
	type checker interface {
		Check(ctx context.Context, channels []string) []notify.Check
	}
	checkers := map[bench.Platform]checker{}
	for name, p := range a.platforms {
		checkers[name] = p
	}
	for name, sender := range a.outbox.Senders {
		if c, ok := sender.(checker); ok {
			checkers[name] = c
		}
	}
	for _, name := range slices.Sorted(maps.Keys(checkers)) {
		checks = append(checks, checkers[name].Check(ctx, channels[name])...)
	}
	return checks
}

// sendTest posts to a channel, and resumes it if it takes the message.
func (a *App) sendTest(ctx context.Context, to bench.Address) notify.Check {
	test := notify.Envelope{
		ID: notify.NewID(), Channel: to.ID, FirstTry: a.Now(),
		Message: message.Say("This is a test from benchwatch doctor. News for this channel will arrive here."),
	}
	if err := a.outbox.Senders[to.Platform].Send(ctx, test); err != nil {
		return notify.Check{Name: to.String(), Detail: "the test message failed: " + err.Error()}
	}
	err := a.Store.UpdateChannel(ctx, to, func(c *bench.Channel) error {
		c.Paused = ""
		return nil
	})
	if err != nil {
		return notify.Check{Name: to.String(), Detail: "the test message was posted, but that could not be recorded: " + err.Error()}
	}
	return notify.Check{Name: to.String(), OK: true, Detail: "the test message was posted"}
}
