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
	"benchwatch/internal/plaintext"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/plausible"
	"benchwatch/pipeline/internal/source"
	"benchwatch/store"
)

const (
	concurrentFetches = 8
	fetchDeadline     = 10 * time.Minute // for all sources together
	pollDeadline      = 2 * time.Minute  // too short to wait out a rate limit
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
	own     bool   // it is a team's own board

	// What it has read, if that needs weighing.
	payloads []store.Blob // packed, as far as they are not stored yet
	fetches  []bench.Fetch
	reading  *bench.Reading
}

// collect brings the last endpoints up to date. A source that fails is no error: it keeps its values
// and says why.
func (c collector) collect(ctx context.Context, last []*fetchResult) ([]*fetchResult, error) {
	results, jobs := c.plan(last)
	if err := c.readAll(ctx, jobs); err != nil {
		return nil, err
	}
	// Readings are weighed once all are in, since one catalogue can bear out another.
	jobs = slices.DeleteFunc(jobs, func(j *job) bool { return j.reading == nil })
	witnesses := hear(results, jobs)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, j := range jobs {
		group.Go(func() error {
			c.note(j, guard.Do(c.Log, c.OnPanic, "reading "+j.Source, func() error { return c.weigh(ctx, j, witnesses) }))
			return ctx.Err()
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(results, func(r *fetchResult) bool { return r.Reading == nil && r.Failure == "" }), err
}

// readAll fetches and parses. A job that is left with a reading has yet to be weighed and noted.
func (c collector) readAll(ctx context.Context, jobs []*job) error {
	deadline := fetchDeadline
	if c.polling {
		deadline = pollDeadline
	}
	fetching, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	parsers := semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))) // more at once would only cost memory
	var group errgroup.Group
	group.SetLimit(concurrentFetches)
	var mu sync.Mutex
	done := 0
	for _, j := range jobs {
		group.Go(func() error {
			err := guard.Do(c.Log, c.OnPanic, "reading "+j.Source, func() error { return c.read(fetching, j, parsers) })
			if j.reading == nil && ctx.Err() == nil {
				c.note(j, err)
			}
			mu.Lock()
			defer mu.Unlock()
			done++
			c.Progress("Reading sources", done, len(jobs))
			return ctx.Err()
		})
	}
	return group.Wait()
}

// hear gathers what every catalogue says today, if any has said something new.
func hear(results []*fetchResult, read []*job) plausible.Witnesses {
	fresh := map[*fetchResult][]bench.Offer{}
	for _, j := range read {
		if len(j.reading.Offers) > 0 {
			fresh[j.fetchResult] = j.reading.Offers
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	witnesses := plausible.Witnesses{}
	for _, r := range results {
		if offers := fresh[r]; offers != nil {
			witnesses.Add(&r.Endpoint, offers)
		} else if r.Reading != nil {
			witnesses.Add(&r.Endpoint, r.Reading.Offers)
		}
	}
	return witnesses
}

// plan starts each endpoint from its last result, and finds those that are due.
func (c collector) plan(last []*fetchResult) (results []*fetchResult, jobs []*job) {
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
			j := &job{fetchResult: r, adapter: adapter, own: src.Own}
			j.parser = fingerprint(source.Revision, adapter.Settings, c.config.Sources[src.ID].URL)
			if src.Off == "" && c.due(j, src.Cadence) {
				jobs = append(jobs, j)
			}
		}
	}
	return results, jobs
}

