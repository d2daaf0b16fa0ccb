package diff

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/testenv"
)

func TestALaunchThatIsGoneIsRetractedAndTheRealOneIsStillNews(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.labOffer("gpt-9.7", 0.1)
	ghost := w.expect("new_model gpt-9.7")[0]
	delete(w.offers[bench.ModelsDev], "openai/gpt-9.7")
	if e := w.expect("retracted gpt-9.7")[0]; e.Amends != ghost.ID || e.Lab != "openai" || e.HasPage() {
		t.Errorf("the retraction is %+v", e)
	}
	w.date = w.date.Add(100)
	w.run()
	w.labOffer("gpt-9.7", 2.5)
	says(t, w.expect("new_model gpt-9.7")[0], "$2.50 in")
	w.expect()
}

func TestWhatIsNotRetracted(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	drop := func(w *world) { delete(w.offers[bench.ModelsDev], "openai/gpt-9.7") }
	for name, change := range map[string]func(*world){
		"a launch that a second source had": func(w *world) {
			w.offer(bench.OpenRouter, "openrouter", "openai/gpt-9.7", 1)
			w.expect()
			drop(w)
			delete(w.offers[bench.OpenRouter], "openrouter/openai/gpt-9.7")
		},
		"one that stood for over a week": func(w *world) {
			for range 7 {
				w.expect()
			}
			drop(w)
		},
		"one that is renamed": func(w *world) {
			released := w.offers[bench.ModelsDev]["openai/gpt-9.7"].Released
			drop(w)
			w.labOffer("gpt-9.7-comet", 1).Released = released
		},
		"one whose source is turned off": func(w *world) { delete(w.offers, bench.ModelsDev) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.expect()
			w.labOffer("gpt-9.7", 1).Released = w.date
			w.expect("new_model gpt-9.7")
			change(w)
			w.expect()
			w.expect()
		})
	}
}

func TestAModelThatFlickersIsNotToldAgainAndAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	told := 0
	for range 4 {
		w.labOffer("gpt-9.7", 1)
		told += len(w.run())
		delete(w.offers[bench.ModelsDev], "openai/gpt-9.7")
		told += len(w.run())
	}
	if told != 4 {
		t.Errorf("%d events, want two launches and their retractions", told)
	}
}

func TestADeprecationOfOneDayIsRetractedAndTheRealOneIsStillNews(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	o := w.labOffer("gpt-9.1", 2)
	w.expect()
	o.Deprecated = true
	w.expect("retiring gpt-9.1")
	o.Deprecated = false
	says(t, w.expect("retracted gpt-9.1")[0], "not marked as retiring")
	w.expect()
	o.Deprecated = true
	w.expect("retiring gpt-9.1")
}

func TestAPriceThatGoesBackIsRetracted(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.labOffer("gpt-9.1", 2)
	w.expect()
	w.labOffer("gpt-9.1", 1)
	w.expect("price gpt-9.1")
	w.labOffer("gpt-9.1", 2)
	says(t, w.expect("retracted gpt-9.1")[0], "back at $2 in", "the $1 in")
	w.expect()
}
