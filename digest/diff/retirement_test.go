package diff

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/testenv"
)

// notify adds a seller's notice that an id is deprecated and ends so many days after the next run.
func (w *world) notify(provider, id string, days int, successors ...string) *bench.Notice {
	next := w.date.Add(1)
	n := &bench.Notice{Provider: provider, ID: id, Listed: next, Declared: next, Shutdown: next.Add(days), Successors: successors}
	w.notices = append(w.notices, n)
	return n
}

// noticeWorld has read the notices once, and has two models of one lab, of which Azure sells the first.
func noticeWorld(t *testing.T) *world {
	w := newWorld(t)
	w.labOffer("gpt-9.1", 2)
	w.labOffer("gpt-9.2", 3)
	w.offer(bench.ModelsDev, "azure", "gpt-9.1", 2)
	w.everywhere("gpt-9.1", 30)
	w.everywhere("gpt-9.2", 50)
	w.notify("OpenAI", "gpt-1", -400)
	w.expect()
	return w
}

var onAzure = bench.OfferKey{Seller: "azure", ID: "gpt-9.1"}

func TestANoticeIsToldOnceAndWatchersAreRemindedThreeTimes(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w := noticeWorld(t)
	w.watch("gpt-9.1")
	n := w.notify("OpenAI", "gpt-9.1-2029-03-05", 92, "gpt-9.2")
	says(t, w.expect("retiring gpt-9.1")[0], string(n.Shutdown), "in 92 days", "successor is GPT-9.2")
	for _, left := range []int{91, 90, 89, 31, 30, 29, 8, 7, 6, 0, -1} {
		w.date = n.Shutdown.Add(-left - 1)
		var reminders []bench.Event
		for _, e := range w.run() {
			if e.Kind == bench.Retiring {
				reminders = append(reminders, e)
			}
		}
		if due := left == 90 || left == 30 || left == 7; due != (len(reminders) == 1) {
			t.Fatalf("with %d days left the news is %+v", left, reminders)
		}
		for _, e := range reminders {
			says(t, e, "GPT-9.2", "$3 in / $12 out, against $2 in / $8 out", "scores")
			if e.Audience != bench.Watchers || !(bench.Watch{Model: "gpt-9.1"}).Covers(e) || (bench.Watch{Model: "gpt-9.1", Offer: onAzure}).Covers(e) {
				t.Errorf("the lab's reminder is not for the lab's customers alone: %+v", e)
			}
		}
	}
}

func TestTheFirstNoticesAreABaselineButWatchersAreReminded(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.labOffer("gpt-9.1", 2)
	w.labOffer("gpt-9.2", 3)
	w.watch("gpt-9.1")
	w.expect()
	w.notify("OpenAI", "gpt-9.1", 15)
	w.notify("OpenAI", "gpt-9.2", 15)
	if e := w.expect("retiring gpt-9.1")[0]; e.Audience != bench.Watchers {
		t.Errorf("the audience is %q", e.Audience)
	}
	w.expect()
}

func TestADateThatFlapsIsNoNewsAndOneThatMovesIs(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w := noticeWorld(t)
	n := w.notify("OpenAI", "gpt-9.1", 200)
	w.expect("retiring gpt-9.1")
	first, second := n.Shutdown, n.Shutdown.Add(60)
	for _, date := range []bench.Day{second, first, second, second, first, second, second} {
		n.Shutdown = date
		w.expect()
	}
	says(t, w.expect("retiring gpt-9.1")[0], string(second), string(first))
	w.expect()
}

func TestAnEarliestDateIsNoNewsUntilItIsDeclared(t *testing.T) {
	t.Parallel()
	w := noticeWorld(t)
	n := w.notify("OpenAI", "gpt-9.1", 365)
	n.Declared = ""
	w.expect()
	w.expect()
	n.Declared = w.date
	says(t, w.expect("retiring gpt-9.1")[0], "retires on "+string(n.Shutdown))
}

func TestACloudsDateIsNewsOnlyToThoseWhoBuyThere(t *testing.T) {
	t.Parallel()
	w := noticeWorld(t)
	w.watch("gpt-9.1")
	w.buy(onAzure)
	n := w.notify("Azure", "gpt-9.1", 31)
	for _, left := range []string{"in 31 days", "in 30 days"} {
		e := w.expect("retiring gpt-9.1")[0]
		says(t, e, "at Azure", string(n.Shutdown), left)
		if e.Audience != bench.Watchers || !(bench.Watch{Model: "gpt-9.1", Offer: onAzure}).Covers(e) || (bench.Watch{Model: "gpt-9.1"}).Covers(e) {
			t.Errorf("Azure's date is not for Azure's customers alone: %+v", e)
		}
	}
	w.expect()
}

func TestAWatcherWhoMissedTheLastReminderHearsThatItEnded(t *testing.T) {
	t.Parallel()
	w := noticeWorld(t)
	n := w.notify("Azure", "gpt-9.1", -10)
	w.expect()
	w.buy(onAzure)
	says(t, w.expect("retiring gpt-9.1")[0], "retired at Azure on "+string(n.Shutdown))
	w.expect()
}

func TestLeavingTheLabsShopIsNewsOnTheThirdRun(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.labOffer("gpt-9.1", 2)
	w.labOffer("gpt-9.2", 3)
	w.labOffer("gpt-9.3", 4)
	w.expect()
	delete(w.offers[bench.ModelsDev], "openai/gpt-9.1")
	w.expect()
	w.labOffer("gpt-9.1", 2)
	w.expect()
	delete(w.offers[bench.ModelsDev], "openai/gpt-9.1")
	w.expect()
	w.expect()
	says(t, w.expect("retiring gpt-9.1")[0], "no longer in OpenAI's shop")
	w.expect()
}

func TestBuyersHearThatTheirOfferIsGone(t *testing.T) {
	t.Parallel()
	w := noticeWorld(t)
	w.buy(onAzure)
	delete(w.offers[bench.ModelsDev], "azure/gpt-9.1")
	w.expect()
	w.expect()
	e := w.expect("retiring gpt-9.1")[0]
	if says(t, e, "Azure's shop", "azure/gpt-9.1"); e.Audience != bench.Watchers {
		t.Errorf("the audience is %q", e.Audience)
	}
}

func TestAnAliasThatMovesOnTakesNoModelOutOfTheShop(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for _, id := range []string{"gpt-9.2", "gpt-9.3", "gpt-9.4"} {
		w.labOffer(id, 3)
	}
	w.offer(bench.LiteLLM, "openai", "gpt-9.1", 2)
	alias := w.labOffer("gpt-latest", 2)
	alias.Moving, alias.Target = true, "gpt-9.1"
	w.expect()
	alias.Target = "gpt-9.2"
	for range 4 {
		w.expect()
	}
}
