package pipeline

import (
	"context"
	"slices"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
)

// conditional asks only for what has changed since an endpoint's last answers.
type conditional struct {
	*collector
	last *fetchResult
	turn *fetch.Turn
}

func (c conditional) Get(ctx context.Context, r fetch.Request) (fetch.Payload, error) {
	key := r.Key()
	if i := slices.IndexFunc(c.last.Fetches, func(f bench.Fetch) bool { return f.Key == key }); i >= 0 {
		last := c.last.Fetches[i]
		r.Last = &fetch.Cached{
			ETag: last.ETag, LastModified: last.LastModified,
			Body: func() ([]byte, error) {
				if blob, waiting := c.last.unstoredBlob(last.Payload); waiting {
					return c.Store.Unpack(ctx, blob)
				}
				return c.Store.Payload(ctx, last.Payload)
			},
		}
	}
	r.Turn = c.turn
	r.OnWait = func(wait time.Duration) {
		c.Log.Info("waiting out a source's rate limit", "source", c.last.Source, "wait", wait)
	}
	return c.get.Get(ctx, r)
}
