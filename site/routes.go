package site

import (
	"context"
	"net/url"
	"path"
	"strings"
)

// route ties the paths that match a pattern of path.Match to what renders them.
type route struct {
	pattern string
	render  func(context.Context, *request) (*response, error)
	params  []string // the query parameters that it reads; others are ignored
	early   bool     // works before the first snapshot
}

// routes is the whole site. The first match wins.
var routes = []route{
	{pattern: "/", render: leaderboardPage},
	{pattern: "/all/", render: leaderboardPage},
	{pattern: "/rankings/*/", render: leaderboardPage},
	{pattern: "/rankings/*/all/", render: leaderboardPage},
	{pattern: "/categories/*/", render: categoryPage},
	{pattern: "/categories/*/all/", render: categoryPage},
	{pattern: "/categories/*/roll-up/", render: categoryPage},
	{pattern: "/categories/*/roll-up/all/", render: categoryPage},
	{pattern: "/boards/", render: boardsPage},
	{pattern: "/boards/*/", render: boardPage},
	{pattern: "/boards/*/all/", render: boardPage},
	{pattern: "/models/", render: modelsPage},
	{pattern: "/models/*/", render: modelPage},
	{pattern: "/media/", render: mediaPage},
	{pattern: "/media/*/", render: mediaPage},
	{pattern: "/digests/", render: archivePage},
	{pattern: "/digests/month/*/", render: archivePage},
	{pattern: "/digests/*/", render: digestPage},
	{pattern: "/sources/", render: sourcesPage},
	{pattern: "/method/", render: methodPage, early: true},
	{pattern: "/feeds/", render: feedsPage, early: true},

	{pattern: "/charts/frontier/*/*.svg", render: frontierImage},
	{pattern: "/charts/trend/*.svg", render: trendImage},
	{pattern: "/charts/media/*.svg", render: mediaImage},
	{pattern: "/static/*", render: staticFile, early: true},
	{pattern: "/payloads/*", render: payloadFile},

	{pattern: "/feed.*", render: queriedFeed, params: feedFilters, early: true},
	{pattern: "/feeds/new-models.*", render: newModelsFeed, early: true},
	{pattern: "/feeds/*/*", render: filteredFeed, early: true},

	{pattern: "/api/leaderboard.json", render: leaderboardAPI, params: []string{"by", "all", "limit"}},
	{pattern: "/api/leaderboard.csv", render: leaderboardCSV, params: []string{"by", "all", "limit"}},
	{pattern: "/api/models/*.json", render: modelAPI},
	{pattern: "/api/costs.json", render: costsAPI, params: []string{"model", "in", "out"}},
	{pattern: "/api/events.json", render: eventsAPI, params: append([]string{"since", "until", "limit"}, feedFilters...), early: true},
	{pattern: "/api/export.json", render: exportAPI},
}

// request is one path to render from one siteCache.
type request struct {
	*siteCache
	route
	path  string // escaped
	query url.Values
}

func findRoute(address string) (route, bool) {
	for _, rt := range routes {
		if ok, _ := path.Match(rt.pattern, address); ok {
			return rt, true
		}
	}
	return route{}, false
}

// redirect is the relative address of the page that this one misspells, or "". A page's address may
// lack its last slash, or name the file that an export keeps it in.
func redirect(address string) string {
	if _, found := findRoute(address); found {
		return ""
	}
	if _, near := findRoute(strings.TrimSuffix(address, "index.html")); near {
		return "./"
	}
	if _, near := findRoute(address + "/"); near && !strings.HasSuffix(address, "/") {
		return "./" + path.Base(address) + "/"
	}
	return ""
}

func (e *siteCache) route(address string, query url.Values) (*request, error) {
	rt, ok := findRoute(address)
	if !ok {
		return nil, notFound("There is nothing at this address.")
	}
	if e.snapshot == nil && !rt.early {
		return nil, noSnapshot
	}
	r := &request{siteCache: e, route: rt, path: address, query: url.Values{}}
	for _, name := range rt.params {
		if query.Has(name) {
			r.query[name] = query[name]
		}
	}
	return r, nil
}

// address is the path with the parameters that matter, in a fixed order.
func (r *request) address() string {
	if len(r.query) == 0 {
		return r.path
	}
	return r.path + "?" + r.query.Encode()
}

// arg is what stands at the pattern's nth "*", or "" where it has fewer.
func (r *request) arg(n int) string {
	segments := strings.Split(r.path, "/")
	for i, part := range strings.Split(r.pattern, "/") {
		before, after, wild := strings.Cut(part, "*")
		if !wild {
			continue
		}
		if n--; n < 0 {
			value, _ := url.PathUnescape(segments[i][len(before) : len(segments[i])-len(after)])
			return value
		}
	}
	return ""
}

// allEfforts reports whether the page lists every effort, not each model's best.
func (r *request) allEfforts() bool { return strings.HasSuffix(r.pattern, "/all/") }
