package site

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"net/url"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"

	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/guard"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/names"
	"benchwatch/internal/verdict"
)

const maxCacheBytes = 32 << 20

// siteCache is the site for one snapshot and the news so far, with what has been rendered of it.
type siteCache struct {
	*Site
	snapshot *bench.Snapshot // nil before the first run
	newest   int64           // the Seq of the newest digest
	static   bool            // being written to files, so without queries or payloads

	news       *feed.News
	finder     func() *names.Finder
	byLabel    func() map[string]*bench.Model
	payloads   func() map[string]bool
	overall    func() leaderboard.Table
	categories func() map[bench.Category]leaderboard.Table
	judge      func() *verdict.Judge
	answers    func() []answer
	frontier   func() (*chart.Chart, error) // of the front page

	indexing sync.Mutex
	indexed  *newsIndex

	responses *otter.Cache[string, *response]
}

func newSiteCache(s *Site, snapshot *bench.Snapshot) *siteCache {
	sc := &siteCache{Site: s, snapshot: snapshot, news: &feed.News{Store: s.opts.Store, Withdrawn: s.opts.Withdrawn}}
	sc.responses = otter.Must(&otter.Options[string, *response]{
		MaximumWeight: maxCacheBytes,
		Weigher:       func(key string, res *response) uint32 { return uint32(min(len(key)+cap(res.body), math.MaxUint32)) },
	})
	sc.finder = sync.OnceValue(func() *names.Finder { return names.NewFinder(snapshot) })
	sc.byLabel = sync.OnceValue(func() map[string]*bench.Model { return modelsByLabel(snapshot) })
	sc.payloads = sync.OnceValue(func() map[string]bool { return sharedPayloads(snapshot) })
	sc.overall = sync.OnceValue(func() leaderboard.Table { return leaderboard.Overall(snapshot, leaderboard.Default) })
	sc.categories = sync.OnceValue(func() map[bench.Category]leaderboard.Table {
		tables := map[bench.Category]leaderboard.Table{}
		for _, c := range bench.Categories {
			tables[c] = leaderboard.Rank(snapshot, leaderboard.Query{By: leaderboard.CalibratedIn(c)})
		}
		return tables
	})
	sc.judge = sync.OnceValue(func() *verdict.Judge { return verdict.NewJudge(snapshot) })
	sc.answers = sync.OnceValue(sc.findAnswers)
	sc.frontier = sync.OnceValues(func() (*chart.Chart, error) {
		return chart.Frontier(snapshot, leaderboard.TaskCost, leaderboard.OfRanking(leaderboard.Default), chart.Default)
	})
	return sc
}

// response is one rendered page or file.
type response struct {
	body      []byte
	mediaType string
	status    int    // zero for success
	download  string // a file name, for what a browser must save and never show
	modified  time.Time
	etag      string
	links     []string // the paths that an export must write as well
}

// cached renders a path once, however many ask for it at the same time.
func (sc *siteCache) cached(ctx context.Context, address string, query url.Values) (*response, error) {
	r, err := sc.route(address, query)
	if err != nil {
		return nil, err
	}
	key := r.address()
	if res, ok := sc.responses.GetIfPresent(key); ok {
		return res, nil
	}
	// A place is taken before joining another's render, so that a visitor who leaves also leaves the queue.
	if err := sc.renders.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer sc.renders.Release(1)
	render := func(ctx context.Context, _ string) (*response, error) {
		res, err := r.run(ctx)
		if err == nil {
			// Weak, because the same tag stands for the compressed form.
			res.etag = fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(res.body))
		}
		return res, err
	}
	return sc.responses.Get(context.WithoutCancel(ctx), key, otter.LoaderFunc[string, *response](render)) // others may be waiting for it
}

// run renders a request. A panic becomes an error, so the visitor gets a 500 and the server goes on.
func (r *request) run(ctx context.Context) (res *response, err error) {
	err = guard.Do(r.opts.Log, r.opts.OnPanic, "a page", func() error {
		res, err = r.render(ctx, r)
		return err
	})
	return res, err
}
