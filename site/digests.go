package site

import (
	"context"
	"html/template"
	"slices"
	"strings"
	"time"

	"benchwatch/digest"
	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/store"
)

const (
	monthLayout = "2006-01"
	headlines   = 3
	// ownAddress stands for this site while a digest is composed, to tell its links from others.
	ownAddress = "https://site.invalid"
)

// summary is a digest in the archive.
type summary struct {
	bench.Digest
	Top  []bench.Event
	More int
}

// month is a page of the archive.
type month struct {
	Name, Path string
}

func monthOf(d bench.Day) *month {
	return &month{d.Time().Format("January 2006"), "/digests/month/" + d.Time().Format(monthLayout) + "/"}
}

// archivePage lists the month in its path, or else the newest two. The address of a month lasts.
func archivePage(ctx context.Context, r *request) (*response, error) {
	var data struct {
		Digests      []summary
		Month, Older *month
	}
	today := r.snapshot.Date.Time()
	query := store.DigestQuery{Since: bench.DayOf(today.AddDate(0, -1, 1-today.Day()))}
	if r.arg(0) != "" {
		first, err := time.Parse(monthLayout, r.arg(0))
		if err != nil {
			return nil, notFound("%s is not a month: write it as YYYY-MM.", quote(r.arg(0)))
		}
		query = store.DigestQuery{Since: bench.DayOf(first), Until: bench.DayOf(first.AddDate(0, 1, -1))}
		data.Month = monthOf(query.Since)
	}
	digests, err := r.opts.Store.Digests(ctx, query)
	if err != nil {
		return nil, err
	}
	for _, d := range digests {
		if digest.HasNews(d, bench.Filter{}) {
			data.Digests = append(data.Digests, summarise(d))
		}
	}
	older, err := r.opts.Store.Digests(ctx, store.DigestQuery{Until: query.Since.Add(-1), Limit: 1})
	if err != nil {
		return nil, err
	}
	if len(older) > 0 {
		data.Older = monthOf(older[0].Date)
	}
	return r.page("digests", "News", data)
}

func summarise(d bench.Digest) summary {
	news := feed.Stories(d)
	var top []bench.Event
	for _, e := range news { // each about another subject
		if len(top) < headlines && !slices.ContainsFunc(top, func(t bench.Event) bool { return t.Subject == e.Subject }) {
			top = append(top, e)
		}
	}
	return summary{d, top, len(news) - len(top)}
}

func digestPage(ctx context.Context, r *request) (*response, error) {
	var found []bench.Digest
	var err error
	if id := r.arg(0); id != "" {
		found, err = r.opts.Store.Digests(ctx, store.DigestQuery{ID: id})
	}
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, notFound("There is no digest %s. A quiet day has none.", quote(r.arg(0)))
	}
	m := feed.Whole(found[0], ownAddress, r.words)
	body, err := message.HTML(m, r.digestLink)
	if err != nil {
		return nil, err
	}
	return r.page("digest", m.Title, struct {
		bench.Digest
		Body template.HTML
	}{found[0], body})
}

// digestLink makes links to this site local, and drops those to models that have since gone.
func (e *siteCache) digestLink(address string) string {
	local, ours := strings.CutPrefix(address, ownAddress+"/")
	if !ours {
		return message.SafeURL(address)
	}
	if id, ok := strings.CutPrefix(local, "models/"); ok {
		return modelPath(e.snapshot.Model(strings.TrimSuffix(id, "/")))
	}
	return "/" + local
}
