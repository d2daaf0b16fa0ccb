package site

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"path"
	"slices"
	"strings"

	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

const maxFilterValues = 50

var feedFilters = []string{"kind", "lab", "category", "model"}

func queriedFeed(ctx context.Context, r *request) (*response, error) {
	return r.feed(ctx, r.query)
}

func newModelsFeed(ctx context.Context, r *request) (*response, error) {
	return r.feed(ctx, url.Values{"kind": {string(bench.NewModel)}})
}

func filteredFeed(ctx context.Context, r *request) (*response, error) {
	if !slices.Contains(feedFilters, r.arg(0)) {
		return nil, notFound("Feeds are filtered by %s.", strings.Join(feedFilters, ", "))
	}
	return r.feed(ctx, url.Values{r.arg(0): {strings.TrimSuffix(r.arg(1), path.Ext(r.arg(1)))}})
}

func (r *request) feed(ctx context.Context, query url.Values) (*response, error) {
	i := slices.IndexFunc(feed.Formats, func(f feed.Format) bool { return path.Ext(r.path) == "."+f.Ext })
	if i < 0 {
		return nil, notFound("The address of a feed ends in .rss, .atom or .json.")
	}
	filter, about, err := r.filter(query)
	if err != nil {
		return nil, err
	}
	f := feed.Feed{Title: feed.Title, BaseURL: r.baseURL(), Path: r.address(), Words: r.words}
	if len(about) > 0 {
		f.Title, f.Filter = f.Title+": "+strings.Join(about, ", "), &filter
	}
	body, updated, err := f.Render(ctx, r.news, feed.Formats[i])
	return &response{body: body, mediaType: feed.Formats[i].MediaType + "; charset=utf-8", modified: updated}, err
}

// baseURL is where the site is, by configuration alone: a Host header is the visitor's to choose.
// A server that listens on loopback can be nowhere else, unless base_url names a proxy.
func (e *siteCache) baseURL() string {
	cfg := e.opts.Config
	host, port, _ := net.SplitHostPort(cfg.Listen)
	if cfg.BaseURL == "" && !e.static && port != "0" && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		return "http://" + cfg.Listen
	}
	return cfg.BaseURL
}

// filter reads the parameters in feedFilters, and says in words what they choose. A lab or model
// need not be known: a feed must outlive its model's last listing, and may come before its first.
func (e *siteCache) filter(query url.Values) (f bench.Filter, about []string, err error) {
	for _, name := range feedFilters {
		values := strings.FieldsFunc(strings.ToLower(strings.Join(query[name], ",")), func(r rune) bool { return r == ',' })
		if len(values) > maxFilterValues {
			return f, nil, badQuery("Give at most %d values for %s.", maxFilterValues, name)
		}
		values = each(values, strings.TrimSpace)
		slices.Sort(values)
		for _, value := range slices.Compact(values) {
			title, err := e.narrow(&f, name, value)
			if err != nil {
				return f, nil, err
			}
			about = append(about, title)
		}
	}
	return f, about, nil
}

// narrow adds one value to a filter, and names it.
func (e *siteCache) narrow(f *bench.Filter, name, value string) (string, error) {
	switch name {
	case "kind":
		f.Kinds = append(f.Kinds, bench.Kind(value))
		return feed.KindName(bench.Kind(value)), oneOf(name, value, bench.Kinds)
	case "category":
		f.Categories = append(f.Categories, bench.Category(value))
		return message.Heading(value), oneOf(name, value, bench.Categories)
	case "lab":
		lab := names.LabOf(value)
		f.Labs = append(f.Labs, lab.ID)
		return lab.Name, nil
	}
	f.Models = append(f.Models, value)
	if e.snapshot != nil && e.snapshot.Model(value) != nil {
		return e.snapshot.Model(value).Name, nil
	}
	return value, nil
}

func oneOf[T ~string](name, value string, choices []T) error {
	if slices.Contains(choices, T(value)) {
		return nil
	}
	return badQuery("There is no %s %s. Choose from: %s.", name, quote(value), strings.Join(each(choices, func(c T) string { return string(c) }), ", "))
}

func feedsPage(_ context.Context, r *request) (*response, error) {
	return r.page("feeds", "Feeds and data", struct{ Kinds, Categories, Labs []tab }{
		each(bench.Kinds, func(k bench.Kind) tab { return tab{Name: feed.KindName(k), Path: "/feeds/kind/" + string(k)} }),
		each(bench.Categories, func(c bench.Category) tab { return tab{Name: message.Heading(c), Path: "/feeds/category/" + string(c)} }),
		each(rankedLabs(r.snapshot), func(l bench.Lab) tab { return tab{Name: l.Name, Path: "/feeds/lab/" + url.PathEscape(l.ID)} }),
	})
}

// rankedLabs is the labs that have a model on the leaderboard, by name.
func rankedLabs(s *bench.Snapshot) []bench.Lab {
	if s == nil {
		return nil
	}
	var labs []bench.Lab
	for _, c := range s.ByCalibrated {
		if lab := c.Model.Lab; lab.ID != "" && len(lab.ID) <= longestID && !slices.Contains(labs, lab) {
			labs = append(labs, lab)
		}
	}
	slices.SortFunc(labs, func(a, b bench.Lab) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return labs
}
