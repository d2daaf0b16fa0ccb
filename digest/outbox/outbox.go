// Package outbox gets news to channels. Each channel has its own durable rows, so a dead one delays
// no other. With a bot token a message arrives exactly once; by webhook, at least once.
package outbox

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/guard"
	"benchwatch/internal/message"
	"benchwatch/store"
	"benchwatch/templates"
)

const (
	lookEvery = time.Second // for messages that are due
	planEvery = 20 * time.Second
)

// Outbox plans and delivers. Several processes may share its store: each sends what it has a
// sender for, and only one at a time sends to a platform.
type Outbox struct {
	Store    *store.Store
	Senders  map[bench.Platform]notify.Sender
	Webhooks map[bench.Address]config.Secret                          // those in this process's config
	Scope    func(platform bench.Platform, server string) bench.Scope // of a channel's news
	BaseURL  string
	Words    *templates.News
	// Newest, if set, gives a weekly digest the newest snapshot and its chart. Either may be nil.
	Newest  func(context.Context, bench.Scope) (*bench.Snapshot, *message.Image, error)
	Ranking bench.Ranking // of its standings
	Log     *slog.Logger
	Now     func() time.Time
	Sleep   func(context.Context, time.Duration) bool // on the same clock, as clock.Sleep does
	OnPanic func()                                    // if set, is called when a panic has been caught and logged
}

// Serves reports whether this process plans a channel's news. A webhook that only another process's
// config has is left to that one.
func (o *Outbox) Serves(a bench.Address) bool { return !a.Platform.IsWebhook() || o.Webhooks[a] != "" }

// Register stores what the webhooks in config ask for. A new one starts from now, and a new address
// resumes a paused one.
func (o *Outbox) Register(ctx context.Context, channels []bench.Channel) error {
	if len(channels) == 0 {
		return nil
	}
	return o.Store.Write(ctx, func(tx *store.Tx) error {
		for _, c := range channels {
			mark := Mark(o.Webhooks[c.Address])
			err := tx.UpdateSubscriber(ctx, c.Address, func(s *store.Subscriber) error {
				if c.Digest != nil {
					c.Digest.Since = o.Now()
					if s.Digest != nil {
						c.Digest.Since = s.Digest.Since
					}
				}
				if s.Mark == mark {
					c.Paused = s.Paused
				}
				s.Channel, s.Mark = c, mark
				return nil
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Mark tells a webhook's address from another. It is too short to find the address from.
func Mark(url config.Secret) string {
	sum := sha256.Sum256([]byte(url))
	return fmt.Sprintf("%x", sum[:4])
}

// Flush plans and sends all that is due, for a process that then ends. Its error says what has not gone out.
func (o *Outbox) Flush(ctx context.Context) error {
	start := o.Now()
	if err := o.plan(ctx); err != nil {
		return err
	}
	var workers errgroup.Group
	for platform := range o.Senders {
		w := &platformWorker{Outbox: o, platform: platform, flush: true}
		workers.Go(func() error { return o.guard(ctx, w.drain) })
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	return o.undelivered(ctx, start)
}

// Serve plans and sends until ctx ends. It also finds what another process has stored.
func (o *Outbox) Serve(ctx context.Context) {
	var workers sync.WaitGroup
	for platform := range o.Senders {
		w := &platformWorker{Outbox: o, platform: platform}
		workers.Go(func() { o.every(ctx, lookEvery, w.drain) })
	}
	o.every(ctx, planEvery, o.plan)
	workers.Wait()
}

func (o *Outbox) plan(ctx context.Context) error {
	return o.Store.Write(ctx, func(tx *store.Tx) error { return o.Plan(ctx, tx) })
}

func (o *Outbox) every(ctx context.Context, period time.Duration, step func(context.Context) error) {
	for wait := time.Duration(0); o.Sleep(ctx, wait); {
		wait = period
		if err := o.guard(ctx, step); err != nil && ctx.Err() == nil {
			o.Log.Error("the outbox failed, and will try again", "error", err)
			wait = planEvery
		}
	}
}

// guard turns a panic in step into an error.
func (o *Outbox) guard(ctx context.Context, step func(context.Context) error) error {
	return guard.Do(o.Log, o.OnPanic, "delivery", func() error { return step(ctx) })
}
