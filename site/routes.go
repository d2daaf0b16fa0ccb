package site

import (
	"context"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
)

type renderer func(context.Context, *request) (*response, error)

// route ties the paths that match a pattern of path.Match to what renders them.
type route struct {
	pattern string
	render  renderer
	params  []string // the query parameters that it reads; others are ignored
	early   bool     // works before the first snapshot
}

// The files beside a page that hold its table's rows.
const (
	csvFile  = "table.csv"
	jsonFile = "table.json"
)

// routes is the whole site. The first match wins.
var routes = slices.Concat(
	listed(rankingPage, nil, "/", "/all/", "/rankings/*/", "/rankings/*/all/"),
	listed(categoryPage, nil, "/categories/*/", "/categories/*/all/", "/categories/*/roll-up/", "/categories/*/roll-up/all/"),
	listed(boardPage, nil, "/boards/*/", "/boards/*/all/"),
	listed(mediaPage, nil, "/media/", "/media/*/"),
	listed(modelsPage, nil, "/models/"),
	listed(costPage, usageParams, "/cost/", "/cost/batch/", "/cost/on/*/"),
	listed(sellersCostPage, usageParams, "/cost/of/*/"),
	listed(retiringPage, nil, "/retiring/", "/retiring/*/"),
	[]route{
		{pattern: "/retiring/" + calendarFile, render: retiringCalendar, params: viewParams},
		{pattern: "/retiring/*/" + calendarFile, render: retiringCalendar, params: viewParams},
		{pattern: "/boards/", render: boardsPage},
		{pattern: "/models/*/", render: modelPage},
		{pattern: "/compare/", render: comparePage, params: []string{"model"}},
		{pattern: "/compare/*/", render: comparePage},
		{pattern: "/compare/*/*/", render: comparePage},
		{pattern: "/digests/", render: archivePage},
		{pattern: "/digests/month/*/", render: archivePage},
		{pattern: "/digests/*/", render: digestPage},
		{pattern: "/sources/", render: sourcesPage},
		{pattern: "/method/", render: methodPage, early: true},
		{pattern: "/feeds/", render: subscribePage, params: append([]string{"format"}, feedFilters...), early: true},

		{pattern: "/charts/frontier/*/*/", render: frontierPage},
		{pattern: "/charts/frontier/*/*.svg", render: frontierImage},
		{pattern: "/charts/frontier/*/*.png", render: frontierImage},
		{pattern: "/charts/efforts/*.png", render: effortsImage},
		{pattern: "/charts/trend/*.svg", render: trendImage},
		{pattern: "/charts/media/*.svg", render: mediaImage},
		{pattern: "/static/*", render: staticFile, early: true},
		{pattern: "/names.json", render: namesFile},
		{pattern: "/payloads/*", render: payloadFile},

		{pattern: "/feed.*", render: queriedFeed, params: feedFilters, early: true},
		{pattern: "/feeds/new-models.*", render: newModelsFeed, params: feedFilters, early: true},
		{pattern: "/feeds/*/*", render: filteredFeed, params: feedFilters, early: true},
		{pattern: "/feeds/lab/*/new-models.*", render: labLaunchesFeed, params: feedFilters, early: true},

		{pattern: "/api/leaderboard.json", render: leaderboardAPI, params: leaderboardParams},
		{pattern: "/api/leaderboard.csv", render: leaderboardAPI, params: leaderboardParams},
		{pattern: "/api/models/*.json", render: modelAPI},
		{pattern: "/api/costs.json", render: costsAPI, params: []string{"model", "in", "out"}},
		{pattern: "/api/events.json", render: eventsAPI, params: append([]string{"since", "until", "limit"}, feedFilters...), early: true},
		{pattern: "/api/export.json", render: exportAPI},
	},
)

// listed routes the pages that show a table, each with its downloads.
func listed(render renderer, params []string, pages ...string) (all []route) {
	for _, page := range pages {
		for _, file := range []string{"", csvFile, jsonFile} {
			all = append(all, route{pattern: page + file, render: render, params: slices.Concat(viewParams, params)})
		}
	}
	return all
}

// request is one path to render from one siteCache.
type request struct {
	*siteCache
	route
	path  string // escaped
	query url.Values

	unlinked []string // paths that an export must write, though the page has no link to them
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

func (sc *siteCache) route(address string, query url.Values) (*request, error) {
	rt, ok := findRoute(address)
	if !ok {
		return nil, notFound("There is nothing at this address.")
	}
	if sc.snapshot == nil && !rt.early {
		return nil, noSnapshot
	}
	r := &request{siteCache: sc, route: rt, path: address, query: url.Values{}}
	for _, name := range rt.params {
		// A form sends its empty fields too.
		if values := only(each(query[name], strings.TrimSpace), func(v string) bool { return v != "" }); len(values) > 0 {
			r.query[name] = values
		}
	}
	return r, nil
}

// address is the path with the parameters that matter, in a fixed order.
func (r *request) address() string { return withQuery(r.path, r.query) }

func withQuery(path string, query url.Values) string {
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// queryWithout is a copy of the query, less some parameters.
func (r *request) queryWithout(names ...string) url.Values {
	query := maps.Clone(r.query)
	for _, name := range names {
		query.Del(name)
	}
	return query
}

// pagePath is the path of the page, also in a request for a file beside it.
func (r *request) pagePath() string { return r.path[:strings.LastIndex(r.path, "/")+1] }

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
func (r *request) allEfforts() bool { return strings.Contains(r.pattern, "/all/") }
