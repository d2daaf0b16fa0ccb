package advice_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

const today bench.Day = "2030-06-30"

// model has one corroborated configuration with a standard error of 2, and one price for all tokens.
func model(id string, score, price float64, changes ...func(*bench.Model)) *bench.Model {
	m := &bench.Model{ID: id, Name: id, Context: 100_000, Price: &bench.Price{Rates: bench.Rates{Input: price, Output: price}}}
	effort(bench.EffortDefault, score, 2)(m)
	for _, change := range changes {
		change(m)
	}
	return m
}

func effort(e bench.Effort, score float64, publishers int) func(*bench.Model) {
	return func(m *bench.Model) {
		m.Publishers = max(m.Publishers, publishers)
		m.Configurations = append(m.Configurations, &bench.Configuration{Model: m, Effort: e, Publishers: publishers, Calibrated: bench.Estimate{Score: bench.Some(score), Error: 2}})
	}
}

func coding(score float64) func(*bench.Model) {
	return func(m *bench.Model) {
		m.Configurations[0].CategoryScores = []bench.CategoryScore{{Category: bench.Coding, Score: score, Error: 3}}
	}
}

func snapshot(models ...*bench.Model) *bench.Snapshot {
	s := &bench.Snapshot{Date: today, Models: models}
	price.MarkWithdrawn(s)
	for _, m := range models {
		s.ByCalibrated = append(s.ByCalibrated, m.Configurations...)
	}
	slices.SortStableFunc(s.ByCalibrated, func(a, b *bench.Configuration) int { return cmp.Compare(b.Calibrated.Score.V, a.Calibrated.Score.V) })
	return s
}

func picked(s *bench.Snapshot, limits advice.Limits) (names []string) {
	for _, c := range advice.Pick(s, limits) {
		names = append(names, c.Configuration.Name())
	}
	return names
}

func cheaper(s *bench.Snapshot, w bench.Workload) (names []string) {
	for _, a := range advice.Cheaper(s, advice.Use{Model: s.Models[0], Effort: s.Models[0].Configurations[0].Effort, Workload: w}, advice.Limits{}) {
		names = append(names, a.Configuration.Name())
	}
	return names
}

func TestNeverRecommended(t *testing.T) {
	for _, tc := range []struct {
		name   string
		change func(*bench.Model)
		want   bool
	}{
		{"deprecated", func(m *bench.Model) { m.Deprecated = true }, false},
		{"retired", func(m *bench.Model) { m.Retires = today.Add(-1) }, false},
		{"retiring in 90 days", func(m *bench.Model) { m.Retires = today.Add(90) }, false},
		{"retiring in 91 days", func(m *bench.Model) { m.Retires = today.Add(91) }, true},
		{"unpriced", func(m *bench.Model) { m.Price = nil }, false},
		{"measured by one publisher", func(m *bench.Model) { m.Publishers = 1 }, false},
		{"without a score", func(m *bench.Model) { m.Configurations[0].Calibrated = bench.Estimate{} }, false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := snapshot(model("alder", 60, 10), model("birch", 90, 1, tc.change))
			if got := picked(s, advice.Limits{}); slices.Contains(got, "birch") != tc.want {
				t.Errorf("picked %q", got)
			}
			if got := cheaper(s, bench.Workload{}); slices.Contains(got, "birch") != tc.want {
				t.Errorf("cheaper are %q", got)
			}
		})
	}
}

func TestWithdrawnModels(t *testing.T) {
	shop, old, marketplace := bench.Listing{Source: bench.ModelsDev, Own: true}, bench.Listing{Source: bench.LiteLLM, Own: true}, bench.Listing{Source: bench.OpenRouter}
	listed := func(l bench.Listing) func(*bench.Model) {
		return func(m *bench.Model) { m.Lab.ID, m.Listings = "acme", append(m.Listings, l) }
	}
	for _, tc := range []struct {
		name   string
		change func(*bench.Model)
		want   bool
	}{
		{"left behind in LiteLLM", func(*bench.Model) {}, false},
		{"in its lab's shop", listed(shop), true},
		{"on OpenRouter", listed(marketplace), true},
		{"with open weights", func(m *bench.Model) { m.Open = true }, true},
		{"under contract", func(m *bench.Model) { m.Price.Basis = bench.Negotiated }, true},
		{"from a lab with no shop to be missing from", func(m *bench.Model) { m.Lab.ID = "other" }, true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := snapshot(model("alder", 60, 10, listed(shop)), model("birch", 90, 1, listed(old), tc.change))
			if p, c := picked(s, advice.Limits{}), cheaper(s, bench.Workload{}); slices.Contains(p, "birch") != tc.want || slices.Contains(c, "birch") != tc.want {
				t.Errorf("picked %q, and cheaper are %q", p, c)
			}
		})
	}
}

