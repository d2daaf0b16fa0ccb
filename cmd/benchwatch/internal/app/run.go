package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"benchwatch/digest"
	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/pipeline"
)

// Run takes the day's snapshot, shows its digest, writes the feeds and delivers all that is pending.
func (a *App) Run(ctx context.Context, o pipeline.Options, show func(message.Message)) error {
	if o.DryRun {
		result, err := a.Pipeline.Run(ctx, o)
		if err == nil {
			show(a.compose(result.Digest))
		}
		return err
	}
	if err := a.adopt(ctx, toRead|toDeliver); err != nil {
		return err
	}
	d, err := a.take(ctx, o)
	if d != nil {
		show(a.compose(*d))
	}
	// Older news may be waiting even if this run has failed.
	err = joinDistinct(err, a.deliver(ctx))
	if d == nil {
		return err
	}
	_, recomputeErr := a.Pipeline.Recompute(ctx)
	if err = joinDistinct(err, recomputeErr); err != nil {
		return fmt.Errorf("the snapshot of %s is stored, but %w", d.Date, err)
	}
	return nil
}

// deliver sends all that is pending, and fails if any destination is then not getting its news.
func (a *App) deliver(ctx context.Context) error {
	flushErr := a.outbox.Flush(ctx)
	report, err := a.checkDelivery(ctx, false)
	failures := []error{joinDistinct(flushErr, err)}
	for _, p := range report.problems {
		toldByFlush := flushErr != nil && !p.lacksSetting
		if p.status == unwell && !toldByFlush {
			failures = append(failures, fmt.Errorf("%s: %s: %s", p.name, p.detail, p.fix))
		}
	}
	return errors.Join(failures...)
}

// Recompute brings history to the config, and returns how many days that took.
func (a *App) Recompute(ctx context.Context) (days int, err error) {
	if err := a.adopt(ctx, 0); err != nil {
		return 0, err
	}
	return a.Pipeline.Recompute(ctx)
}

// joinDistinct says a cause once: a locked or full database fails every step alike.
func joinDistinct(first, second error) error {
	if fmt.Sprint(first) == fmt.Sprint(second) {
		return first
	}
	return errors.Join(first, second)
}

// take stores a run with its news planned, and writes the feeds. The digest is nil if nothing was stored.
func (a *App) take(ctx context.Context, o pipeline.Options) (*bench.Digest, error) {
	if err := a.registerWebhooks(ctx); err != nil {
		return nil, err
	}
	o.Plan = a.outbox.Plan
	var result *pipeline.Result
	err := a.guard("the run", func() (err error) {
		result, err = a.Pipeline.Run(ctx, o)
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, s := range result.Snapshot.Sources {
		if s.State == bench.StateStale {
			a.Log.Warn("a source is stale", "source", s.ID, "cause", s.Cause)
		}
		if len(s.Problems) > 0 {
			a.Log.Info("some of a source could not be read", "source", s.ID, "problems", len(s.Problems), "first", s.Problems[0])
		}
	}
	return &result.Digest, a.Publish(ctx)
}

// Publish writes the feeds in the data folder.
func (a *App) Publish(ctx context.Context) error {
	news := &feed.News{Store: a.Store.For(bench.Public), Withdrawn: a.Pipeline.Withdrawn()}
	if err := feed.WriteFiles(ctx, news, a.Store.Dir(), a.Config.BaseURL, a.Pipeline.Words); err != nil {
		return fmt.Errorf("write the feeds: %w", err)
	}
	return nil
}

func (a *App) compose(d bench.Digest) message.Message {
	return digest.Compose(d, digest.Options{BaseURL: a.Config.BaseURL, Words: a.Pipeline.Words})
}

// Replay runs each date of a recording that is not yet past, between from and to where given, and
// tells no channel. It returns how many it ran.
func (a *App) Replay(ctx context.Context, recording string, from, to bench.Day, show func(message.Message)) (ran int, err error) {
	days, err := pipeline.Days(recording)
	if err != nil {
		return 0, err
	}
	head, err := a.Store.Head(ctx)
	if err != nil {
		return 0, err
	}
	if _, err := a.Recompute(ctx); err != nil {
		return 0, err
	}
	var unread error
	for _, day := range days {
		if day <= head.Day || day < from || day > cmp.Or(to, day) {
			continue
		}
		result, err := a.Pipeline.Run(ctx, pipeline.Options{Replay: recording, Date: day, History: true})
		if errors.Is(err, pipeline.ErrNothingRead) { // a recording may begin with sources that are off
			unread = err
			continue
		} else if err != nil {
			return ran, err
		}
		ran++
		show(a.compose(result.Digest))
	}
	if ran == 0 {
		return 0, unread
	}
	a.Pipeline.WarmCache(ctx)
	return ran, a.Publish(ctx)
}
