package diff

import (
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
)

func TestALaunchIsToldOnceWhoeverListsIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.labOffer("gpt-9.1", 2).Context = 400_000
	w.offer(bench.OpenRouter, "openrouter", "openai/gpt-9.1", 1)
	says(t, w.expect("new_model gpt-9.1")[0], "from OpenAI", "$2 in / $8 out", "400k context", "Listed by OpenAI and openrouter")
	w.boards["b0"].scores["GPT-9.1 (high)"] = 50.5
	w.offer(bench.OpenRouter, "openrouter", "openai/gpt-9.1:free", 0).Kind = bench.Unpriced
	w.offer(bench.OpenRouter, "openrouter", "openai/gpt-9.1:batch", 0.5).Kind = bench.Special
	w.labOffer("gpt-9.1-latest", 2)
	w.expect("follow_up gpt-9.1")
}

func TestWhatIsNoLaunch(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(*world){
		"a reseller's offer": func(w *world) { w.offer(bench.ModelsDev, "stall", "heron", 1) },
		"an old model":       func(w *world) { w.labOffer("gpt-9.1", 1).Released = w.date.Add(-95) },
		"another effort":     func(w *world) { w.boards["b0"].scores[nth(20)+" (high)"] = 43 },
		"a new board":        func(w *world) { w.addBoard("fresh", bench.Math).scores["heron"] = 9 },
		"a renamed row": func(w *world) {
			w.boards["b0"].scores["heron"] = w.boards["b0"].scores[nth(1)]
			delete(w.boards["b0"].scores, nth(1))
		},
		"a board that restyles every name": func(w *world) {
			b := w.boards["b0"]
			restyled := map[string]float64{}
			for label, score := range b.scores {
				restyled["egret "+strings.TrimPrefix(label, "wren")] = score + 0.5
			}
			b.scores = restyled
		},
		"a catalogue that restyles every name": func(w *world) {
			for _, o := range w.offers[bench.OpenRouter] {
				o.Label = "egret" + o.Label
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.expect()
			change(w)
			w.expect()
			w.expect()
		})
	}
}

func TestAFasterEditionHasItsOwnPriceAndNoLaunch(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.labOffer("gpt-9.1", 2)
	w.expect()
	w.labOffer("gpt-9.1-highspeed", 4)
	w.expect()
	for id, want := range map[string]float64{"gpt-9.1": 2, "gpt-9.1-highspeed": 4} {
		if p := w.before.Model(id).Price; p == nil || p.Input != want {
			t.Errorf("%s has the price %+v, want $%v", id, p, want)
		}
	}
}

func TestAFreeOfferIsALaunchWithoutAPrice(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.offer(bench.OpenRouter, "openrouter", "marsh/heron:free", 0).Kind = bench.Unpriced
	says(t, w.expect("new_model heron")[0], "no list price")
}

func TestAModelThatGoesAndReturnsIsNotNew(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.labOffer("gpt-9.1", 2)
	w.expect()
	delete(w.offers[bench.ModelsDev], "openai/gpt-9.1")
	w.expect()
	w.labOffer("gpt-9.1", 2)
	w.expect()
}

func TestANewCatalogueIsSilentButHidesNoLaunch(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	delete(w.offers, bench.OpenRouter)
	w.expect()
	w.offer(bench.OpenRouter, "openrouter", "marsh/heron", 1)
	w.offer(bench.OpenRouter, "openrouter", "openai/gpt-9.1", 1)
	w.labOffer("gpt-9.1", 2)
	w.expect("new_model gpt-9.1")
}

func TestAModelInABoardsBaselineIsToldWhenItGoesOnSale(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	fresh := w.addBoard("fresh", bench.Math)
	fresh.scores["gpt-9.1"], fresh.scores["gpt-9.2"] = 1, 2
	w.expect()
	w.labOffer("gpt-9.1", 2).Released = w.date
	w.labOffer("gpt-9.2", 2).Released = w.date.Add(-40)
	w.expect("new_model gpt-9.1")
	w.expect()
}

