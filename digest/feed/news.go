package feed

import (
	"context"
	"fmt"
	"iter"
	"sync"

	"benchwatch/internal/bench"
	"benchwatch/store"
)

const (
	firstRead = maxDigests + 2
	// LookBack is the most digests that News reads, so no feed slows with the years.
	LookBack = 16 * firstRead
)

// News reads stored digests only as far back as it is asked to, and keeps them for the next feed.
// It is safe for concurrent use. Make a new one once another digest has been stored.
type News struct {
	Store        *store.Store
	Since, Until bench.Day // optional

	mu      sync.Mutex
	limit   int
	digests []bench.Digest
}

// Digests yields up to LookBack digests, newest first. Callers must not change them.
func (n *News) Digests(ctx context.Context) iter.Seq2[bench.Digest, error] {
	return func(yield func(bench.Digest, error) bool) {
		var last int64
		for limit := firstRead; limit <= LookBack; limit *= 4 {
			digests, err := n.newest(ctx, limit)
			if err != nil {
				yield(bench.Digest{}, fmt.Errorf("read the digests: %w", err))
				return
			}
			for _, d := range digests {
				if last != 0 && d.Seq >= last {
					continue // an earlier, shorter read gave it
				}
				last = d.Seq
				if !yield(d, nil) {
					return
				}
			}
			if len(digests) < limit {
				return
			}
		}
	}
}

func (n *News) newest(ctx context.Context, limit int) ([]bench.Digest, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if limit > n.limit {
		digests, err := n.Store.Digests(ctx, store.DigestQuery{Since: n.Since, Until: n.Until, Limit: limit})
		if err != nil {
			return nil, err
		}
		n.limit, n.digests = limit, digests
	}
	return n.digests, nil
}
