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
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/store"
	"benchwatch/templates"
)

// digestCache is the digests of the last MaxLaunchDays that have news, read again only when one has been added.
type digestCache struct {
	mu      sync.Mutex
	last    int64
	digests []bench.Digest // newest first
}

func (svc *Service) digestsWithNews(ctx context.Context, q store.DigestQuery) ([]bench.Digest, error) {
	digests, err := svc.store.Digests(ctx, q)
	if err != nil {
		return nil, fmt.Errorf("read the digests since %s: %w", q.Since, err)
	}
	return slices.DeleteFunc(digests, func(stored bench.Digest) bool { return !digest.HasNews(stored, bench.Filter{}) }), nil
}

func (svc *Service) recentDigests(ctx context.Context) ([]bench.Digest, error) {
	if svc.store == nil {
		return nil, ErrNoHistory
	}
	last, err := svc.store.LastDigest(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the digests: %w", err)
	}
	svc.digestCache.mu.Lock()
	defer svc.digestCache.mu.Unlock()
	if last > svc.digestCache.last {
		digests, err := svc.digestsWithNews(ctx, store.DigestQuery{Since: svc.Snapshot.Date.Add(-command.MaxLaunchDays)})
		if err != nil {
			return nil, err
		}
		svc.digestCache.last, svc.digestCache.digests = last, digests
	}
	return svc.digestCache.digests, nil
}

type digestData struct {
	From   bench.Day           `json:"from,omitempty"` // of a period, which ends on Date
	Date   bench.Day           `json:"date"`
	Events []bench.PublicEvent `json:"events"`
}

func dataOf(view digest.View) digestData {
	data := digestData{Date: view.To, Events: []bench.PublicEvent{}}
	if view.From != view.To {
		data.From = view.From
	}
	for _, e := range view.Events {
		data.Events = append(data.Events, e.Public())
	}
	return data
}

const eventsPerPage = 10

// Digest gives the latest news as it was posted or, for a date, all of that day's.
func (svc *Service) Digest(ctx context.Context, q Question) (Answer, error) {
	args, err := q.Args.Digest(q.Now)
	if err != nil {
		return Answer{}, err
	}
	if args.Prices && args.Period == (command.Period{}) {
		day := cmp.Or(args.Date, svc.Snapshot.Date)
		args.Period = command.Period{From: day, To: day}
	}
	if args.Period != (command.Period{}) {
		return svc.periodDigest(ctx, q, args)
	}
	recent, err := svc.recentDigests(ctx)
	if err != nil {
		return Answer{}, err
	}
	days := make([]bench.Day, len(recent)) // with news, newest first
	for i := range recent {
		days[i] = recent[i].Date
	}
	date := cmp.Or(args.Date, firstOr(days, svc.Snapshot.Date))
	if date < svc.Snapshot.Date.Add(-command.MaxLaunchDays) {
		if recent, err = svc.digestsWithNews(ctx, store.DigestQuery{Since: date, Until: date}); err != nil {
			return Answer{}, err
		}
	}
	view := svc.digestView(date, recent, args.All || args.Date != "")
	data := dataOf(view)
	rb := svc.newReply(q, "digest")
	if view.Full {
		rb.command += " " + string(date)
	}
	rb.digest(view, args.Page)
	if i := slices.IndexFunc(days, func(day bench.Day) bool { return day < date }); i >= 0 {
		rb.button("Earlier: "+string(days[i]), "digest", string(days[i]))
	}
	if args.Date == "" && date < svc.Snapshot.Date {
		rb.note(fmt.Sprintf("There has been no news since, up to %s.", svc.Snapshot.Date))
	}
	if view.Digest == "" && len(days) > 0 {
		rb.hint("The latest news is of "+string(days[0])+":", "digest")
		rb.button("Latest news", "digest")
	}
	return rb.done(data)
}

