package feed

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/store"
)

const (
	firstRead = maxDigests + 2
	// LookBack is the most digests that News reads, so no feed slows with the years.
	LookBack = 16 * firstRead
)

// News is the stored news as it may be published. It reads digests only as far back as it is asked
// to, and keeps them for the next feed. It is safe for concurrent use. Make a new one once another
// digest has been stored.
type News struct {
	Store *store.Store
	// Withdrawn are sources whose data must not be published any more. News that quotes one is left out.
	Withdrawn    []bench.SourceInfo
	Since, Until bench.Day // optional

	mu      sync.Mutex
	limit   int
	digests []bench.Digest
	models  []string // with any news; nil until it is needed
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
		digests, err := n.Read(ctx, store.DigestQuery{Since: n.Since, Until: n.Until, Limit: limit})
		if err != nil {
			return nil, err
		}
		n.limit, n.digests = limit, digests
	}
	return n.digests, nil
}

// Read returns the digests that a query chooses, however old, newest first.
func (n *News) Read(ctx context.Context, q store.DigestQuery) ([]bench.Digest, error) {
	digests, err := n.Store.Digests(ctx, q)
	for i := range digests {
		d := &digests[i]
		d.Events, d.Recap = n.publishable(d.Events), n.publishable(d.Recap)
		if d.Welcome != nil && n.quotesWithdrawn(d.Welcome.Credits) {
			d.Welcome.Top, d.Welcome.Credits = nil, nil
		}
	}
	return digests, err
}

// OfModel returns all of a model's events, however old, oldest first.
func (n *News) OfModel(ctx context.Context, model string) ([]bench.Event, error) {
	if known, err := n.knows(ctx, model); !known {
		return nil, err
	}
	events, err := n.Store.EventsOfModel(ctx, model)
	return n.publishable(events), err
}

// knows spares the store a search for each id that a visitor makes up.
func (n *News) knows(ctx context.Context, model string) (bool, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.models == nil {
		ids, err := n.Store.ModelsWithEvents(ctx)
		if err != nil {
			return false, err
		}
		n.models = append([]string{}, ids...)
	}
	return slices.Contains(n.models, model), nil
}

func (n *News) publishable(events []bench.Event) []bench.Event {
	events = slices.DeleteFunc(events, func(e bench.Event) bool { return n.isWithdrawn(e.Source) || n.quotesWithdrawn(e.Credits) })
	for _, e := range events {
		for i, part := range e.Excerpts {
			e.Excerpts[i].Rows = slices.DeleteFunc(part.Rows, func(row bench.ExcerptRow) bool { return n.isWithdrawn(row.Source) })
		}
	}
	return events
}

func (n *News) isWithdrawn(id string) bool {
	return slices.ContainsFunc(n.Withdrawn, func(source bench.SourceInfo) bool { return source.ID == id })
}

func (n *News) quotesWithdrawn(credits []bench.Credit) bool {
	return slices.ContainsFunc(n.Withdrawn, func(source bench.SourceInfo) bool {
		text := message.Credit(&bench.Source{SourceInfo: source}).Text
		return slices.ContainsFunc(credits, func(c bench.Credit) bool { return c.Text == text })
	})
}
