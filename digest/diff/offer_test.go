package diff

import (
	"strings"
	"testing"

	"benchwatch/internal/bench"
)

func TestAWatchedOffersPriceIsToldToItsWatchersAlone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.labOffer(nth(1), 1)
	market := w.offer(bench.OpenRouter, bench.OpenRouter, "openai/"+nth(1), 1)
	key := bench.OfferKey{Seller: bench.OpenRouter, ID: market.Label}
	w.buy(key)
	w.run()
	var last bench.Event
	for day, step := range []struct {
		input float64
		want  string
	}{
		{1.1, ""}, {1, ""}, // a swing that comes back
		{3, "costs 200% more on OpenRouter: $3 in / $12 out per 1M tokens, was $1 in / $4 out."}, {3, ""},
		{2.7, ""}, {2.7, ""}, {2.7, ""}, {2.7, "costs 10% less"},
	} {
		market.Rates.Input, market.Rates.Output = step.input, 4*step.input
		var told string
		for _, e := range w.run() {
			told, last = told+e.Text, e
		}
		if !strings.Contains(told, step.want) || (told == "") != (step.want == "") {
			t.Errorf("day %d: told %q, want %q", day, told, step.want)
		}
	}
	ofOffer, ofModel := bench.Watch{Model: last.Model, Offer: key}, bench.Watch{Model: last.Model}
	if last.Audience != bench.Watchers || !ofOffer.Covers(last) || ofModel.Covers(last) {
		t.Errorf("%+v does not reach exactly the offer's watchers", last)
	}
	if ofOffer.Covers(bench.Event{Kind: bench.PriceChange, Model: last.Model}) {
		t.Error("the offer's watchers hear of a list price that they do not pay")
	}
}

func TestAMoveWhileNobodyWatchedIsNotToldLater(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	o := w.offer(bench.ModelsDev, "stall", nth(1), 1)
	key := bench.OfferKey{Seller: "stall", ID: o.Label}
	w.buy(key)
	w.expect()
	w.watches, o.Rates.Input = nil, 3
	w.expect()
	w.buy(key)
	w.expect()
	o.Rates.Input = 6
	says(t, w.expect("price " + nth(1))[0], "was $3 in")
}
