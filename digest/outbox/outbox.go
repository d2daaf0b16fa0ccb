// Package outbox gets news to channels. Each channel has its own durable rows, so a dead one delays
// no other. With a bot token a message arrives exactly once; by webhook, at least once.
package outbox

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/store"
)

// Outbox plans and delivers. Several processes may share its store: each sends what it has a
// sender for, and only one at a time sends to a platform.
type Outbox struct {
	Store    *store.Store
	Senders  map[bench.Platform]notify.Sender
	Webhooks map[bench.Address]config.Secret                          // those in this process's config
	Scope    func(platform bench.Platform, server string) bench.Scope // of a channel's news
	BaseURL  string
	Log      *slog.Logger
	Now      func() time.Time
	// Pace scales every wait of the outbox's own. It is a second in production.
	Pace time.Duration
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
			sum := sha256.Sum256([]byte(o.Webhooks[c.Address]))
			mark := fmt.Sprintf("%x", sum[:4]) // too short to find the address from
			err := tx.UpdateSubscriber(ctx, c.Address, func(s *store.Subscriber) error {
				if c.Digest != nil {
					if c.Digest.Since = o.Now(); s.Digest != nil {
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

// PauseRemoved pauses the stored webhooks that config no longer has, so that their unsent messages do not
// count as a backlog. Register resumes one that comes back.
func (o *Outbox) PauseRemoved(ctx context.Context) error {
	return o.Store.Write(ctx, func(tx *store.Tx) error {
		subscribers, err := tx.Subscribers(ctx)
		for _, s := range subscribers {
			if err == nil && !o.Serves(s.Address) {
				err = tx.UpdateSubscriber(ctx, s.Address, func(s *store.Subscriber) error {
					s.Paused, s.Mark = "it is no longer in the config", ""
					return nil
				})
			}
		}
		return err
	})
}
