package pipeline

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"benchwatch/internal/bench"
	"benchwatch/internal/guard"
	"benchwatch/internal/message"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source"
	"benchwatch/store"
)

const (
	concurrentFetches = 8
	fetchDeadline     = 10 * time.Minute // for all sources together
	maxCause          = 200              // characters of an error that reach a digest
	daysPerWeek       = 7
)

// fetchResult is an endpoint after a run.
type fetchResult struct {
	bench.Endpoint
	answered bool         // its source gave a payload in this run
	parsed   bool         // and that was new
	unstored []store.Blob // its reading and payloads, as far as they are new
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

// job is one endpoint to read.
type job struct {
	*fetchResult
	adapter source.Endpoint
	parser  string // identifies the code and settings that read it today
}

// collect brings the last endpoints up to date. A source that fails is no error: it keeps its values
// and says why.
func (c collector) collect(ctx context.Context, last []*fetchResult) ([]*fetchResult, error) {
	results, jobs := c.plan(last)
	fetching, cancel := context.WithTimeout(ctx, fetchDeadline)
	defer cancel()
	parsers := semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))) // more at once would only cost memory
	var group errgroup.Group
	group.SetLimit(concurrentFetches)
	var mu sync.Mutex
	done := 0
	for _, j := range jobs {
		group.Go(func() error {
			err := guard.Do(c.Log, c.OnPanic, "reading "+j.Source, func() error { return c.read(fetching, j, parsers) })
			c.note(j, err)
			mu.Lock()
			defer mu.Unlock()
			done++
			c.Progress("Reading sources", done, len(jobs))
			return ctx.Err()
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(results, func(r *fetchResult) bool { return r.Reading == nil && r.Failure == "" }), err
}

// plan starts each endpoint from its last result, and finds those that are due.
func (c collector) plan(last []*fetchResult) (results []*fetchResult, jobs []job) {
	for _, src := range c.sources() {
		if src.Off != "" && !c.polling {
			continue
		}
		for _, adapter := range src.Endpoints {
			r := &fetchResult{Endpoint: bench.Endpoint{Source: src.ID, ID: adapter.ID}}
			if i := slices.IndexFunc(last, func(l *fetchResult) bool { return l.Source == src.ID && l.ID == adapter.ID }); i >= 0 {
				r.Endpoint, r.unstored = last[i].Endpoint, last[i].unstored
			}
			results = append(results, r)
			j := job{r, adapter, fingerprint(source.Revision, adapter.Settings, c.config.Sources[src.ID].URL)}
			if src.Off == "" && c.due(j, src.Cadence) {
				jobs = append(jobs, j)
			}
		}
	}
	return results, jobs
}

func (c collector) due(j job, cadence bench.Cadence) bool {
	switch {
	case c.polling:
		return j.adapter.Catalogue && cadence == bench.Daily && j.Reading != nil
	case c.all || j.Reading == nil || j.Failure != "" || len(j.Held) > 0 || j.Parser != j.parser:
		return true
	case cadence == bench.Weekly:
		return c.date.Sub(bench.DayOf(j.LastSuccess)) >= daysPerWeek
	}
	return cadence != bench.Frozen
}

func (c collector) read(ctx context.Context, j job, parsers *semaphore.Weighted) error {
	payloads, err := j.adapter.Fetch(ctx, conditional{c.get, c.Store, j.fetchResult})
	if err != nil {
		return err
	}
	j.answered = true
	if err := parsers.Acquire(ctx, 1); err != nil {
		return err
	}
	defer parsers.Release(1)
	return c.parse(ctx, j, payloads)
}

func (c collector) note(j job, err error) {
	switch {
	case err == nil:
		j.Failure, j.LastSuccess = "", c.now
	case !errors.Is(err, fetch.ErrNotRecorded) && !c.polling:
		j.Failure = message.Clip(message.Clean(err.Error()), maxCause)
	}
}

// parse reads payloads that have changed. It leaves the endpoint alone if it fails, so that the
// validators of a bad answer are never kept.
func (c collector) parse(ctx context.Context, j job, payloads []fetch.Payload) error {
	fetches := make([]bench.Fetch, len(payloads))
	origins := make([]bench.Origin, len(payloads))
	for i, p := range payloads {
		fetches[i] = bench.Fetch{Key: p.URL, Payload: store.Hash(p.Body), ETag: p.ETag, LastModified: p.LastModified}
		origins[i] = bench.Origin{Source: j.Source, URL: p.URL, Payload: fetches[i].Payload, Fetched: c.now}
	}
	same := slices.EqualFunc(fetches, j.Fetches, func(a, b bench.Fetch) bool { return a.Payload == b.Payload })
	if same && j.Parser == j.parser && len(j.Held) == 0 {
		j.Fetches = fetches
		return nil
	}
	reading, err := j.adapter.Parse(payloads)
	if err != nil {
		return err
	}
	reading.Revision = source.Revision
	next := c.view(bench.Team).accept(j.Endpoint, reading, origins, c.date)
	if c.polling && len(next.Held) > 0 {
		return errors.New("whether a list has shrunk is for the daily runs to judge")
	}
	blobs, err := c.pack(ctx, j, reading, fetches, payloads)
	if err != nil {
		return err
	}
	next.ReadingHash, next.Fetches, next.Parser = blobs[0].Hash, fetches, j.parser
	j.Endpoint, j.unstored, j.parsed = next, blobs, true
	return nil
}

// pack readies a reading for storing, and after it those of its payloads that are not stored yet.
func (c collector) pack(ctx context.Context, j job, reading *bench.Reading, fetches []bench.Fetch, payloads []fetch.Payload) ([]store.Blob, error) {
	series := j.Source + " " + j.ID
	blob, err := c.Store.PackReading(ctx, series, reading)
	if err != nil {
		return nil, err
	}
	blobs := []store.Blob{blob}
	for i, f := range fetches {
		_, waiting := j.unstoredBlob(f.Payload)
		if !waiting && slices.ContainsFunc(j.Fetches, func(old bench.Fetch) bool { return old.Payload == f.Payload }) {
			continue
		}
		if blob, err = c.Store.Pack(ctx, fmt.Sprint(series, " payload ", i), payloads[i].Body); err != nil {
			return nil, err
		}
		blobs = append(blobs, blob)
	}
	return blobs, nil
}

func (r *fetchResult) unstoredBlob(hash string) (store.Blob, bool) {
	if i := slices.IndexFunc(r.unstored, func(b store.Blob) bool { return b.Hash == hash }); i >= 0 {
		return r.unstored[i], true
	}
	return store.Blob{}, false
}

// conditional asks only for what has changed since the last answers.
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
				if blob, waiting := c.last.unstoredBlob(last.Payload); waiting {
					return c.store.Unpack(ctx, blob)
				}
				return c.store.Payload(ctx, last.Payload)
			},
		}
	}
	return c.next.Get(ctx, r)
}

func endpointsOf(results []*fetchResult) []bench.Endpoint {
	endpoints := make([]bench.Endpoint, len(results))
	for i, r := range results {
		endpoints[i] = r.Endpoint
	}
	return endpoints
}

func resultsOf(endpoints []bench.Endpoint) []*fetchResult {
	results := make([]*fetchResult, len(endpoints))
	for i, e := range endpoints {
		results[i] = &fetchResult{Endpoint: e}
	}
	return results
}
