package diff

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/testenv"
)

func TestALabsPriceChangeIsToldTheSameDay(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.labOffer("gpt-9.1", 2)
	w.expect()
	w.labOffer("gpt-9.1", 1.5)
	e := w.expect("price gpt-9.1")[0]
	if says(t, e, "25% less", "$1.50 in / $6 out", "was $2 in / $8 out"); e.From.V != 3.5 || e.To.V != 2.625 {
		t.Errorf("the blend went from %v to %v, want 3.5 to 2.625", e.From.V, e.To.V)
	}
	w.expect()
}

func TestOnlyWatchersHearOfAnOldModelsFirstPrice(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.boards["b0"].scores["gpt-9.1"], w.boards["b0"].scores["gpt-9.2"] = 50.5, 40.5
	w.expect()
	w.watch("gpt-9.1")
	w.labOffer("gpt-9.1", 2)
	w.labOffer("gpt-9.2", 2)
	e := w.expect("price gpt-9.1")[0]
	if says(t, e, "now has a price: $2 in / $8 out"); e.Audience != bench.Watchers || e.From.OK || e.To.V != 3.5 {
		t.Errorf("it is for %q, from %v to %v", e.Audience, e.From, e.To)
	}
	w.expect()
}

func TestALabsPriceCorrectsTheOneThatALaunchWasToldWith(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.offer(bench.OpenRouter, "openrouter", "openai/gpt-8.1", 1).Released = w.date.Add(-100)
	w.expect()
	w.offer(bench.OpenRouter, "openrouter", "openai/gpt-9.1", 1).Released = w.date
	w.expect("new_model gpt-9.1")
	w.watch("gpt-8.1")
	w.labOffer("gpt-9.1", 3)
	w.labOffer("gpt-8.1", 3)
	for _, e := range w.expect("price gpt-9.1", "price gpt-8.1") {
		says(t, e, "its lab's own price: $3 in / $12 out", "resellers asked $1 in / $4 out")
		if (e.Audience == bench.Watchers) != (e.Model == "gpt-8.1") {
			t.Errorf("the audience of %s is %q", e.Model, e.Audience)
		}
	}
	w.expect()
}

func TestALaunchsPriceIsCorrectedThoughResellersHaveMovedOn(t *testing.T) {
	t.Parallel()
	for name, between := range map[string]func(*world){"a quiet day": func(w *world) { w.expect() }, "a new method": (*world).rebase} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.expect()
			w.offer(bench.OpenRouter, "openrouter", "openai/gpt-9.1", 1).Released = w.date
			w.expect("new_model gpt-9.1")
			w.offer(bench.ModelsDev, "ash", "gpt-9.1", 3)
			w.offer(bench.ModelsDev, "elm", "gpt-9.1", 3)
			w.expect()
			between(w)
			w.labOffer("gpt-9.1", 3)
			says(t, w.expect("price gpt-9.1")[0], "resellers asked $1 in")
		})
	}
}

func TestALabsPriceThatReturnsInAnotherCatalogueIsNoMove(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.watch("gpt-9.1")
	w.labOffer("gpt-9.1", 2)
	w.offer(bench.ModelsDev, "ash", "gpt-9.1", 3)
	w.expect()
	delete(w.offers[bench.ModelsDev], "openai/gpt-9.1")
	w.expect()
	w.offer(bench.LiteLLM, "openai", "gpt-9.1", 2)
	w.expect()
}

func TestOnlyWatchersHearOfThePriceOfCachedInput(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.watch("gpt-9.1")
	watched, other := w.labOffer("gpt-9.1", 2), w.labOffer("gpt-9.2", 2)
	w.expect()
	watched.Rates.CacheRead, other.Rates.CacheRead = bench.Some(0.2), bench.Some(0.2) // newly known, not changed
	w.expect()
	watched.Rates.CacheRead, other.Rates.CacheRead = bench.Some(0.5), bench.Some(0.5)
	e := w.expect("price gpt-9.1")[0]
	if says(t, e, "$0.50 per 1M tokens of cached input, was $0.20"); e.Audience != bench.Watchers || e.Now != nil {
		t.Errorf("it is for %q, with rates %v", e.Audience, e.Now)
	}
	w.expect()
}

