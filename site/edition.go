package site

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/url"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

const maxCacheBytes = 32 << 20

// edition is the site for one snapshot and the news so far, with what has been rendered of it.
type edition struct {
	*Site
	snapshot *bench.Snapshot // nil before the first run
	newest   int64           // the Seq of the newest digest
	static   bool            // being written to files, so without queries or payloads

	news     *feed.News
	finder   func() *names.Finder
	payloads func() map[string]bool

	cache   cache
	flights singleflight.Group
}

func newEdition(s *Site, snapshot *bench.Snapshot) *edition {
	return &edition{
		Site: s, snapshot: snapshot, cache: cache{limit: maxCacheBytes}, news: &feed.News{Store: s.opts.Store},
		finder:   sync.OnceValue(func() *names.Finder { return names.NewFinder(snapshot) }),
		payloads: sync.OnceValue(func() map[string]bool { return sharedPayloads(snapshot) }),
	}
}

// response is one rendered page or file.
type response struct {
	body      []byte
	mediaType string
	status    int    // zero for success
	download  string // a file name, for what a browser must save and never show
	modified  time.Time
	etag      string
	links     []string // the paths on this site that a page refers to
}

// cached renders a path once, however many ask for it at the same time.
func (e *edition) cached(ctx context.Context, address string, query url.Values) (*response, error) {
	r, err := e.route(address, query)
	if err != nil {
		return nil, err
	}
	key := r.address()
	if res := e.cache.get(key); res != nil {
		return res, nil
	}
	// A place is taken before joining the flight, so that a visitor who leaves also leaves the queue.
	if err := e.renders.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer e.renders.Release(1)
	res, err, _ := e.flights.Do(key, func() (any, error) {
		if res := e.cache.get(key); res != nil {
			return res, nil
		}
		res, err := r.render(context.WithoutCancel(ctx), r) // others may be waiting for it
		if err == nil {
			// Weak, because the same tag stands for the compressed form.
			res.etag = fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(res.body))
			e.cache.put(key, res)
		}
		return res, err
	})
	return res.(*response), err
}

// cache keeps responses up to a total size, and makes room by dropping arbitrary ones.
type cache struct {
	limit int

	mu      sync.Mutex
	size    int
	entries map[string]*response
}

func (c *cache) get(key string) *response {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entries[key]
}

// put adds a response whose key is not in the cache.
func (c *cache) put(key string, res *response) {
	weigh := func(key string, res *response) int { return len(key) + cap(res.body) }
	if weigh(key, res) > c.limit/4 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.size += weigh(key, res)
	for k, old := range c.entries {
		if c.size <= c.limit {
			break
		}
		c.size -= weigh(k, old)
		delete(c.entries, k)
	}
	if c.entries == nil {
		c.entries = map[string]*response{}
	}
	c.entries[key] = res
}
