package pipeline_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/pipeline"
)

func TestAnExtraordinaryClaimIsHeldAndToldOnce(t *testing.T) {
	for name, c := range map[string]struct {
		source  string
		corrupt func(sheet) sheet
		words   string
	}{
		"one lab's prices in another unit": {bench.ModelsDev, func(s sheet) sheet { return s.scaled("anthropic", 0.001) }, "prices changed at once"},
		"input and output swapped":         {bench.ModelsDev, sheet.swapped, "16 of its 16 prices changed at once"},
		"one price fivefold": {
			bench.ModelsDev, func(s sheet) sheet { return s.with("openai/gpt-9.2", 10, 40) },
			"gpt-9.2 at openai went from $2 in / $8 out to $10 in / $40 out",
		},
		"a row as fractions":      {liveBench, func(s sheet) sheet { return s.with("wren-1", 0.9, 0.85, 0.8, 0.4) }, "wren-1 went from"},
		"a score that leaps":      {epoch, func(s sheet) sheet { return s.with("wren-20", 99, 28, 23, 53) }, "GPQA Diamond: wren-20 went from 33 to 99"},
		"a row of full marks":     {liveBench, func(s sheet) sheet { return s.with("heron", 100, 100, 100, 100) }, "heron arrived with full marks"},
		"a board reversed":        {epoch, sheet.reversed, "upside down"},
		"two columns swapped":     {epoch, sheet.swapped, "order no longer resembles"},
		"columns of one table":    {liveBench, sheet.swapped, "LiveBench"},
		"a board without its top": {liveBench, func(s sheet) sheet { return s[5:] }, "lost its leader and 4 other rows"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarket(t)
			good, before := m.sheets[c.source], figures(m.Snapshot)
			m.sheets[c.source] = c.corrupt(good)
			says(t, m.day("source_stale "+c.source), c.words, "last good values stand")
			m.day()
			if !maps.Equal(figures(m.Snapshot), before) {
				t.Error("the last good values do not stand")
			}
			if held := m.Snapshot.Source(c.source).FaultsOf(bench.Doubted); len(held) == 0 || held[0].RunsLeft != 1 {
				t.Errorf("the source shows %+v as held", held)
			}
			m.sheets[c.source] = good
			m.day()
			if faults := m.Snapshot.Source(c.source).Faults; len(faults) > 0 {
				t.Errorf("%+v is still held", faults)
			}
		})
	}
}

// figures is every score and list price.
func figures(s *bench.Snapshot) map[string]float64 {
	all := map[string]float64{}
	for _, b := range s.Boards {
		for _, r := range b.Results {
			all[b.ID+" "+r.Label] = r.Score
		}
	}
	for _, m := range s.Models {
		if m.ListPrice != nil {
			all[m.ID] = m.ListPrice.Blended()
		}
	}
	return all
}

func TestAClaimThatStandsIsToldOnTheThirdRun(t *testing.T) {
	m := newMarket(t)
	m.sheets[bench.ModelsDev] = m.sheets[bench.ModelsDev].with("openai/gpt-9.8", 1, 4)
	m.day("source_stale models-dev")
	m.expect() // the same date again is no further run
	m.day()
	m.costs("gpt-9.8", 8)
	m.day("price gpt-9.8")
	m.costs("gpt-9.8", 1)
}

func TestASecondSourceConfirmsAClaimAtOnce(t *testing.T) {
	m := newMarket(t)
	for _, source := range []string{bench.ModelsDev, bench.OpenRouter} {
		m.sheets[source] = m.sheets[source].with("openai/gpt-9.8", 1, 4)
	}
	m.day("price gpt-9.8")
}

func TestOneSellersWrongPricesHideNoOtherSellersCut(t *testing.T) {
	m := newMarket(t)
	m.sheets[bench.ModelsDev] = m.sheets[bench.ModelsDev].scaled("anthropic", 0.001).with("openai/gpt-9.4", 2, 8)
	says(t, m.day("source_stale models-dev", "price gpt-9.4"), "8 of anthropic's 8 prices")
	m.costs("claude-opus-9.3", 3)
}

