package diff

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
)

func TestAWatcherHearsOfANewCheaperEqual(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.watch(nth(25))
	w.offer(bench.ModelsDev, "stall", nth(25), 4)
	w.expect()
	w.everywhere("heron", 35)
	w.offer(bench.ModelsDev, "stall", "heron", 1)
	e := w.expect("new_model heron", "cheaper_equal "+nth(25))[0]
	if says(t, e, "heron is", "75% less"); e.Was.Input != 4 || e.Now.Input != 1 {
		t.Errorf("its rates are %v and %v", e.Was, e.Now)
	}
	w.expect()
}

// The watched model costs $4 in and $16 out, a blend of $7.
func TestWhatIsCheaperDependsOnTheWorkload(t *testing.T) {
	t.Parallel()
	reading, writing := bench.Workload{In: 9000, Out: 100}, bench.Workload{In: 100, Out: 9000}
	for name, c := range map[string]struct {
		rates bench.Rates
		told  bench.Workload
		says  string
	}{
		"dear output, cheaper on the blend": {bench.Rates{Input: 0.4, Output: 17}, reading, "86% less for 9,000 in / 100 out"}, // 5,300 of 37,600
		"dear input, dearer on the blend":   {bench.Rates{Input: 10, Output: 4}, writing, "74% less for 100 in / 9,000 out"},   // 37,000 of 144,400
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.watch(nth(25), reading, writing)
			w.offer(bench.ModelsDev, "stall", nth(25), 4)
			w.expect()
			w.everywhere("heron", 35)
			w.offer(bench.ModelsDev, "stall", "heron", 1).Rates = c.rates
			for _, e := range w.expect("new_model heron", "cheaper_equal "+nth(25)) {
				if e.Kind != bench.CheaperEqual {
					continue
				}
				if says(t, e, c.says); e.Workload != c.told {
					t.Errorf("it is for %+v", e.Workload)
				}
			}
		})
	}
}

func TestAPriceCutMakesACheaperEqualOfAnOldModel(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.watch(nth(25))
	w.offer(bench.ModelsDev, "stall", nth(25), 4)
	w.everywhere("gpt-9.1", 35)
	w.labOffer("gpt-9.1", 4).Released = w.date.Add(-300)
	w.expect()
	w.labOffer("gpt-9.1", 2).Released = w.date.Add(-301)
	w.expect("price gpt-9.1", "cheaper_equal "+nth(25))
	w.expect()
}

func TestDriftingOverTheLineMakesNoCheaperEqual(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.news.BoardTop, w.news.Top = 0, 3
	w.watch(nth(20))
	w.offer(bench.ModelsDev, "stall", nth(20), 4)
	w.offer(bench.ModelsDev, "stall", nth(22), 1).Released = w.date.Add(-40)
	w.expect()
	if cheaper(w, nth(20)) {
		t.Fatal("it is within the margin from the start")
	}
	var launches []string
	for i := range 30 { // far weaker models widen the scale, and so bring the others closer
		w.everywhere(nth(200+i), 0.5+float64(i)/10)
		launches = append(launches, "new_model "+nth(200+i))
	}
	if w.expect(launches...); !cheaper(w, nth(20)) {
		t.Fatal("it has not drifted within the margin")
	}
}

func cheaper(w *world, than string) bool {
	return len(advice.Cheaper(w.before, advice.Use{Model: w.before.Model(than)}, advice.Limits{})) > 0
}

func TestANewcomerIsACheaperEqualEvenIfANewBoardFirstVouchesForIt(t *testing.T) {
	t.Parallel()
	for age, want := range map[int][]string{10: {"cheaper_equal " + nth(25)}, 60: nil} {
		w := twoPublishers(t)
		w.watch(nth(25))
		w.offer(bench.ModelsDev, "stall", nth(25), 4)
		w.everywhere("heron", 45)
		delete(w.boards["other"].scores, "heron")
		w.offer(bench.ModelsDev, "stall", "heron", 1).Released = w.date.Add(-age)
		w.expect()
		w.addBoard("third", bench.Math).scores["heron"] = 45
		w.expect(want...)
		w.expect()
	}
}

func TestOnlyWatchersHearOfAnEditionsPriceAndEnd(t *testing.T) {
	t.Parallel()
	const edition = "gpt-9.1-highspeed"
	w := newWorld(t)
	w.labOffer("gpt-9.1", 2)
	w.labOffer(edition, 4)
	w.expect()
	w.watch(edition)
	w.labOffer(edition, 8).Retires = w.date.Add(32)
	for _, e := range w.expect("price "+edition, "retiring "+edition) {
		if e.Audience != bench.Watchers || e.Source != bench.ModelsDev {
			t.Errorf("%q is for %q, from %q", e.Text, e.Audience, e.Source)
		}
	}
	says(t, w.expect("retiring " + edition)[0], "in 30 days")
	w.expect()
}

