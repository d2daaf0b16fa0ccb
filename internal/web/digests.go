package web

import (
	"context"
	"html/template"
	"slices"
	"strings"

	"benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/web/markup"
	"benchwatch/store"
)

const (
	archiveRows = 50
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

// archivePage lists digests up to a date. A page holds whole days, so none falls between two pages.
func archivePage(ctx context.Context, r *request) (*response, error) {
	query := store.DigestQuery{Limit: archiveRows + 1}
	if until := r.arg(0); until != "" {
		var err error
		if query.Until, err = bench.ParseDay(until); err != nil {
			return nil, notFound("%s is not a date.", quote(until))
		}
	}
	digests, err := r.opts.Store.Digests(ctx, query)
	if err != nil {
		return nil, err
	}
	data := struct {
		Digests      []summary
		Until, Older bench.Day
	}{Until: query.Until}
	if len(digests) > archiveRows {
		data.Older = min(digests[archiveRows].Date, digests[0].Date.Add(-1))
	}
	for _, d := range digests {
		if d.Date > data.Older && digest.HasNews(d, bench.Filter{}) {
			data.Digests = append(data.Digests, summarise(d))
		}
	}
	return r.page("digests", "News", data)
}

func summarise(d bench.Digest) summary {
	news := slices.DeleteFunc(slices.Concat(d.Events, d.Recap), func(e bench.Event) bool { return !digest.Matches(bench.Filter{}, e) })
	slices.SortStableFunc(news, func(a, b bench.Event) int { return b.Weight - a.Weight })
	shown := min(len(news), headlines)
	return summary{d, news[:shown], len(news) - shown}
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
	m := digest.Compose(found[0], digest.Options{BaseURL: ownAddress, Full: true})
	body, err := markup.HTML(m, r.digestLink)
	if err != nil {
		return nil, err
	}
	return r.page("digest", m.Title, struct {
		bench.Digest
		Body template.HTML
	}{found[0], body})
}

// digestLink makes links to this site local, and drops those to models that have since gone.
func (e *edition) digestLink(address string) string {
	local, ours := strings.CutPrefix(address, ownAddress+"/")
	if !ours {
		return message.SafeURL(address)
	}
	if id, ok := strings.CutPrefix(local, "models/"); ok {
		return modelPath(e.snapshot.Model(strings.TrimSuffix(id, "/")))
	}
	return "/" + local
}
