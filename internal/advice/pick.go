package advice

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/price"
)

// Choice is a model within the limits.
type Choice struct {
	Configuration *bench.Configuration
	Deal
	Score      float64 // what orders the choices: the calibrated score, in the category if there is one
	TaskUSD    float64 // at the deal's price
	Chance     float64 // that it is truly the best of the choices
	Confidence Confidence
}

// Pick lists every model within the limits, best first, each at its best effort within them.
func Pick(s *bench.Snapshot, limits Limits) []Choice {
	choices := newMarket(s, limits).choices(corroborated)
	beliefs := make([]distuv.Normal, len(choices))
	for i, choice := range choices {
		beliefs[i], _ = ability(choice.Configuration, limits.Category)
	}
	for i, chance := range chancesOfBest(beliefs) {
		choices[i].Chance, choices[i].Confidence = chance, confidence(chance)
	}
	return choices
}

// choices ranks the models that pass the test.
func (k market) choices(test func(*bench.Model) bool) []Choice {
	by := leaderboard.CalibratedIn(k.Category)
	var choices []Choice
	for m := range k.models(test) {
		deal := k.deal(m, Use{Model: m})
		if deal.Price == nil {
			continue
		}
		affordable := slices.DeleteFunc(slices.Clone(m.Configurations), func(c *bench.Configuration) bool { return !k.affords(c, deal.Price) })
		if c := by.Best(affordable); c != nil {
			choices = append(choices, Choice{Configuration: c, Deal: deal, Score: by.Of(c).V, TaskUSD: taskUSD(c, deal.Price.Rates)})
		}
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Score, a.Score) })
	return choices
}

// Shortfall counts the models that Pick had to leave out, by the first reason that applies.
type Shortfall struct {
	Scored       int // all that have a score for the work
	Outside      int // beyond the limits
	NotSold      int // unpriced, retiring or withdrawn
	OnePublisher int
}

// WhyNone explains a Pick that found nothing.
func WhyNone(s *bench.Snapshot, limits Limits) (why Shortfall) {
	k := newMarket(s, limits)
	for _, m := range s.Models {
		if bestIn(m, limits.Category) == nil {
			continue
		}
		why.Scored++
		switch {
		case !k.Admits(m):
			why.Outside++
		case !price.Sells(m, k.horizon):
			why.NotSold++
		case !corroborated(m):
			why.OnePublisher++
		default:
			why.Outside++
		}
	}
	return why
}

// chancesOfBest gives each of some independent scores, highest first, its chance of being the highest.
// It follows the distribution of the maximum in small steps, and shares out each step's probability
// by how fast each score's own distribution grows there.
func chancesOfBest(scores []distuv.Normal) []float64 {
	const steps, reach = 128, 5 // reach is in standard errors
	const negligible = 1e-20    // a chance that the maximum is this low
	chances := make([]float64, len(scores))
	if len(scores) == 0 {
		return chances
	}
	low, high := scores[0].Mu-reach*scores[0].Sigma, scores[0].Mu
	for _, s := range scores {
		high = max(high, s.Mu+reach*s.Sigma)
	}
	rates := make([]float64, len(scores))
	var total float64
	for step := range steps {
		x := low + (high-low)*(float64(step)+0.5)/steps
		allBelow := 1.0
		for i, s := range scores {
			rates[i] = 0
			if x < s.Mu+reach*s.Sigma {
				below := s.CDF(x)
				allBelow *= below
				rates[i] = s.Prob(x) / below
			}
			if allBelow < negligible {
				break
			}
		}
		if !(allBelow >= negligible) {
			continue
		}
		for i, rate := range rates {
			chances[i] += allBelow * rate
			total += allBelow * rate
		}
	}
	if !(total > 0) { // the scores have no error
		chances[0], total = 1, 1
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}