func TestAMedianThatHoldsItsCutMakesACheaperEqual(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.watch(nth(25))
	w.offer(bench.ModelsDev, "stall", nth(25), 4)
	w.offer(bench.ModelsDev, "stall", nth(20), 4)
	w.expect()
	w.offer(bench.ModelsDev, "stall", nth(20), 2)
	for range 5 {
		w.expect()
	}
	says(t, w.expect("cheaper_equal " + nth(25))[0], "50% less")
	w.expect()
}

func TestAfterOneCheaperEqualOnlyAMuchCheaperOneIsNews(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.watch(nth(25))
	o := w.labOffer(nth(25), 4)
	o.URL, o.Deprecated = "https://example.com/own", true
	w.expect()
	arrive := func(model string, points, input float64) {
		w.everywhere(model, points)
		w.offer(bench.ModelsDev, "stall", model, input).URL = "https://example.com/other"
	}
	arrive("heron", 35, 2)
	for _, e := range w.expect("new_model heron", "cheaper_equal "+nth(25)) {
		if e.Kind == bench.CheaperEqual && (e.URL != o.URL || !strings.Contains(e.Text, "retired")) {
			t.Errorf("%q links to %s", e.Text, e.URL)
		}
	}
	arrive("egret", 37, 1.8)
	w.expect("new_model egret")
	arrive("crane", 39, 0.5)
	w.expect("new_model crane", "cheaper_equal "+nth(25))
}

func TestChannelsThatWatchAlikeAreWeighedOnce(t *testing.T) {
	t.Parallel()
	chat, size := bench.Workload{ID: "chat", In: 400, Out: 300}, bench.Workload{In: 400, Out: 300}
	got := newWatchList([]bench.Channel{
		{Watches: []bench.Watch{{Model: "wren"}, {Model: "kite", Workload: chat}}},
		{Watches: []bench.Watch{{Model: "wren", Workload: chat}, {Model: "kite", Workload: size, PerDay: 5}}},
	})
	want := map[string][]use{
		"wren": {{Watch: bench.Watch{Model: "wren"}}, {Watch: bench.Watch{Model: "wren", Workload: size}}},
		"kite": {{Watch: bench.Watch{Model: "kite", Workload: size}}},
	}
	if !reflect.DeepEqual(got.uses, want) {
		t.Errorf("got %+v", got.uses)
	}
}

// For 1,000 tokens in and 100 out the lab asks $0.0056, or $0.00236 with 900 of them cached at $0.40. One seller
// asks $0.0014 and another $0.0112. Heron costs $0.0028, with no cache price.
func TestACheaperEqualGoesByTheWatchsOfferAndCaching(t *testing.T) {
	t.Parallel()
	size, cached := bench.Workload{In: 1000, Out: 100}, bench.Workload{In: 1000, Out: 100, CacheRead: 900}
	const model = "gpt-9.1"
	w := newWorld(t)
	w.everywhere(model, 30)
	w.labOffer(model, 4).Rates.CacheRead = bench.Some(0.4)
	w.offer(bench.ModelsDev, "bargain", model, 1)
	w.offer(bench.ModelsDev, "boutique", model, 8)
	w.watches = []bench.Watch{
		{Model: model, Workload: size},
		{Model: model, Workload: cached},
		{Model: model, Workload: size, Offer: bench.OfferKey{Seller: "bargain", ID: model}},
		{Model: model, Workload: size, Offer: bench.OfferKey{Seller: "boutique", ID: model}},
	}
	w.expect()
	w.everywhere("heron", 35)
	w.offer(bench.ModelsDev, "stall", "heron", 2)
	events := w.expect("new_model heron", "cheaper_equal "+model, "cheaper_equal "+model)
	for i, want := range []string{"50% less for", "", "", "75% less than boutique/gpt-9.1 for"} {
		heard := slices.DeleteFunc(slices.Clone(events), func(e bench.Event) bool { return !w.watches[i].Covers(e) })
		if len(heard) != min(len(want), 1) {
			t.Fatalf("%+v hears %+v", w.watches[i], heard)
		}
		for _, e := range heard {
			says(t, e, want)
		}
	}
}