// periodDigest is the weekly digest of some days as it would be posted now or, with all, every event of them.
func (svc *Service) periodDigest(ctx context.Context, q Question, args command.Digest) (Answer, error) {
	if svc.store == nil {
		return Answer{}, ErrNoHistory
	}
	const week = 7
	from, to := args.Period.Dates(svc.Snapshot.Date)
	digests, err := svc.digestsWithNews(ctx, store.DigestQuery{Since: from, Until: to})
	if err != nil {
		return Answer{}, err
	}
	view := svc.newView(digest.CatchUp, from, to, args.All)
	if to.Sub(from) < week {
		view.Form = digest.Weekly
	}
	var filter bench.Filter
	period := command.Join("digest", string(from), "to", string(to))
	if args.Prices {
		filter.Kinds, period = bench.PriceChange.Info().Filter.Kinds(), period+" prices"
	}
	for _, stored := range slices.Backward(digests) {
		view.Events = append(view.Events, digest.Choose(filter, stored.Events, args.All)...)
	}
	view.Events = digest.Net(view.Events)
	slices.SortStableFunc(view.Events, mostImportantFirst)
	view.Snapshot, view.Ranking = svc.Snapshot, svc.ranking()
	data := dataOf(view)

	if args.All {
		rb := svc.newReply(q, period+" all")
		view.Events = pageInChat(rb, view.Events, args.Page, eventsPerPage)
		rb.show(view)
		return rb.done(data)
	}
	rb := svc.newReply(q, period)
	hasNews := len(view.Events) > 0
	if hasNews {
		rb.button("All items", period, "all")
	}
	rb.show(view)
	if hasNews && view.Form == digest.Weekly && !args.Prices {
		rb.attach(ctx, "frontier", svc.picture(chartCommand(leaderboard.TaskCost.ID, leaderboard.Calibrated.ID, ""), func() (*chart.Chart, error) {
			return chart.Frontier(svc.Snapshot, leaderboard.TaskCost, leaderboard.Calibrated, chart.Default)
		}))
	}
	return rb.done(data)
}

func mostImportantFirst(a, b bench.Event) int { return cmp.Compare(b.Weight, a.Weight) }

func (svc *Service) newView(form string, from, to bench.Day, full bool) digest.View {
	words, err := templates.LoadNews(svc.config.Templates)
	if err != nil { // it was sound at start
		svc.log.Warn("cannot read news.tmpl, so the built-in words stand in", "error", err)
	}
	return digest.View{Form: form, From: from, To: to, Full: full, BaseURL: svc.config.BaseURL, Words: words}
}

// digestView joins a day's digests and alerts, most important news first.
func (svc *Service) digestView(date bench.Day, digests []bench.Digest, full bool) digest.View {
	view := svc.newView(digest.Daily, date, date, full)
	told := map[string]bool{}
	public := func(events []bench.Event) []bench.Event {
		return slices.DeleteFunc(digest.Choose(bench.Filter{}, events, full), func(event bench.Event) bool { return told[event.ID] })
	}
	for _, stored := range slices.Backward(digests) {
		if stored.Date == date {
			view.Digest, view.Welcome = stored.ID, cmp.Or(view.Welcome, stored.Welcome)
			view.Events = append(view.Events, public(stored.Events)...)
			for _, event := range stored.Events {
				told[event.ID] = true
			}
			view.Recap = append(view.Recap, public(stored.Recap)...)
		}
	}
	slices.SortStableFunc(view.Events, mostImportantFirst)
	return view
}

func (rb *replyBuilder) digest(view digest.View, page int) {
	if view.Digest == "" {
		rb.Title = view.Title()
		if view.To > rb.Snapshot.Date {
			rb.say("There has been no run on that day. The newest is of %s.", rb.Snapshot.Date)
		} else {
			rb.say("No news on that day.")
		}
		return
	}
	if view.Full {
		view.Events = pageInChat(rb, view.Events, page, eventsPerPage)
	} else if len(view.Events) > eventsPerPage {
		rb.button("All "+message.Count(len(view.Events), "item"), "digest", string(view.To))
	}
	if rb.page > 1 {
		view.Welcome, view.Recap = nil, nil
	}
	rb.show(view)
}

// show makes the view the answer, under the buttons that it has so far.
func (rb *replyBuilder) show(view digest.View) {
	buttons := rb.Buttons
	rb.Message = view.Message()
	rb.Buttons = append(buttons, rb.Buttons...)
}
