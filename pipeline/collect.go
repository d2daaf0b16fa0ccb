package pipeline

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source"
	"benchwatch/store"
)

const (
	concurrentFetches = 8
	fetchDeadline     = 10 * time.Minute // for all sources together
	maxCause          = 200              // characters of an error that reach a digest
)

// fetchResult is a part after a run, with whatever of it is not stored yet.
type fetchResult struct {
	bench.Endpoint
	answered bool // its source gave a payload in this run
	parsed   bool // and that was new
	reading  store.Packed
	payloads map[string]store.Packed
}

// collector reads the sources once.
type collector struct {
	*Pipeline
	get     fetch.Getter
	date    bench.Day
	now     time.Time
	all     bool // whatever their cadence
	polling bool // only the catalogues are read, and a failure is left to the daily run
}

// collect brings the last parts up to date. Only the end of ctx is an error: a source that fails
// keeps its values and says why.
func (c collector) collect(ctx context.Context, last []*fetchResult) ([]*fetchResult, error) {
	fetching, cancel := context.WithTimeout(ctx, fetchDeadline)
	defer cancel()
	var all []*fetchResult
	var jobs []func()
	parsers := make(chan struct{}, runtime.GOMAXPROCS(0)) // more at once would only cost memory
	for _, src := range c.catalogue.Sources {
		for _, part := range src.Endpoints {
			h := &fetchResult{Endpoint: bench.Endpoint{Source: src.ID, ID: part.ID}}
			if i := slices.IndexFunc(last, func(h *fetchResult) bool { return h.Source == src.ID && h.ID == part.ID }); i >= 0 {
				h = &fetchResult{Endpoint: last[i].Endpoint, reading: last[i].reading, payloads: last[i].payloads}
			}
			if src.Off != "" && !c.polling {
				continue
			}
			all = append(all, h)
			parser := fingerprint(source.Revision, part.Settings, c.config.Sources[src.ID].URL)
			if src.Off == "" && c.due(src, part, h, parser) {
				jobs = append(jobs, func() { c.read(fetching, part, h, parser, parsers) })
			}
		}
	}

	var group errgroup.Group
	group.SetLimit(concurrentFetches)
	var mu sync.Mutex
	done := 0
	for _, job := range jobs {
		group.Go(func() error {
			job()
			mu.Lock()
			defer mu.Unlock()
			done++
			c.Progress("Reading sources", done, len(jobs))
			return ctx.Err()
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(all, func(h *fetchResult) bool { return h.Reading == nil && h.Failure == "" }), err
}

func (c collector) due(src source.Source, part source.Endpoint, h *fetchResult, parser string) bool {
	switch {
	case c.polling:
		return part.Catalogue && src.Cadence == bench.Daily && h.Reading != nil
	case c.all || h.Reading == nil || h.Failure != "" || len(h.Held) > 0 || h.Parser != parser:
		return true
	case src.Cadence == bench.Weekly:
		return c.date.Sub(bench.DayOf(h.LastSuccess)) >= 7
	}
	return src.Cadence != bench.Frozen
}

func (c collector) read(ctx context.Context, part source.Endpoint, h *fetchResult, parser string, parsers chan struct{}) {
	payloads, err := part.Fetch(ctx, conditional{c.get, c.Store, h})
	if err == nil {
		h.answered = true
		parsers <- struct{}{}
		err = c.parse(part, h, parser, payloads)
		<-parsers
	}
	switch {
	case err == nil:
		h.Failure, h.LastSuccess = "", c.now
	case !errors.Is(err, fetch.ErrNotRecorded) && !c.polling:
		h.Failure = message.Clip(message.Clean(err.Error()), maxCause)
	}
}

// parse reads payloads that have changed. It leaves h alone if it fails, so that the validators
// of a bad answer are never kept.
func (c collector) parse(part source.Endpoint, h *fetchResult, parser string, payloads []fetch.Payload) error {
	fetches := make([]bench.Fetch, len(payloads))
	origins := make([]bench.Origin, len(payloads))
	for i, p := range payloads {
		fetches[i] = bench.Fetch{Key: p.URL, Payload: store.Hash(p.Body), ETag: p.ETag, LastModified: p.LastModified}
		origins[i] = bench.Origin{Source: h.Source, URL: p.URL, Payload: fetches[i].Payload, Fetched: c.now}
	}
	same := slices.EqualFunc(fetches, h.Fetches, func(a, b bench.Fetch) bool { return a.Payload == b.Payload })
	if same && h.Parser == parser && len(h.Held) == 0 {
		h.Fetches = fetches
		return nil
	}
	reading, err := part.Parse(payloads)
	if err != nil {
		return err
	}
	next := c.accept(h.Endpoint, reading, origins, c.date)
	if c.polling && len(next.Held) > 0 {
		return errors.New("whether a list has shrunk is for the daily runs to judge")
	}
	packed, err := store.PackReading(next.Reading)
	if err != nil {
		return err
	}
	unstored := map[string]store.Packed{}
	for i, f := range fetches {
		known := slices.ContainsFunc(h.Fetches, func(old bench.Fetch) bool { return old.Payload == f.Payload })
		if !known || h.payloads[f.Payload] != nil {
			unstored[f.Payload] = store.PackPayload(payloads[i].Body)
		}
	}
	next.Fetches, next.Parser = fetches, parser
	h.Endpoint, h.parsed, h.reading, h.payloads = next, true, packed, unstored
	return nil
}

// conditional asks only for what has changed since the stored answers.
type conditional struct {
	next  fetch.Getter
	store *store.Store
	last  *fetchResult
}

func (c conditional) Get(ctx context.Context, r fetch.Request) (fetch.Payload, error) {
	key := r.Key()
	if i := slices.IndexFunc(c.last.Fetches, func(f bench.Fetch) bool { return f.Key == key }); i >= 0 {
		last := c.last.Fetches[i]
		r.Last = &fetch.Cached{
			ETag: last.ETag, LastModified: last.LastModified,
			Body: func() ([]byte, error) {
				if unstored := c.last.payloads[last.Payload]; unstored != nil {
					return unstored.Unpack()
				}
				return c.store.Payload(ctx, last.Payload)
			},
		}
	}
	return c.next.Get(ctx, r)
}

// save stores what is new in the harvests, and returns their parts.
func save(ctx context.Context, tx *store.Tx, harvests []*fetchResult) (parts []bench.Endpoint, err error) {
	for _, h := range harvests {
		for hash, payload := range h.payloads {
			if err := tx.PutPayload(ctx, hash, payload); err != nil {
				return nil, err
			}
		}
		if h.reading != nil {
			if h.ReadingID, err = tx.PutReading(ctx, h.reading); err != nil {
				return nil, err
			}
		}
	}
	return partsOf(harvests), nil
}

func partsOf(harvests []*fetchResult) []bench.Endpoint {
	parts := make([]bench.Endpoint, len(harvests))
	for i, h := range harvests {
		parts[i] = h.Endpoint
	}
	return parts
}

func harvestsOf(parts []bench.Endpoint) []*fetchResult {
	harvests := make([]*fetchResult, len(parts))
	for i, part := range parts {
		harvests[i] = &fetchResult{Endpoint: part}
	}
	return harvests
}