func TestOrdinaryChangesAreToldTheSameDay(t *testing.T) {
	m := newMarket(t)
	m.sheets[bench.ModelsDev] = m.sheets[bench.ModelsDev].with("openai/gpt-9.8", 2, 8).with("openai/gpt-9.7", 3.5, 14).with("openai/gpt-9.6", 9, 36)
	m.day("price gpt-9.8", "price gpt-9.7", "price gpt-9.6")
	m.sheets[liveBench] = m.sheets[liveBench].scaled("", 0.9)
	m.day("rescored livebench")
	m.sheets[epoch] = m.sheets[epoch].with("wren-5", 96, 73, 68, 48)
	says(t, m.run(), "GPQA Diamond")
	if faults := m.Snapshot.Source(epoch).Faults; len(faults) > 0 {
		t.Errorf("%+v is held", faults)
	}
}

func TestAnOldCopyUndoesNoNews(t *testing.T) {
	for name, older := range map[string]func(sheet) sheet{
		"that was read":       func(s sheet) sheet { return s },
		"that was never read": func(s sheet) sheet { return s.with("anthropic/claude-opus-9.1", 1.01, 4) },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarket(t)
			old := m.sheets[bench.ModelsDev]
			current := old.with("openai/gpt-9.4", 2, 8) // OpenRouter lags at the old price, which confirms nothing
			m.sheets[bench.ModelsDev] = current
			m.day("price gpt-9.4")
			m.sheets[bench.ModelsDev] = older(old)
			says(t, m.day("source_stale models-dev"), "back")
			m.costs("gpt-9.4", 2)
			m.sheets[bench.ModelsDev] = current
			m.day()
		})
	}
}

// flood gives OpenRouter 200 rows that are numbered by a format, and the real model "qwen10".
func (m *market) flood(format string) {
	offers := m.sheets[bench.OpenRouter].with("qwen/qwen10", 1, 4)
	for i := range 200 {
		offers = append(offers, sheetRow{fmt.Sprintf(format, i), []float64{1, 1}})
	}
	m.sheets[bench.OpenRouter] = offers
}

func TestTrialRowsAreNoLaunchesAndHideNone(t *testing.T) {
	m := newMarket(t)
	m.flood("acme/dummy-%d-do-not-use")
	m.sheets[liveBench] = m.sheets[liveBench].with("test", 100, 100, 100, 100)
	m.day("new_model qwen10")
	for range bench.HoldRuns {
		m.day()
	}
}

func TestAFloodOfNewRowsHidesNoLaunch(t *testing.T) {
	m := newMarket(t)
	m.flood("acme/load-%d")
	says(t, m.day("new_model qwen10", "source_stale openrouter"), "gained 200 models at once")
}

func TestALaunchInsideAHeldPayloadIsToldWithoutItsDoubtfulFigures(t *testing.T) {
	t.Run("a board", func(t *testing.T) {
		m := newMarket(t)
		m.sheets[epoch] = m.sheets[epoch].reversed().with("heron-2", 95, 95, 95, 95)
		m.day("new_model heron-2", "source_stale epoch")
		if heron := m.Snapshot.Model("heron-2"); len(heron.Configurations) > 0 || len(heron.Listings) == 0 {
			t.Errorf("it has the results %v and the listings %v", heron.Configurations, heron.Listings)
		}
	})
	t.Run("a price list", func(t *testing.T) {
		m := newMarket(t)
		good := m.sheets[bench.ModelsDev].with("openai/gpt-10", 5, 20)
		m.sheets[bench.ModelsDev] = good.swapped()
		m.day("new_model gpt-10", "source_stale models-dev")
		if p := m.Snapshot.Model("gpt-10").ListPrice; p != nil {
			t.Errorf("it costs %+v", p.Rates)
		}
		m.sheets[bench.ModelsDev] = good
		m.day()
		m.costs("gpt-10", 5)
	})
	t.Run("a cut list, between runs", func(t *testing.T) {
		m := newMarket(t)
		m.sheets[bench.ModelsDev] = m.sheets[bench.ModelsDev][:4].with("openai/gpt-10", 5, 20)
		m.publish()
		poller := pipeline.Poller{Pipeline: m.Pipeline}
		if events, err := poller.Poll(t.Context(), nil); err != nil || !slices.Equal(summary(events), []string{"new_model gpt-10"}) {
			t.Fatalf("the poll found %v, %v", summary(events), err)
		}
		m.day("source_stale models-dev")
		m.day() // the poll was no run
		m.costs("claude-opus-9.3", 3)
	})
}

