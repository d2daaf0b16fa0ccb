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

// day reads a date from the query, or "".
func (r *request) day(name string) (bench.Day, error) {
	day, err := bench.ParseDay(r.query.Get(name))
	if err != nil && r.query.Get(name) != "" {
		return "", badQuery("%s must be a date, as YYYY-MM-DD.", name)
	}
	return day, nil
}

// eventsAPI answers in whole days, newest first, so that a date is enough to ask for the rest.
func eventsAPI(ctx context.Context, r *request) (*response, error) {
	filter, _, errFilter := r.filter(r.query)
	since, errSince := r.day("since")
	until, errUntil := r.day("until")
	limit, errLimit := r.number("limit", usualEvents, mostEvents)
	if err := cmp.Or(errFilter, errSince, errUntil, errLimit); err != nil {
		return nil, err
	}
	news := r.news
	if since != "" || until != "" {
		news = &feed.News{Store: r.opts.Store, Since: since, Until: until}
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
		if read++; day != "" && d.Date != day && (len(doc.Events) >= limit || read > feed.LookBack/2) {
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
