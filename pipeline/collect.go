package pipeline

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"benchwatch/internal/bench"
	"benchwatch/internal/guard"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/plausible"
	"benchwatch/pipeline/internal/source"
	"benchwatch/store"
)

const (
	concurrentFetches = 8
	fetchDeadline     = 10 * time.Minute // for all sources together
	pollDeadline      = 2 * time.Minute  // too short to wait out a rate limit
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
	sources []source.Source
	live    *fetch.Client
	get     fetch.Getter // live, or a recording or recorder
	date    bench.Day
	now     time.Time
	all     bool // whatever their cadence
	polling bool // only the catalogues are read, and a failure is left to the daily run
}

// newCollector reads every source from the network, today.
func (p *Pipeline) newCollector() *collector {
	live, now := fetch.NewClient(nil), p.Now().UTC().Truncate(time.Second)
	return &collector{Pipeline: p, sources: p.allSources(), live: live, get: live, date: p.config.Today(now), now: now}
}

// collect brings the last endpoints up to date. A source that fails is no error: it keeps its values
// and says why.
func (c *collector) collect(ctx context.Context, last []*fetchResult) ([]*fetchResult, error) {
	results, jobs := c.plan(last)
	if err := c.readAll(ctx, jobs); err != nil {
		return nil, err
	}
	// Readings are weighed once all are in, since one catalogue can bear out another.
	jobs = slices.DeleteFunc(jobs, func(j *job) bool { return j.reading == nil })
	witnesses := witnessesOf(results, jobs)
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
func (c *collector) readAll(ctx context.Context, jobs []*job) error {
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

// witnessesOf gathers what every catalogue says today, if any has said something new.
func witnessesOf(results []*fetchResult, read []*job) plausible.Witnesses {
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
func (c *collector) plan(last []*fetchResult) (results []*fetchResult, jobs []*job) {
	for _, src := range c.sources {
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
			j.parser = c.parserOf(src, adapter)
			if src.Off == "" && c.due(j, src.Cadence) {
				jobs = append(jobs, j)
			}
		}
	}
	return results, jobs
}

// parserOf identifies the code and the settings that read an endpoint.
func (p *Pipeline) parserOf(src source.Source, adapter source.Endpoint) string {
	return fingerprint(source.Revision, adapter.Settings, p.config.Sources[src.ID].URL)
}

func (c *collector) due(j *job, cadence bench.Cadence) bool {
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
