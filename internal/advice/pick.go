package advice

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"benchwatch/internal/bench"
)

// Limits narrow a pick. The zero value admits every model.
type Limits struct {
	Category bench.Category
	MaxPrice float64 // of the 3:1 blend, in USD per million tokens
	Open     bool
	Context  int
}

func (l Limits) admit(m *bench.Model) bool {
	return (l.MaxPrice <= 0 || worstCost(m.Price, bench.Workload{}) <= l.MaxPrice+rounding) && (m.Open || !l.Open) && m.Context >= l.Context
}

// Choice is a model within the limits.
type Choice struct {
	Configuration *bench.Configuration
	Score         float64 // what orders the choices: the calibrated score, in the category if there is one
	Chance        float64 // that it is truly the best of the choices
	Confidence    Confidence
}

// Pick lists every model within the limits, best first, each at its best effort.
func Pick(s *bench.Snapshot, limits Limits) []Choice {
	var choices []Choice
	for _, m := range onSale(s) {
		if limits.admit(m) {
			if c, belief := bestAt(m, limits.Category); c != nil {
				choices = append(choices, Choice{Configuration: c, Score: belief.Mu})
			}
		}
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.Score, a.Score) })

	beliefs := make([]distuv.Normal, len(choices))
	for i, choice := range choices {
		beliefs[i], _ = ability(choice.Configuration, limits.Category)
	}
	for i, chance := range chancesOfBest(beliefs) {
		choices[i].Chance, choices[i].Confidence = chance, confidence(chance)
	}
	return choices
}

// chancesOfBest gives each of some independent scores, highest first, its chance of being the highest.
// It follows the distribution of the maximum in small steps, and shares out each step's probability
// by how fast each score's own distribution grows there.
func chancesOfBest(scores []distuv.Normal) []float64 {
	const steps, reach = 128, 5 // reach is in standard errors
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
		}
		for i, rate := range rates {
			if allBelow > 0 {
				chances[i] += allBelow * rate
				total += allBelow * rate
			}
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
