package advice

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"benchwatch/internal/bench"
)

// What "about as good for less" means.
const (
	Margin    = 2.0 // the most calibrated points that an alternative may trail by
	MinSaving = 0.2 // the least share of the cost that it must save
)

// Alternative is a model that is about as good as another and costs less.
type Alternative struct {
	Configuration *bench.Configuration
	Saving        float64 // a share of the other's cost
	Chance        float64 // that it truly trails by no more than Margin
	Confidence    Confidence
}

// Cheaper lists the models that score within Margin of a configuration, or above it, and cost at
// least MinSaving less for the workload; the zero workload stands for the 3:1 blend. The very likely
// come first, then the likely, then the rest, and within each group the largest saving.
func Cheaper(s *bench.Snapshot, of *bench.Configuration, w bench.Workload) []Alternative {
	if of == nil || of.Model.Price == nil || !of.Calibrated.Score.OK {
		return nil
	}
	var found []Alternative
	for _, m := range onSale(s) {
		if c := Best(m); c != nil && replaces(c, of, w) {
			chance := distuv.UnitNormal.CDF(lead(c, of) / math.Hypot(c.Calibrated.Error, of.Calibrated.Error))
			saving := 1 - cost(m.Price.Rates, w)/cost(of.Model.Price.Rates, w)
			found = append(found, Alternative{Configuration: c, Saving: saving, Chance: chance, Confidence: confidence(chance)})
		}
	}
	slices.SortStableFunc(found, func(a, b Alternative) int {
		if (a.Chance >= likelyChance) != (b.Chance >= likelyChance) || (a.Chance >= veryLikelyChance) != (b.Chance >= veryLikelyChance) {
			return cmp.Compare(b.Chance, a.Chance)
		}
		return cmp.Compare(b.Saving, a.Saving)
	})
	return found
}

// lead is how far c stands above the least score that is about as good as of's.
func lead(c, of *bench.Configuration) float64 {
	return c.Calibrated.Score.V - of.Calibrated.Score.V + Margin
}

func replaces(c, of *bench.Configuration, w bench.Workload) bool {
	return c.Model != of.Model && Holds(c.Model, w) && lead(c, of) >= 0 &&
		undercuts(worstCost(c.Model.Price, w), cost(of.Model.Price.Rates, w))
}

// Saves reports whether one price is at least MinSaving below another for the workload.
func Saves(r, than bench.Rates, w bench.Workload) bool {
	return undercuts(cost(r, w), cost(than, w))
}

func undercuts(usd, than float64) bool { return 1-usd/than >= MinSaving-rounding }

// Holds reports whether a request fits the model's context, as far as that is known.
func Holds(m *bench.Model, w bench.Workload) bool { return m.Context == 0 || w.Prompt() <= m.Context }
