package pipeline

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/store"
)

// conditional asks only for what has changed since the last answers.
type conditional struct {
	next    fetch.Getter
	store   *store.Store
	log     *slog.Logger
	last    *fetchResult
	onLarge func()
}

func (c conditional) Get(ctx context.Context, r fetch.Request) (fetch.Payload, error) {
	key := r.Key()
	if i := slices.IndexFunc(c.last.Fetches, func(f bench.Fetch) bool { return f.Key == key }); i >= 0 {
		last := c.last.Fetches[i]
		r.Last = &fetch.Cached{
			ETag: last.ETag, LastModified: last.LastModified,
			Body: func() ([]byte, error) {
				if blob, waiting := c.last.unstoredBlob(last.Payload); waiting {
					return c.store.Unpack(ctx, blob)
				}
				return c.store.Payload(ctx, last.Payload)
			},
		}
	}
	r.OnLarge = c.onLarge
	r.OnWait = func(wait time.Duration) {
		c.log.Info("waiting out a source's rate limit", "source", c.last.Source, "wait", wait)
	}
	return c.next.Get(ctx, r)
}
