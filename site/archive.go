package site

import (
	"cmp"
	"context"
	"slices"
	"time"

	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/store"
)

const (
	monthLayout = "2006-01"
	headlines   = 3 // of a digest in the archive, besides its launches
)

// summary is a digest in the archive.
type summary struct {
	bench.Digest
	Launches, Top []newsItem
	More          int
}

// month is a page of the archive.
type month struct {
	Name, Path string
}

func monthOf(d bench.Day) *month {
	return &month{d.Time().Format("January 2006"), "/digests/month/" + d.Time().Format(monthLayout) + "/"}
}

type archiveData struct {
	Digests             []summary
	Checked             int // days
	Month, Older, Newer *month
}

// archivePage lists the month in its path, or else the newest two. The address of a month lasts.
func archivePage(ctx context.Context, r *request) (*response, error) {
	var data archiveData
	today := r.snapshot.Date.Time()
	query := store.DigestQuery{Since: bench.DayOf(today.AddDate(0, -1, 1-today.Day()))}
	p := page{Title: "News", Description: "Launches, price changes, rank moves and end dates, day by day.", Data: &data}
	if r.arg(0) != "" {
		start, err := time.Parse(monthLayout, r.arg(0))
		if err != nil {
			return nil, notFound("%s is not a month: write it as YYYY-MM.", quote(r.arg(0)))
		}
		query = store.DigestQuery{Since: bench.DayOf(start), Until: bench.DayOf(start.AddDate(0, 1, -1))}
		data.Month = monthOf(query.Since)
		p.Title = "News of " + data.Month.Name
	}
	digests, err := r.news.Read(ctx, query)
	if err != nil {
		return nil, err
	}
	data.Digests = each(only(digests, hasStories), summarise)
	data.Checked = len(slices.Compact(each(digests, func(d bench.Digest) bench.Day { return d.Date })))
	for _, d := range digests { // a message to watchers may link to one that has nothing for the public
		r.unlinked = append(r.unlinked, digestPath(d))
	}
	if data.Older, err = r.monthBefore(ctx, query.Since); err != nil {
		return nil, err
	}
	if data.Newer, err = r.monthAfter(ctx, cmp.Or(query.Until, r.snapshot.Date)); err != nil {
		return nil, err
	}
	return r.show("digests", p)
}

// monthBefore is the nearest month with news before a day, or nil.
func (sc *siteCache) monthBefore(ctx context.Context, day bench.Day) (*month, error) {
	seq, err := sc.lastDigestBy(ctx, day.Add(-1))
	if err != nil {
		return nil, err
	}
	return monthOfDigest(sc.digestBeside(ctx, seq+1, sc.opts.Store.DigestBefore))
}

// monthAfter is the nearest month with news after a day, or nil.
func (sc *siteCache) monthAfter(ctx context.Context, day bench.Day) (*month, error) {
	seq, err := sc.lastDigestBy(ctx, day)
	if err != nil {
		return nil, err
	}
	return monthOfDigest(sc.digestBeside(ctx, seq, sc.opts.Store.DigestAfter))
}

// lastDigestBy is the Seq of the newest digest up to a day, or zero.
func (sc *siteCache) lastDigestBy(ctx context.Context, day bench.Day) (int64, error) {
	last, err := sc.news.Read(ctx, store.DigestQuery{Until: day, Limit: 1})
	if len(last) == 0 {
		return 0, err
	}
	return last[0].Seq, err
}

func monthOfDigest(d *bench.Digest, err error) (*month, error) {
	if d == nil {
		return nil, err
	}
	return monthOf(d.Date), err
}

// summarise names every launch, and the main news about other subjects.
func summarise(d bench.Digest) summary {
	s := summary{Digest: d}
	named := map[string]bool{}
	for _, e := range feed.Stories(d) {
		e.Digest = d.ID // which a recapped event has not kept
		switch {
		case e.Kind == bench.NewModel:
			s.Launches = append(s.Launches, newsItem{e})
		case len(s.Top) < headlines && !named[e.Subject]:
			s.Top = append(s.Top, newsItem{e})
		default:
			s.More++
		}
		named[e.Subject] = true
	}
	return s
}
