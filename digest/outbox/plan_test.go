package outbox

import (
	"testing"
	"time"

	"benchwatch/internal/bench"
)

func TestASubscriptionStartsFromNowAndAQuietDayPostsNothing(t *testing.T) {
	r := newRig(t)
	r.must(r.day(launch("old")))
	r.subscribe("C1", daily())
	r.subscribe("C2", bench.Channel{Digest: &bench.Subscription{QuietDays: true}})
	r.store(bench.Digest{Replayed: true}, launch("replayed"))
	r.must(r.day())
	r.must(r.day(launch("kettle")))
	r.must(r.Flush(t.Context()))
	r.expect("C1", "kettle is new, !old, !replayed")
	r.expect("C2", "No news", "kettle is new")
}

func TestFiltersAndWatchesChooseTheNews(t *testing.T) {
	r := newRig(t)
	r.subscribe("launches", bench.Channel{Alerts: &bench.Subscription{Filter: bench.Filter{Kinds: []bench.Kind{bench.NewModel}}, Ping: "S1"}})
	r.subscribe("other-lab", bench.Channel{Digest: &bench.Subscription{Filter: bench.Filter{Labs: []string{"marmalade"}}}})
	r.subscribe("all", daily())
	r.subscribe("watcher", bench.Channel{Watches: []bench.Watch{{Model: "puddle", Workload: bench.Workload{In: 600, Out: 400}, PerDay: 1000}}})
	private := bench.Event{ID: "d", Kind: bench.PriceDisputed, Model: "puddle", Text: "It is disputed.", Audience: bench.Watchers}
	r.must(r.day(launch("kettle"), repriced("puddle", 4, 3), private))
	if p := r.expect("launches", "kettle is new, !puddle"); p[0].Ping != "S1" {
		t.Errorf("it pings %q", p[0].Ping)
	}
	r.expect("other-lab")
	r.expect("all", "kettle is new, puddle costs 3, !disputed")
	r.expect("watcher", "$30 a month less ($120 → $90), disputed, !kettle") // 30 million tokens a month
	first := repriced("puddle", 0, 2)
	first.ID, first.Was = "first", nil
	r.must(r.day(first))
	r.expect("watcher", "$30 a month less", "that is $60 a month.")
}

func TestAWatcherHearsWhatHoldsForItsOwnBill(t *testing.T) {
	r := newRig(t)
	reading, writing := bench.Workload{In: 900, Out: 100}, bench.Workload{In: 100, Out: 900}
	r.subscribe("reader", bench.Channel{Watches: []bench.Watch{{Model: "puddle", Workload: reading, PerDay: 1000}}})
	r.subscribe("writer", bench.Channel{Watches: []bench.Watch{{Model: "puddle", Workload: writing, PerDay: 1000}}})
	list := repriced("puddle", 4, 3)
	list.Negotiated = true
	r.must(r.day(list, bench.Event{ID: "c", Kind: bench.CheaperEqual, Model: "puddle", Text: "It has an equal.", Audience: bench.Watchers, Workload: reading}))
	r.expect("reader", "has an equal, negotiated price stands, !a month")
	r.expect("writer", "negotiated price stands, !has an equal")
}

func TestTheDailyDigestRecapsALaunchWithoutAlertingTwice(t *testing.T) {
	r := newRig(t)
	r.subscribe("both", bench.Channel{Digest: &bench.Subscription{Launches: true, Ping: "S1"}})
	r.subscribe("digest", daily())
	r.subscribe("alerts", bench.Channel{Alerts: &bench.Subscription{}})
	r.store(bench.Digest{Alert: true}, launch("kettle"))
	r.must(r.Flush(t.Context()))
	r.expect("digest")
	r.store(bench.Digest{Recap: []bench.Event{launch("kettle")}})
	r.must(r.Flush(t.Context()))
	if p := r.expect("both", "Model alert, kettle is new", "Announced earlier: kettle, !is new"); p[0].Ping != "S1" || p[1].Ping != "" {
		t.Errorf("the pings are %q and %q", p[0].Ping, p[1].Ping)
	}
	r.expect("digest", "Model news, kettle is new")
	r.expect("alerts", "kettle is new")
}

func TestAScheduledDigestKeepsItsLocalTimeAcrossAClockChange(t *testing.T) {
	r := newRig(t)
	r.subscribe("C1", bench.Channel{Digest: &bench.Subscription{Schedule: &bench.Schedule{Hour: 9, Zone: "Europe/Berlin"}}})
	var want []string
	for day := range 8 { // Berlin goes from UTC+1 to UTC+2 on Sunday the 31st
		wait := 2 * time.Hour
		if day >= 6 {
			wait = time.Hour
		}
		model := string(rune('a' + day))
		r.store(bench.Digest{}, launch(model))
		r.advance(wait - 10*time.Minute)
		r.must(r.Flush(t.Context()))
		r.expect("C1", want...)
		r.advance(10 * time.Minute)
		r.must(r.Flush(t.Context()))
		want = append(want, model+" is new")
		r.expect("C1", want...)
		r.advance(24*time.Hour - wait)
	}
}

func TestADigestDueWithTheRunWaitsForIt(t *testing.T) {
	r := newRig(t)
	r.subscribe("C1", bench.Channel{Digest: &bench.Subscription{Schedule: &bench.Schedule{Hour: 6, Zone: "UTC"}}})
	r.advance(24 * time.Hour)
	r.must(r.Flush(t.Context()))
	r.advance(2 * time.Minute)
	r.must(r.day(launch("kettle")))
	r.expect("C1", "kettle is new")
}

func TestAWeeklyDigestNetsOutTheWeek(t *testing.T) {
	r := newRig(t)
	r.subscribe("C1", bench.Channel{Digest: &bench.Subscription{Schedule: &bench.Schedule{Weekly: true, Weekday: time.Friday, Hour: 5, Zone: "UTC"}}})
	r.must(r.day(repriced("puddle", 4, 2), repriced("mitten", 4, 3)))
	r.must(r.day(launch("kettle")))
	r.must(r.day(repriced("puddle", 2, 4)))
	r.must(r.day(repriced("mitten", 3, 2)))
	r.expect("C1")
	for range 8 {
		r.must(r.day())
	}
	r.expect("C1", "The week in models, kettle is new, −50%, !puddle")
}

func TestAClockThatWasAheadDoesNotSilenceADigest(t *testing.T) {
	r := newRig(t)
	r.subscribe("C1", bench.Channel{Digest: &bench.Subscription{Schedule: &bench.Schedule{Hour: 5, Zone: "UTC"}}})
	r.advance(1000 * 24 * time.Hour)
	r.must(r.Flush(t.Context()))
	r.advance(-999 * 24 * time.Hour)
	r.must(r.day(launch("kettle")))
	r.must(r.day())
	r.expect("C1", "kettle is new")
}

func TestAWebhookOfAnotherProcessIsLeftToIt(t *testing.T) {
	r := newRig(t)
	hook := bench.Channel{Address: bench.Address{Platform: bench.SlackWebhook, ID: "team"}, Digest: &bench.Subscription{}}
	r.Webhooks[hook.Address] = "https://example.com/hook"
	r.must(r.Register(t.Context(), []bench.Channel{hook}))
	delete(r.Webhooks, hook.Address)
	r.must(r.day(launch("kettle")))
	r.expect("team")
	r.Webhooks[hook.Address] = "https://example.com/hook"
	r.must(r.Register(t.Context(), []bench.Channel{hook}))
	r.must(r.day())
	r.expect("team", "kettle is new")
}
