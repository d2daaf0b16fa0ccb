package source

import (
	"context"
	"time"

	"benchwatch/pipeline/internal/fetch"
)

// retrying is the adapter of a site that now and then answers 404, or with a page that lacks its data,
// and is well a moment later.
func retrying(adapter func(*sourceSpec) []Endpoint) func(*sourceSpec) []Endpoint {
	return func(s *sourceSpec) []Endpoint {
		endpoints := adapter(s)
		for i, e := range endpoints {
			endpoints[i].Fetch = func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) {
				return e.Fetch(ctx, checkingGetter{get, recovering(e.Parse)})
			}
		}
		return endpoints
	}
}

// checkingGetter has an answer fetched again if it does not parse.
type checkingGetter struct {
	next  fetch.Getter
	parse parser
}

func (g checkingGetter) Get(ctx context.Context, r fetch.Request) (fetch.Payload, error) {
	r.Usable = func(p fetch.Payload) bool {
		_, err := g.parse([]fetch.Payload{p})
		return err == nil
	}
	return g.next.Get(ctx, r)
}

// within gives up on a fetch, with all its attempts, after a time.
func within(limit time.Duration, f fetcher) fetcher {
	return func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		return f(ctx, get)
	}
}