func TestSmallPriceStepsAddUp(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for _, input := range []float64{100, 102, 104} {
		w.labOffer("gpt-9.1", input)
		w.expect()
	}
	w.labOffer("gpt-9.1", 105)
	says(t, w.expect("price gpt-9.1")[0], "5% more")
}

func resold(t *testing.T) (w *world, reprice func(float64)) {
	w = newWorld(t)
	reprice = func(input float64) {
		for _, provider := range []string{"ash", "elm", "oak"} {
			w.offer(bench.ModelsDev, provider, nth(3), input)
		}
	}
	reprice(0.49)
	w.expect()
	return w, reprice
}

func TestAMarketSwingThatRevertsIsNoMove(t *testing.T) {
	t.Parallel()
	w, reprice := resold(t)
	for range 3 {
		for _, input := range []float64{0.182, 0.182, 0.182, 0.49} {
			reprice(input)
			w.expect()
		}
	}
}

func TestAMedianThatHoldsIsAMove(t *testing.T) {
	t.Parallel()
	w, reprice := resold(t)
	reprice(0.2)
	for range 5 {
		w.expect()
	}
	says(t, w.expect("price " + nth(3))[0], "median of 3 providers")
}

func TestOtherEvidenceIsNoMove(t *testing.T) {
	t.Parallel()
	w, _ := resold(t)
	for _, provider := range []string{"bay", "box", "fir", "yew"} {
		w.offer(bench.ModelsDev, provider, nth(3), 0.1)
	}
	w.offer(bench.OpenRouter, "openrouter", "openai/gpt-9.1", 1).Released = w.date.Add(-100)
	for range 7 {
		w.expect()
	}
	w.labOffer("gpt-9.1", 3) // its lab's price takes the place of the marketplace's
	w.expect()
}

func TestAProviderSwappingOffersIsNoMove(t *testing.T) {
	t.Parallel()
	w, _ := resold(t)
	for _, provider := range []string{"ash", "elm"} {
		delete(w.offers[bench.ModelsDev], provider+"/"+nth(3))
		w.offer(bench.ModelsDev, provider, "other/"+nth(3), 0.2)
	}
	for range 7 {
		w.expect()
	}
}

func TestAPriceThatChangesWhileItsCatalogueDropsItIsTold(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.labOffer("gpt-9.1", 2)
	w.offer(bench.LiteLLM, "openai", "gpt-9.1", 3)
	w.expect()
	delete(w.offers[bench.ModelsDev], "openai/gpt-9.1")
	w.expect()
	w.labOffer("gpt-9.1", 1)
	says(t, w.expect("price gpt-9.1")[0], "50% less")
}

func TestRetirementIsToldOnceAndWatchersAreReminded(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	w := newWorld(t)
	w.watch("gpt-9.1")
	offer, other := w.labOffer("gpt-9.1", 2), w.labOffer("gpt-9.2", 2)
	w.expect()
	offer.Retires = w.date.Add(41)
	other.Retires = offer.Retires
	says(t, w.expect("retiring gpt-9.1", "retiring gpt-9.2")[0], string(offer.Retires), "in 40 days")
	for left := 39; left >= -1; left-- {
		if left != 30 && left != 7 {
			w.expect()
		} else if e := w.expect("retiring gpt-9.1")[0]; e.Audience != bench.Watchers {
			t.Errorf("a reminder's audience is %q", e.Audience)
		}
	}
}

func TestADeprecationIsNews(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	offer := w.labOffer("gpt-9.1", 2)
	w.offer(bench.LiteLLM, "openai", "gpt-9.1", 2)
	w.expect()
	offer.Deprecated = true
	e := w.expect("retiring gpt-9.1")[0]
	if says(t, e, "deprecated by OpenAI"); e.Source != bench.ModelsDev {
		t.Errorf("it credits %s, which says nothing of it", e.Source)
	}
	w.expect()
}

func TestAWatcherHearsOfADisputeOnceTwoSourcesSaySo(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.watch("gpt-9.1")
	w.labOffer("gpt-9.1", 1)
	w.expect()
	w.offer(bench.OpenRouter, "openrouter", "openai/gpt-9.1", 3)
	w.expect()
	w.offer(bench.LiteLLM, "openai", "gpt-9.1", 3)
	says(t, w.expect("price_disputed gpt-9.1")[0], "$1 in / $4 out", "litellm says $3 in", "openrouter says $3 in")
	w.expect()
}
