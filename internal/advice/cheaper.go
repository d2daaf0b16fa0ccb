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
	Config     *bench.Config
	Saving     float64 // a share of the other's cost
	Chance     float64 // that it truly trails by no more than Margin
	Confidence Confidence
}

// Cheaper lists the models that score within Margin of a configuration, or above it, and cost at
// least MinSaving less for the workload; the zero workload stands for the 3:1 blend. Those that are
// at least likely as good come first, and within each group the largest saving.
func Cheaper(s *bench.Snapshot, of *bench.Config, w bench.Workload) []Alternative {
	if of == nil || of.Model.Price == nil || !of.Calibrated.Score.OK {
		return nil
	}
	var found []Alternative
	for _, leader := range bench.BestOfEach(s.ByCalibrated) {
		m, c := leader.Model, Best(leader.Model)
		if c == nil || m == of.Model || !available(m, s.Date) || !holds(m, w) {
			continue
		}
		const rounding = 1e-9 // a saving of exactly MinSaving on paper is enough
		saving := 1 - cost(m, w)/cost(of.Model, w)
		lead := c.Calibrated.Score.V - of.Calibrated.Score.V + Margin
		if lead >= 0 && saving >= MinSaving-rounding {
			chance := distuv.UnitNormal.CDF(lead / math.Hypot(c.Calibrated.Error, of.Calibrated.Error))
			found = append(found, Alternative{Config: c, Saving: saving, Chance: chance, Confidence: confidence(chance)})
		}
	}
	slices.SortStableFunc(found, func(a, b Alternative) int {
		if (a.Chance >= likelyChance) != (b.Chance >= likelyChance) {
			return cmp.Compare(b.Chance, a.Chance)
		}
		return cmp.Compare(b.Saving, a.Saving)
	})
	return found
}

// holds reports whether a request fits the model's context, as far as that is known.
func holds(m *bench.Model, w bench.Workload) bool { return m.Context == 0 || w.In <= m.Context }

func cost(m *bench.Model, w bench.Workload) float64 {
	if w.In == 0 && w.Out == 0 {
		return m.Price.Blended()
	}
	return m.Price.Cost(w).USD
}