func TestARescoringHidesNoLaunch(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	invert(w.boards["b0"])
	w.boards["b0"].scores["heron"] = 50.5
	w.offer(bench.ModelsDev, "stall", "heron", 1).Released = w.date
	w.expect("rescored b0", "new_model heron")
}

func TestANewSnapshotIsOneQuietLine(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	released := w.date.Add(-200)
	w.labOffer("gpt-9.1", 1).Released = released
	w.expect()
	w.labOffer("gpt-9.1-"+string(released), 1) // the release under its dated name
	w.expect()
	w.labOffer("gpt-9.1-"+string(w.date), 1)
	says(t, w.expect("new_version gpt-9.1")[0], string(w.date.Add(-1)))
	w.expect()
}

func TestASnapshotWithoutAYearIsNotNewEachYear(t *testing.T) {
	t.Parallel()
	m := &bench.Model{Listings: []bench.Listing{{Version: "06-13"}}}
	var known Known
	known.noteVersions(m, "2030-03-01")
	if again := known.noteVersions(m, "2030-06-20"); again != nil || known.Version != "2029-06-13" {
		t.Errorf("it is dated %s, and new again: %v", known.Version, again)
	}
	known = Known{Versions: []string{"2023-06-13"}, Version: "2023-06-13"}
	if known.noteVersions(m, "2030-06-20") != nil {
		t.Error("a snapshot that has only lost its year is new")
	}
	m.Listings[0].Version = "2030-06-13"
	if known.noteVersions(m, "2030-06-20") != nil {
		t.Error("a snapshot whose year is guessed again is new")
	}
	m.Released = "2023-03-14"
	if got := versionDay("06-13", m, "2030-06-20"); got != "2023-06-13" {
		t.Errorf("a snapshot of a 2023 model is dated %s", got)
	}
}

func launchesIn(events []bench.Event) (models []string) {
	for _, e := range events {
		if e.Kind == bench.NewModel {
			models = append(models, e.Model)
		}
	}
	slices.Sort(models)
	return models
}

func TestANewBoardLaunchesOnlyWhatItPutsAmongTheBest(t *testing.T) {
	t.Parallel()
	for source, want := range map[string][]string{"fresh": {"heron"}, bench.OwnPrefix + "fresh": nil} {
		w := newWorld(t)
		w.expect()
		fresh := w.addBoard("fresh", bench.Math)
		fresh.Source, fresh.scores["heron"], fresh.scores["egret"] = source, 79, 23
		if got := launchesIn(w.run()); !slices.Equal(got, want) {
			t.Errorf("from %s the launches are %q, want %q", source, got, want)
		}
		w.expect()
	}
}

func TestANewReleaseHidesNoLaunch(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	b := w.boards["b0"]
	for place := 16; place <= 30; place++ {
		delete(b.scores, nth(place))
	}
	b.version, b.scores["heron"], b.scores["gpt-9.1"] = "2", 79, 23
	if got := launchesIn(w.run()); !slices.Equal(got, []string{"gpt-9.1", "heron"}) {
		t.Errorf("the launches are %q", got)
	}
	w.expect()
}

func TestABoardThatShrinksHidesNoLaunch(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	for place := 11; place <= 30; place++ {
		delete(w.boards["b0"].scores, nth(place))
	}
	w.boards["b0"].scores["heron"] = 65
	w.expect("new_model heron")
}