// Each source is corrupted for a day in every way, while another has real news.
func TestOneBadDayMakesNoFalseAlarmAndHidesNoNews(t *testing.T) {
	corruptions := []struct {
		name  string
		apply func(r *rand.Rand, now, earlier sheet) sheet
	}{
		{"scaled", func(r *rand.Rand, s, _ sheet) sheet {
			return s.scaled("", []float64{0.001, 0.01, 0.1, 0.5, 2, 1000}[r.IntN(6)])
		}},
		{"one row scaled", func(r *rand.Rand, s, _ sheet) sheet {
			i := r.IntN(len(s))
			return s.with(s[i].name, s[i:i+1].scaled("", 0.01)[0].cells...)
		}},
		{"swapped", func(_ *rand.Rand, s, _ sheet) sheet { return s.swapped() }},
		{"reversed", func(_ *rand.Rand, s, _ sheet) sheet { return s.reversed() }},
		{"cut at the end", func(r *rand.Rand, s, _ sheet) sheet { return s[:1+r.IntN(len(s)-1)] }},
		{"cut at the start", func(r *rand.Rand, s, _ sheet) sheet { return s[3+r.IntN(len(s)-3):] }},
		{"duplicated", func(_ *rand.Rand, s, _ sheet) sheet { return slices.Concat(s, s) }},
		{"an old copy", func(_ *rand.Rand, _, earlier sheet) sheet { return earlier }},
	}
	for seed, source := range []string{liveBench, epoch, bench.ModelsDev, bench.OpenRouter} {
		t.Run(source, func(t *testing.T) {
			m, r := newMarket(t), rand.New(rand.NewPCG(uint64(seed), 13))
			for round, i := range r.Perm(len(corruptions)) {
				how := corruptions[i]
				alerts := func(when string, want ...string) {
					t.Helper()
					events := slices.DeleteFunc(m.run(), func(e bench.Event) bool {
						return !slices.Contains([]bench.Kind{bench.NewModel, bench.PriceChange, bench.RankChange}, e.Kind)
					})
					if got := slices.Sorted(slices.Values(summary(events))); !slices.Equal(got, want) {
						t.Fatalf("%s %q the alerts are %q, want %q:\n%sThe source has %+v", when, how.name, got, want, texts(events), m.Snapshot.Source(source).Faults)
					}
				}
				cut := func(source string) string {
					row := m.sheets[source][8+r.IntN(8)]
					m.sheets[source] = m.sheets[source].with(row.name, 0.9*row.cells[0], 0.9*row.cells[1])
					_, model, _ := strings.Cut(row.name, "/")
					return "price " + model
				}

				earlier := m.sheets[source]
				switch source {
				case bench.ModelsDev:
					alerts("before", cut(source))
				case bench.OpenRouter:
					m.sheets[source] = earlier.scaled("openai/gpt-9.1", 1.06)
					alerts("before")
				default:
					m.sheets[source] = earlier.scaled("wren-20", 1.001)
					alerts("before")
				}

				good := m.sheets[source]
				m.sheets[source] = how.apply(r, good, earlier)
				launch := fmt.Sprint("gpt-10.", round+1)
				if source == bench.ModelsDev {
					m.sheets[bench.OpenRouter] = m.sheets[bench.OpenRouter].with("openai/"+launch, 3, 9)
					alerts("on the day of", "new_model "+launch)
				} else {
					m.sheets[bench.ModelsDev] = m.sheets[bench.ModelsDev].with("openai/"+launch, 3, 9)
					alerts("on the day of", "new_model "+launch, cut(bench.ModelsDev))
				}
				m.sheets[source] = good
				alerts("after")
			}
		})
	}
}

// A list that drops a model again looks like an old copy of itself, so the retraction waits too.
func TestAModelOfOneDayIsRetractedOnTheThirdRun(t *testing.T) {
	m := newMarket(t)
	usual := m.sheets[bench.ModelsDev]
	m.sheets[bench.ModelsDev] = usual.with("openai/gpt-10", 5, 20)
	m.day("new_model gpt-10")
	m.sheets[bench.ModelsDev] = usual
	m.day("source_stale models-dev")
	m.day()
	m.day("retracted gpt-10")
}
