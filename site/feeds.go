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
	return r.feed(ctx, nil)
}

func newModelsFeed(ctx context.Context, r *request) (*response, error) {
	return r.feed(ctx, url.Values{"kind": {string(bench.NewModel)}})
}

func labLaunchesFeed(ctx context.Context, r *request) (*response, error) {
	return r.feed(ctx, url.Values{"kind": {string(bench.NewModel)}, "lab": {r.arg(0)}})
}

func filteredFeed(ctx context.Context, r *request) (*response, error) {
	if !slices.Contains(feedFilters, r.arg(0)) {
		return nil, notFound("Feeds are filtered by %s.", strings.Join(feedFilters, ", "))
	}
	return r.feed(ctx, url.Values{r.arg(0): {strings.TrimSuffix(r.arg(1), path.Ext(r.arg(1)))}})
}

// feed has the news that passes both the filters that the path stands for and those in the query.
func (r *request) feed(ctx context.Context, ofPath url.Values) (*response, error) {
	i := slices.IndexFunc(feed.Formats, func(f feed.Format) bool { return path.Ext(r.path) == "."+f.Ext })
	if i < 0 {
		return nil, notFound("The address of a feed ends in .rss, .atom or .json.")
	}
	query := r.queryWithout()
	for name, values := range ofPath {
		if query.Has(name) {
			return nil, badQuery("This feed's path already chooses its %s. For several, use /feed%s?%[1]s=ONE,OTHER.", name, path.Ext(r.path))
		}
		query[name] = values
	}
	filter, about, err := r.filter(query)
	if err != nil {
		return nil, err
	}
	if err := r.checkNames(ctx, filter); err != nil {
		return nil, err
	}
	f := feed.Feed{Title: feed.Title, BaseURL: r.baseURL(), Path: r.address(), Words: r.words}
	if f.OtherIDs, err = r.otherIDs(ctx, filter.Models); err != nil {
		return nil, err
	}
	if len(about) > 0 {
		f.Title, f.Filter = f.Title+": "+strings.Join(about, ", "), &filter
	}
	body, updated, err := f.Render(ctx, r.news, feed.Formats[i])
	return &response{body: body, mediaType: feed.Formats[i].MediaType + "; charset=utf-8", modified: updated}, err
}

// otherIDs lists what else some models have been called, so that an alias silences no feed.
func (sc *siteCache) otherIDs(ctx context.Context, ids []string) (others []string, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	news, err := sc.newsIndex(ctx)
	if err != nil {
		return nil, err
	}
	for _, id := range each(ids, sc.idToday) {
		others = append(others, id)
		others = append(others, each(news.ofModel[id], func(item newsItem) string { return item.Model })...)
	}
	slices.Sort(others)
	return slices.Compact(others), nil
}

// checkNames refuses a lab or a model that neither the snapshot nor the news knows: the feed of a
// mistyped name would stay silent for ever. An export keeps up every feed that it has ever written.
func (sc *siteCache) checkNames(ctx context.Context, f bench.Filter) error {
	if sc.static || sc.snapshot == nil || len(f.Labs)+len(f.Models) == 0 {
		return nil
	}
	news, err := sc.newsIndex(ctx)
	if err != nil {
		return err
	}
	for _, lab := range f.Labs {
		hasModel := slices.ContainsFunc(sc.snapshot.Models, func(m *bench.Model) bool { return m.Lab.ID == lab })
		if !hasModel && len(news.ofLab[lab]) == 0 {
			return notFound("No lab has the id %s. The page /feeds/ lists them.", quote(lab))
		}
	}
	for _, id := range f.Models {
		if sc.snapshot.Model(sc.idToday(id)) != nil {
			continue
		}
		if events, err := sc.news.OfModel(ctx, id); err != nil || len(events) == 0 {
			return cmp.Or[error](err, notFound("No model has the id %s. The page /feeds/ takes a name.", quote(id)))
		}
	}
	return nil
}

// baseURL is where the site is, by configuration alone: a Host header is the visitor's to choose.
// A server that listens on loopback can be nowhere else, unless base_url names a proxy.
func (sc *siteCache) baseURL() string {
	cfg := sc.opts.Config
	host, port, _ := net.SplitHostPort(cfg.Listen)
	onLoopback := host == "localhost" || net.ParseIP(host).IsLoopback()
	if cfg.BaseURL == "" && !sc.static && port != "0" && onLoopback {
		return "http://" + cfg.Listen
	}
	return cfg.BaseURL
}

// filter reads the parameters in feedFilters, and says in words what they choose.
func (sc *siteCache) filter(query url.Values) (f bench.Filter, about []string, err error) {
	for _, name := range feedFilters {
		values := each(listOf(query[name]), strings.ToLower)
		if len(values) > maxFilterValues {
			return f, nil, badQuery("Give at most %d values for %s.", maxFilterValues, name)
		}
		slices.Sort(values)
		for _, value := range slices.Compact(values) {
			title, err := sc.narrow(&f, name, value)
			if err != nil {
				return f, nil, err
			}
			about = append(about, title)
		}
	}
	return f, about, nil
}

// narrow adds one value to a filter, and names it.
func (sc *siteCache) narrow(f *bench.Filter, name, value string) (string, error) {
	switch name {
	case "kind":
		f.Kinds = append(f.Kinds, bench.Kind(value))
		return bench.Kind(value).Info().Title, oneOf(name, value, bench.Kinds)
	case "category":
		f.Categories = append(f.Categories, bench.Category(value))
		return message.Heading(value), oneOf(name, value, bench.Categories)
	case "lab":
		lab := names.LabOf(value)
		f.Labs = append(f.Labs, lab.ID)
		return lab.Name, nil
	}
	f.Models = append(f.Models, value)
	if sc.snapshot != nil && sc.snapshot.Model(value) != nil {
		return sc.snapshot.Model(value).Name, nil
	}
	return value, nil
}

func oneOf[T ~string](name, value string, choices []T) error {
	if slices.Contains(choices, T(value)) {
		return nil
	}
	return badQuery("There is no %s %s. Choose from: %s.", name, quote(value), strings.Join(each(choices, func(c T) string { return string(c) }), ", "))
}