func (c collector) due(j *job, cadence bench.Cadence) bool {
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

// holdingLarge lets one job at a time keep a large payload, from reading it until it is parsed and packed.
var holdingLarge sync.Mutex

func (c collector) read(ctx context.Context, j *job, parsers *semaphore.Weighted) error {
	release := func() {}
	defer func() { release() }()
	onLarge := sync.OnceFunc(func() {
		holdingLarge.Lock()
		release = holdingLarge.Unlock
	})
	payloads, err := j.adapter.Fetch(ctx, conditional{c.get, c.Store, c.Log, j.fetchResult, onLarge})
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

func (c collector) note(j *job, err error) {
	if err == nil {
		j.Failure, j.PlainFailure, j.LastSuccess = "", "", c.now
		return
	}
	cause := plaintext.Clip(plaintext.Clean(err.Error()), maxCause)
	switch {
	case c.polling:
		c.Log.Warn("a source could not be polled", "source", j.Source, "endpoint", j.ID, "cause", cause)
	case !errors.Is(err, fetch.ErrNotRecorded):
		j.Failure, j.PlainFailure = cause, inPlainWords(err, j.answered)
	}
}

// parse reads payloads that have changed. It leaves the endpoint alone if it fails, so that the
// validators of a bad answer are never kept.
func (c collector) parse(ctx context.Context, j *job, payloads []fetch.Payload) error {
	fetches := make([]bench.Fetch, len(payloads))
	for i, p := range payloads {
		fetches[i] = bench.Fetch{Key: p.URL, Payload: store.Hash(p.Body), ETag: p.ETag, LastModified: p.LastModified}
	}
	same := slices.EqualFunc(fetches, j.Fetches, func(a, b bench.Fetch) bool { return a.Payload == b.Payload })
	counting := len(j.Held) > 0 && !c.polling // each daily run brings a hold nearer to its end
	if same && j.Parser == j.parser && !counting {
		j.Fetches = fetches
		return nil
	}
	reading, err := j.adapter.Parse(payloads)
	if err != nil {
		return err
	}
	packed, err := c.pack(ctx, j, fetches, payloads)
	if err != nil {
		return err
	}
	reading.Revision = source.Revision
	j.payloads, j.fetches, j.reading = packed, fetches, reading
	return nil
}

// weigh takes what can be believed of a job's reading, and readies it for storing.
func (c collector) weigh(ctx context.Context, j *job, witnesses plausible.Witnesses) error {
	origins := make([]bench.Origin, len(j.fetches))
	for i, f := range j.fetches {
		origins[i] = bench.Origin{Source: j.Source, URL: f.Key, Payload: f.Payload, Fetched: c.now}
	}
	next := c.view(bench.Team).accept(j.Endpoint, claim{
		reading: j.reading, origins: origins, date: c.date,
		comparable: j.Parser == j.parser, own: j.own, polling: c.polling, witnesses: witnesses,
	})
	blob, err := c.Store.PackReading(ctx, j.series(), j.reading)
	if err != nil {
		return err
	}
	next.ReadingHash, next.Fetches, next.Parser = blob.Hash, j.fetches, j.parser
	j.Endpoint, j.unstored, j.parsed = next, append([]store.Blob{blob}, j.payloads...), true
	return nil
}

// pack readies those of a job's payloads for storing that are not stored yet.
func (c collector) pack(ctx context.Context, j *job, fetches []bench.Fetch, payloads []fetch.Payload) ([]store.Blob, error) {
	var blobs []store.Blob
	for i, f := range fetches {
		_, waiting := j.unstoredBlob(f.Payload)
		if !waiting && slices.ContainsFunc(j.Fetches, func(old bench.Fetch) bool { return old.Payload == f.Payload }) {
			continue
		}
		blob, err := c.Store.Pack(ctx, fmt.Sprint(j.series(), " payload ", i), payloads[i].Body)
		if err != nil {
			return nil, err
		}
		blobs = append(blobs, blob)
	}
	return blobs, nil
}

// series names the blobs that are likely to resemble the job's.
func (j *job) series() string { return j.Source + " " + j.ID }

func (r *fetchResult) unstoredBlob(hash string) (store.Blob, bool) {
	if i := slices.IndexFunc(r.unstored, func(b store.Blob) bool { return b.Hash == hash }); i >= 0 {
		return r.unstored[i], true
	}
	return store.Blob{}, false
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
