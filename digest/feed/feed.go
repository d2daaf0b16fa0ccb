// Package feed writes the news as RSS, Atom and JSON Feed. Ids and dates come from the stored
// digests alone, so the same data gives the same bytes and no reader shows an item twice.
package feed

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	"github.com/google/uuid"
	"github.com/gorilla/feeds"

	"benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/web/markup"
	"benchwatch/store"
)

// Windows are counts, never ages, so a feed does not empty when its news is old.
const (
	maxDigests = 30
	maxEvents  = 100
	maxTitle   = 200
	// LookBack is how many of the newest digests a feed draws on.
	LookBack = 1000
)

// Feed is one stream of news.
type Feed struct {
	Title string
	// Filter makes an item of each event that passes, alerts included. Without one, each daily
	// digest that has news is an item.
	Filter *bench.Filter
	// BaseURL is where the site is. Without it, items link to the pages that the news came from.
	BaseURL string
	// Path is the feed's own address under BaseURL, such as "/feed.rss?kind=price".
	Path string
}

// Title is the name of the feed of digests.
const Title = "benchwatch"

// WriteFiles replaces feed.rss, feed.atom and feed.json in dir, each atomically.
func WriteFiles(ctx context.Context, st *store.Store, dir, baseURL string) error {
	digests, err := enoughDigests(ctx, st)
	if err != nil {
		return fmt.Errorf("read the digests for the feeds: %w", err)
	}
	for _, format := range Formats {
		name := "feed." + format.Ext
		body, _, err := Feed{Title: Title, BaseURL: baseURL, Path: "/" + name}.Render(digests, format)
		if err == nil {
			err = renameio.WriteFile(filepath.Join(dir, name), body, 0o644)
		}
		if err != nil {
			return fmt.Errorf("write %s: %w", name, err)
		}
	}
	return nil
}

// enoughDigests reads little more than the window needs, so a run does not slow with the years.
func enoughDigests(ctx context.Context, st *store.Store) ([]bench.Digest, error) {
	for limit := 2 * maxDigests; ; limit = min(4*limit, LookBack) {
		digests, err := st.Digests(ctx, store.DigestQuery{Limit: limit})
		if err != nil || len(digests) < limit || limit == LookBack || len(Feed{}.digestItems(digests)) == maxDigests {
			return digests, err
		}
	}
}

// Render writes the feed from digests, which come newest first, and says when it last changed.
func (f Feed) Render(digests []bench.Digest, format Format) ([]byte, time.Time, error) {
	f.BaseURL = strings.TrimSuffix(f.BaseURL, "/")
	items := f.digestItems
	if f.Filter != nil {
		items = f.eventItems
	}
	filter, err := json.Marshal(f.Filter)
	if err != nil {
		return nil, time.Time{}, err
	}
	out := &feeds.Feed{
		Id:          urn("feed", string(filter)),
		Title:       message.Clean(f.Title),
		Description: "What changed on the leaderboards and price lists of language models",
		Updated:     time.Unix(0, 0).UTC(), // Atom needs a date even when there is no news
	}
	var credits []bench.Credit
	for _, it := range items(digests) {
		entry, err := it.entry()
		if err != nil {
			return nil, time.Time{}, err
		}
		out.Add(entry)
		credits = append(credits, it.credits...)
		if entry.Created.After(out.Updated) {
			out.Updated = entry.Created
		}
	}
	out.Copyright = message.Clean(message.Credits(credits).String())
	body, err := format.encode(out, addresses{home: f.link("/", ""), self: f.link(f.Path, "")})
	return []byte(body), out.Updated, err
}

// item is a piece of news, chosen but not yet worded.
type item struct {
	id, title, link string
	digest          bench.Digest
	options         digest.Options
	credits         []bench.Credit
}

func (f Feed) digestItems(digests []bench.Digest) []item {
	var items []item
	for _, d := range digests {
		if d.Alert || !digest.HasNews(d, bench.Filter{}) {
			continue
		}
		it := item{id: urn("digest", d.ID), digest: d, options: digest.Options{BaseURL: f.BaseURL, Full: true}}
		if d.Welcome != nil {
			it.credits = slices.Clone(d.Welcome.Credits)
		}
		var origin string
		for _, e := range slices.Concat(d.Recap, d.Events) {
			if digest.Matches(bench.Filter{}, e) {
				it.credits = append(it.credits, e.Credits...)
				origin = cmp.Or(origin, evidence(e, d.ID))
			}
		}
		it.link = f.link("/digests/"+d.ID+"/", origin)
		if items = append(items, it); len(items) == maxDigests {
			break
		}
	}
	return items
}

func (f Feed) eventItems(digests []bench.Digest) []item {
	var items []item
	for _, d := range digests {
		for _, e := range d.Events { // never Recap, which repeats the alerts
			if !digest.Matches(*f.Filter, e) {
				continue
			}
			page := "/digests/" + d.ID + "/#" + url.PathEscape(e.ID)
			if e.Kind == bench.NewModel {
				page = "/models/" + e.Model + "/"
			}
			items = append(items, item{
				id: urn("event", e.ID), title: Headline(e), link: f.link(page, evidence(e, e.ID)), credits: e.Credits,
				digest:  bench.Digest{ID: d.ID, Date: d.Date, Created: d.Created, Events: []bench.Event{e}},
				options: digest.Options{Filter: *f.Filter, BaseURL: f.BaseURL, Full: true},
			})
			if len(items) == maxEvents {
				return items
			}
		}
	}
	return items
}

// Headline is an event in one short line.
func Headline(e bench.Event) string {
	if e.Subject == "" || e.Brief == "" {
		return message.Clip(e.Text, maxTitle)
	}
	return message.Clip(e.Subject, maxTitle/2) + ": " + e.Brief
}

func (it item) entry() (*feeds.Item, error) {
	m := digest.Compose(it.digest, it.options)
	content, err := markup.HTML(m, message.SafeURL)
	created := it.digest.Created.UTC().Truncate(time.Second)
	return &feeds.Item{
		Id: it.id, IsPermaLink: "false",
		Title:   message.Clip(message.Clean(cmp.Or(it.title, m.Title)), maxTitle),
		Link:    &feeds.Link{Href: it.link},
		Content: string(content),
		Created: created, Updated: created,
	}, err
}

// link is the address of a path on the site, or otherwise where the site's address is unknown.
func (f Feed) link(path, otherwise string) string {
	if f.BaseURL == "" {
		return otherwise
	}
	return f.BaseURL + path
}

// evidence is where to check an event. The fragment keeps links distinct, since some readers take
// two items with one link for the same item.
func evidence(e bench.Event, fragment string) string {
	page, _, _ := strings.Cut(cmp.Or(message.SafeURL(e.Post), message.SafeURL(e.URL)), "#")
	if page == "" {
		return ""
	}
	return page + "#" + url.PathEscape(fragment)
}

// urn makes a permanent id. A tag: URI would need a domain, and ids must outlive base_url.
func urn(kind, id string) string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("benchwatch:"+kind+":"+id)).URN()
}
