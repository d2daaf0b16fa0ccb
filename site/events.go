package site

import (
	"cmp"
	"context"

	"benchwatch/digest"
	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
)

const (
	usualEvents = 200
	mostEvents  = 2000
)

// eventsAPI answers in whole days, newest first, so that a date is enough to ask for the rest.
func eventsAPI(ctx context.Context, r *request) (*response, error) {
	filter, _, errFilter := r.filter(r.query)
	since, errSince := r.day("since")
	until, errUntil := r.day("until")
	limit, errLimit := r.number("limit", usualEvents, mostEvents)
	if r.static { // nobody can ask an export for the rest
		limit = mostEvents
	}
	if err := cmp.Or(errFilter, errSince, errUntil, errLimit); err != nil {
		return nil, err
	}
	news := r.news
	if since != "" || until != "" {
		news = &feed.News{Store: r.opts.Store, Withdrawn: r.opts.Withdrawn, Since: since, Until: until}
	}
	doc := struct {
		Events    []bench.PublicEvent `json:"events"`
		NextUntil *bench.Day          `json:"next_until"`
	}{Events: []bench.PublicEvent{}}
	var day bench.Day
	read := 0
	for d, err := range news.Digests(ctx) {
		if err != nil {
			return nil, err
		}
		// Half of LookBack, so that it never ends inside a day.
		read++
		enough := len(doc.Events) >= limit || read > feed.LookBack/2
		if day != "" && d.Date != day && enough {
			doc.NextUntil = &d.Date
			break
		}
		day = d.Date
		for _, e := range d.Events {
			if digest.Matches(filter, e) {
				doc.Events = append(doc.Events, e.Public())
			}
		}
	}
	return jsonResponse(doc)
}
