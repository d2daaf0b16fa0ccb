// Package feed writes the news as RSS, Atom and JSON Feed. Ids and dates come from the stored
// digests alone, so the same data gives the same bytes and no reader shows an item twice.
package feed

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	"github.com/gorilla/feeds"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
	"benchwatch/templates"
)

// Windows run back from the newest item, never from today, so a feed does not empty when its news
// is old. A feed of events ends once it has both enoughEvents and enoughDays.
const (
	maxDigests   = 30
	enoughEvents = 50
	enoughDays   = 28
	maxEvents    = 500
)

// Feed is one stream of news.
type Feed struct {
	Title string
	// Filter makes an item of each event that passes, alerts included. Without one, each daily
	// digest that has news is an item.
	Filter *bench.Filter
	// OtherIDs are ids that the filter's models had or have now. Their news passes too, and the feed keeps its own id.
	OtherIDs []string
	// BaseURL is where the site is. Without it, items link to the pages that the news came from.
	BaseURL string
	// Path is the feed's own address under BaseURL, such as "/feed.rss?kind=price".
	Path  string
	Words *templates.News

	ids ids
}

// Title is the name of the feed of digests.
const Title = "benchwatch"

// WriteFiles replaces feed.rss, feed.atom and feed.json in dir, each atomically.
func WriteFiles(ctx context.Context, news *News, dir, baseURL string, words *templates.News) error {
	f := Feed{Title: Title, BaseURL: baseURL, Words: words}
	out, err := f.build(ctx, news)
	if err != nil {
		return fmt.Errorf("write the feeds: %w", err)
	}
	for _, format := range Formats {
		name := "feed." + format.Ext
		body, err := format.encode(out, f.addresses("/"+name))
		if err == nil {
			err = update(filepath.Join(dir, name), body)
		}
		if err != nil {
			return fmt.Errorf("write %s: %w", name, err)
		}
	}
	return nil
}

// update leaves an unchanged file alone, since a web server makes its ETag from the file's time.
func update(name string, body []byte) error {
	if old, err := os.ReadFile(name); err == nil && bytes.Equal(old, body) {
		return nil
	}
	return renameio.WriteFile(name, body, 0o644, renameio.WithTempDir(filepath.Dir(name)))
}

// Render writes the feed, and says when it last changed.
func (f Feed) Render(ctx context.Context, news *News, format Format) ([]byte, time.Time, error) {
	out, err := f.build(ctx, news)
	if err != nil {
		return nil, time.Time{}, err
	}
	body, err := format.encode(out, f.addresses(f.Path))
	return body, out.Updated, err
}

func (f Feed) build(ctx context.Context, news *News) (*feeds.Feed, error) {
	f.BaseURL = strings.TrimSuffix(f.BaseURL, "/")
	installation, err := news.Store.Installation(ctx)
	if err != nil {
		return nil, err
	}
	f.ids = ids(installation)
	items, err := f.items(ctx, news)
	if err != nil {
		return nil, err
	}
	filter, err := json.Marshal(f.Filter)
	if err != nil {
		return nil, err
	}
	out := &feeds.Feed{
		Id:          f.ids.feed(string(filter)),
		Title:       title(f.Title),
		Description: f.Words.Say("feed.description", templates.Fields{}),
		Updated:     time.Unix(0, 0).UTC(), // Atom needs a date even when there is no news
	}
	var credits []bench.Credit
	for _, it := range items {
		entry, err := f.entry(it)
		if err != nil {
			return nil, err
		}
		out.Add(entry)
		credits = append(credits, it.credits...)
		if entry.Created.After(out.Updated) {
			out.Updated = entry.Created
		}
	}
	out.Copyright = plaintext.Clean(message.Credits(credits).String())
	return out, nil
}

func (f Feed) items(ctx context.Context, news *News) ([]item, error) {
	if len(f.OtherIDs) > 0 {
		f.Filter = new(*f.Filter)
		f.Filter.Models = slices.Concat(f.Filter.Models, f.OtherIDs)
	}
	var items []item
	for d, err := range news.Digests(ctx) {
		if err != nil {
			return nil, err
		}
		if f.Filter == nil {
			items = append(items, f.digestItem(d)...)
			if len(items) == maxDigests {
				break
			}
			continue
		}
		if len(items) >= enoughEvents && items[0].digest.Date.Sub(d.Date) > enoughDays {
			break
		}
		items = append(items, f.eventItems(d)...)
		if len(items) >= maxEvents {
			return items[:maxEvents], nil
		}
	}
	return items, nil
}

func (f Feed) addresses(self string) addresses {
	return addresses{home: f.link("/", ""), self: f.link(self, "")}
}

// link is the address of a path on the site, or otherwise where the site's address is unknown.
func (f Feed) link(path, otherwise string) string {
	if f.BaseURL == "" {
		return otherwise
	}
	return strings.TrimSuffix(f.BaseURL, "/") + path
}
