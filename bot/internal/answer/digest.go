package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"benchwatch/bot/internal/command"
	"benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/store"
	"benchwatch/templates"
)

var errNoHistory = Refuse("No history is kept here, so I cannot answer that.")

// lately is the digests of the last MaxLaunchDays that have news, read again only when one has been added.
type lately struct {
	mu      sync.Mutex
	last    int64
	digests []bench.Digest // newest first
}

func (d *Service) digestsWithNews(ctx context.Context, q store.DigestQuery) ([]bench.Digest, error) {
	digests, err := d.store.Digests(ctx, q)
	if err != nil {
		return nil, fmt.Errorf("read the digests since %s: %w", q.Since, err)
	}
	return slices.DeleteFunc(digests, func(stored bench.Digest) bool { return !digest.HasNews(stored, bench.Filter{}) }), nil
}

func (d *Service) recentDigests(ctx context.Context) ([]bench.Digest, error) {
	if d.store == nil {
		return nil, errNoHistory
	}
	last, err := d.store.LastDigest(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the digests: %w", err)
	}
	d.lately.mu.Lock()
	defer d.lately.mu.Unlock()
	if last > d.lately.last {
		digests, err := d.digestsWithNews(ctx, store.DigestQuery{Since: d.Snapshot.Date.Add(-command.MaxLaunchDays)})
		if err != nil {
			return nil, err
		}
		d.lately.last, d.lately.digests = last, digests
	}
	return d.lately.digests, nil
}

type digestData struct {
	Date   bench.Day           `json:"date"`
	Events []bench.PublicEvent `json:"events"`
}

const eventsPerPage = 10

// Digest gives the latest news as it was posted or, for a date, all of that day's.
func (d *Service) Digest(ctx context.Context, q Question) (Answer, error) {
	args, err := q.Args.Digest(q.Now)
	if err != nil {
		return Answer{}, err
	}
	recent, err := d.recentDigests(ctx)
	if err != nil {
		return Answer{}, err
	}
	days := make([]bench.Day, len(recent)) // with news, newest first
	for i := range recent {
		days[i] = recent[i].Date
	}
	date := cmp.Or(args.Date, append(days, d.Snapshot.Date)[0])
	if date < d.Snapshot.Date.Add(-command.MaxLaunchDays) {
		if recent, err = d.digestsWithNews(ctx, store.DigestQuery{Since: date, Until: date}); err != nil {
			return Answer{}, err
		}
	}
	edition := d.edition(date, recent)
	edition.Full = args.All || args.Date != ""
	data := digestData{Date: date, Events: []bench.PublicEvent{}}
	for _, e := range edition.Events {
		data.Events = append(data.Events, e.Public())
	}
	s := d.sheet(q, command.Join("digest", command.If(edition.Full, string(date))))
	s.digest(edition, args.Page)
	if i := slices.IndexFunc(days, func(day bench.Day) bool { return day < date }); i >= 0 {
		s.button("Earlier: "+string(days[i]), "digest", string(days[i]))
	}
	if args.Date == "" && date < d.Snapshot.Date {
		s.note("There has been no news since, up to %s.", d.Snapshot.Date)
	}
	if edition.Digest == "" && len(days) > 0 {
		s.hint("The latest news is of "+string(days[0])+":", "digest")
		s.button("Latest news", "digest")
	}
	return s.done(data)
}

// edition joins a day's digests and alerts, most important news first.
func (d *Service) edition(date bench.Day, digests []bench.Digest) digest.DigestView {
	words, err := templates.LoadNews(d.config.Templates)
	if err != nil { // it was sound at start
		d.log.Warn("cannot read news.tmpl, so the built-in words stand in", "error", err)
	}
	e := digest.DigestView{Title: digest.Title(words, digest.Daily, date, date), Date: date, BaseURL: d.config.BaseURL, Words: words}
	told := map[string]bool{}
	public := func(events []bench.Event) []bench.Event {
		return slices.DeleteFunc(slices.Clone(events), func(event bench.Event) bool {
			return told[event.ID] || !digest.Matches(bench.Filter{}, event)
		})
	}
	for _, stored := range slices.Backward(digests) {
		if stored.Date == date {
			e.Digest, e.Welcome = stored.ID, cmp.Or(e.Welcome, stored.Welcome)
			e.Events = append(e.Events, public(stored.Events)...)
			for _, event := range stored.Events {
				told[event.ID] = true
			}
			e.Recap = append(e.Recap, public(stored.Recap)...)
		}
	}
	slices.SortStableFunc(e.Events, func(a, b bench.Event) int { return cmp.Compare(b.Weight, a.Weight) })
	return e
}

func (s *sheet) digest(e digest.DigestView, page int) {
	if e.Digest == "" {
		s.Title = e.Title
		s.say("%s", cmp.Or(command.If(e.Date > s.Snapshot.Date, "There has been no run on that day. The newest is of "+string(s.Snapshot.Date)+"."), "No news on that day."))
		return
	}
	if e.Full {
		e.Events = all(s, e.Events, page, eventsPerPage)
	} else if len(e.Events) > eventsPerPage {
		s.button("All "+message.Count(len(e.Events), "item"), "digest", string(e.Date))
	}
	if s.page > 1 {
		e.Welcome, e.Recap = nil, nil
	}
	buttons := s.Buttons
	s.Message = e.Message()
	s.Buttons = append(buttons, s.Buttons...)
}