func TestAdviceHoldsWhicheverSideOfADisputeIsRight(t *testing.T) {
	disputed := func(m *bench.Model) {
		m.Price.Disputed, m.Price.Checks = true, []bench.Quote{{Rates: bench.Rates{Input: 3, Output: 3}, Contradicts: true}}
	}
	for limit, want := range map[float64]bool{2: false, 4: true} {
		s := snapshot(model("alder", 60, limit), model("birch", 90, 1, disputed))
		if p, c := picked(s, advice.Limits{MaxPrice: limit}), cheaper(s, bench.Workload{}); slices.Contains(p, "birch") != want || slices.Contains(c, "birch") != want {
			t.Errorf("against $%v, picked %q, and cheaper are %q", limit, p, c)
		}
	}
}

func TestPick(t *testing.T) {
	s := snapshot(
		model("alder", 80, 10, coding(76), effort(bench.EffortHigh, 82, 2), effort(bench.EffortMax, 90, 1)),
		model("birch", 75, 2, coding(79), func(m *bench.Model) { m.Context = 200_000 }),
		model("cedar", 60, 0.3, func(m *bench.Model) { m.Open, m.Context = true, 0 }),
	)
	for _, tc := range []struct {
		name   string
		limits advice.Limits
		want   []string
	}{
		{"each model once, at the effort that the leaderboard shows", advice.Limits{}, []string{"alder (max)", "birch", "cedar"}},
		{"the price limit is inclusive", advice.Limits{MaxPrice: 0.3}, []string{"cedar"}},
		{"open weights", advice.Limits{Open: true}, []string{"cedar"}},
		{"an unknown context is too small", advice.Limits{Context: 200_000}, []string{"birch"}},
		{"a category reorders, and needs results", advice.Limits{Category: bench.Coding}, []string{"birch", "alder"}},
		{"nothing fits", advice.Limits{MaxPrice: 0.01}, nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := picked(s, tc.limits); !slices.Equal(got, tc.want) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestPickSaysHowSure(t *testing.T) {
	oneError := 2 * math.Sqrt2 // of a difference between two scores
	for _, tc := range []struct {
		name    string
		scores  []float64
		chances []float64
		first   advice.Confidence
	}{
		{"alone", []float64{70}, []float64{1}, advice.VeryLikely},
		{"far ahead", []float64{90, 10}, []float64{1, 0}, advice.VeryLikely},
		{"one standard error ahead", []float64{70 + oneError, 70}, []float64{0.8413, 0.1587}, advice.Likely},
		{"level", []float64{70, 70, 70}, []float64{1. / 3, 1. / 3, 1. / 3}, advice.Possibly},
		{"the first of a crowd is still possibly the best", slices.Repeat([]float64{70}, 10), slices.Repeat([]float64{0.1}, 10), advice.Possibly},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var models []*bench.Model
			for _, score := range tc.scores {
				models = append(models, model("any", score, 1))
			}
			choices := advice.Pick(snapshot(models...), advice.Limits{})
			for i, want := range tc.chances {
				if !(math.Abs(choices[i].Chance-want) < 0.001) {
					t.Errorf("choice %d has chance %v, want %v", i, choices[i].Chance, want)
				}
			}
			if choices[0].Confidence != tc.first {
				t.Errorf("got %q, want %q", choices[0].Confidence, tc.first)
			}
		})
	}
}

func TestCheaper(t *testing.T) {
	wordy := func(m *bench.Model) { m.Price.Output, m.Context = 13, 1_000_000 } // a task costs 70% as much
	s := snapshot(
		model("used", 70, 10, effort(bench.EffortHigh, 75, 2)),
		model("better", 76, 8),
		model("level", 70, 5),
		model("at-the-margin", 68, 1),
		model("worse", 67.9, 0.1),
		model("barely-cheaper", 90, 8.1),
		model("wordy", 72, 1, wordy),
	)
	for _, tc := range []struct {
		name     string
		workload bench.Workload
		want     []string
	}{
		{"the surest first, then by saving", bench.Workload{}, []string{"wordy", "better", "level", "at-the-margin"}},
		{"priced for the workload", bench.Workload{In: 10, Out: 100}, []string{"better", "level", "at-the-margin"}},
		{"the request must fit", bench.Workload{In: 500_000, Out: 100}, []string{"wordy"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := cheaper(s, tc.workload); !slices.Equal(got, tc.want) {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}

	level := advice.Cheaper(s, advice.Use{Model: s.Models[0], Effort: s.Models[0].Configurations[0].Effort}, advice.Limits{})[2]
	if level.Saving != 0.5 || math.Abs(level.Chance-0.7602) > 0.001 || level.Confidence != advice.Likely {
		t.Errorf("got %+v, want half the cost and a chance of 0.760", level)
	}
}

func TestCheaperNeedsAScoreAndAPrice(t *testing.T) {
	unpriced := model("alder", 50, 1, func(m *bench.Model) { m.Price = nil })
	unscored := model("birch", 50, 9, func(m *bench.Model) { m.Configurations[0].Calibrated = bench.Estimate{} })
	s := snapshot(unpriced, unscored, model("cedar", 90, 0.1))
	for _, u := range []advice.Use{{Model: unpriced}, {Model: unscored}, {Model: unscored, Effort: unscored.Configurations[0].Effort}} {
		if got := advice.Cheaper(s, u, advice.Limits{}); got != nil {
			t.Errorf("got %+v", got)
		}
	}
}