func TestAWrongReleaseDateLosesNoLaunch(t *testing.T) {
	t.Parallel()
	t.Run("that another source contradicts", func(t *testing.T) {
		w := newWorld(t)
		w.expect()
		o := w.labOffer("gpt-9.6", 2)
		o.Released = w.date.Add(-200)
		w.offer(bench.OpenRouter, "openrouter", "openai/gpt-9.6", 2).Released = w.date
		if e := w.expect("new_model gpt-9.6")[0]; strings.Contains(e.Text, "released on") {
			t.Errorf("it quotes the wrong date: %s", e.Text)
		}
		o.Released = w.date
		w.expect()
	})
	t.Run("that is corrected", func(t *testing.T) {
		w := newWorld(t)
		w.expect()
		o := w.labOffer("gpt-9.6", 2)
		o.Released = w.date.Add(-200)
		w.expect()
		o.Released = w.date
		w.expect("new_model gpt-9.6")
		w.expect()
	})
}

func TestDowntimeLosesNoLaunch(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.labOffer("gpt-9.6", 2).Released = w.date.Add(10)
	w.labOffer("gpt-8.6", 2).Released = w.date.Add(-200)
	w.date = w.date.Add(135)
	w.expect("missed_run", "new_model gpt-9.6")
}

func TestALaunchIsFollowedUpOnceForEachThingThatItLacked(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.news.Top, w.news.BoardTop = 3, 0
	w.expect()
	w.offer(bench.OpenRouter, "openrouter", "openai/gpt-9.1:free", 0).Kind = bench.Unpriced
	launch := w.expect("new_model gpt-9.1")[0]
	w.labOffer("gpt-9.1", 2)
	e := w.expect("follow_up gpt-9.1")[0]
	if says(t, e, "now has a price: $2 in"); e.Amends != launch.ID {
		t.Errorf("it amends %q", e.Amends)
	}
	w.boards["b0"].scores["gpt-9.1"] = 61
	says(t, w.expect("follow_up gpt-9.1")[0], "first results", "one evaluator so far")
	for _, b := range w.boards {
		b.scores["gpt-9.1"] = 61
	}
	says(t, w.expect("follow_up gpt-9.1")[0], "settled score", "6 evaluators")
	w.expect()
}

func TestALaunchIsNotFollowedUpAfterThirtyDays(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.expect()
	w.labOffer("gpt-9.1", 2)
	w.expect("new_model gpt-9.1")
	w.date = w.date.Add(30)
	w.boards["b0"].scores["gpt-9.1"] = 41
	w.expect("missed_run")
}

func TestASnapshotThatScoresFarBetterIsAStory(t *testing.T) {
	t.Parallel()
	for score, want := range map[float64]bench.Reason{41.5: NewerSnapshot, 70.5: BetterSnapshot} {
		w := newWorld(t)
		w.labOffer("gpt-9.1", 1).Released = w.date.Add(-200)
		w.everywhere("gpt-9.1", 41)
		w.expect()
		w.boards["b0"].scores["gpt-9.1-"+string(w.date)] = score
		events := w.run()
		i := slices.IndexFunc(events, func(e bench.Event) bool { return e.Kind == bench.NewVersion })
		if i < 0 || events[i].Reason != want {
			t.Fatalf("at %v the news is %+v", score, events)
		}
		if want == BetterSnapshot {
			says(t, events[i], "70.5%", "the last had 41.1%")
		}
		w.expect()
	}
}

func TestANewLeaderIsSetAgainstTheRunnerUp(t *testing.T) {
	t.Parallel()
	lead := func(w *world) bench.Event {
		events := w.run()
		return events[slices.IndexFunc(events, func(e bench.Event) bool { return e.Board == "b0" && e.Over != "" })]
	}
	w := newWorld(t)
	w.expect()
	w.boards["b0"].scores[nth(8)], w.boards["b0"].scores[nth(9)] = 95, 92
	says(t, lead(w), "takes the lead", "(92.0%)")

	for name, interval := range map[string]float64{"within its interval": 2.6, "within the margin": 0} {
		w = newWorld(t)
		w.boards["b0"].interval = interval
		w.expect()
		w.boards["b0"].scores["heron"] = 80.2
		if e := lead(w); !strings.Contains(e.Text, "shares the lead") || !strings.Contains(e.Text, "level with") {
			t.Errorf("%s: %s", name, e.Text)
		}
	}
}
