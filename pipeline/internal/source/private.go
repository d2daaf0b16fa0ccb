package source

import (
	"cmp"
	"context"
	"strings"

	"benchwatch/internal/address"
	"benchwatch/pipeline/internal/fetch"
)

// privateGetter asks an address that the operator gave, which may hold a token. Adapters build
// their requests on its alias, and only here does the real address take the alias's place.
type privateGetter struct {
	next fetch.Getter
	url  string
}

// private makes a fetcher that was built on the alias of url ask url.
func private(url string, f fetcher) fetcher {
	return func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) {
		return f(ctx, privateGetter{get, url})
	}
}

func (g privateGetter) Get(ctx context.Context, r fetch.Request) (fetch.Payload, error) {
	if added, ok := strings.CutPrefix(r.URL, address.Alias(g.url)); ok {
		r.Alias = cmp.Or(r.Alias, r.URL)
		r.URL = extend(g.url, added)
		r.Private = true
	}
	return g.next.Get(ctx, r)
}

// extend adds a path and a query, as in "/models?page=2", to an address that may have its own.
func extend(url, added string) string {
	url, _, _ = strings.Cut(url, "#")
	url, query, _ := strings.Cut(url, "?")
	path, addedQuery, _ := strings.Cut(added, "?")
	if path != "" {
		url = strings.TrimSuffix(url, "/") + path
	}
	query = strings.Trim(query+"&"+addedQuery, "&")
	return strings.TrimSuffix(url+"?"+query, "?")
}
