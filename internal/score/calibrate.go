package score

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"benchwatch/internal/bench"
)

// z90 is the half-width of a 90% normal interval, in standard errors.
const z90 = 1.6449

// minSpread is the least deviation of abilities that may be stretched to the whole scale.
const minSpread = 0.1

// calibrate fits every counted result, and reports the abilities of the configurations that have
// an index, scaled so that theirs have mean 50 and deviation 15.
func calibrate(s *bench.Snapshot) {
	f := solved(s, func(*bench.Result) bool { return true })

	var means []float64
	for m, i := range f.indexed {
		means = append(means, m.configs[i].mean)
	}
	if len(means) == 0 {
		return
	}
	mean, deviation := stat.PopMeanStdDev(means, nil)
	if len(means) < MinModels || !(deviation > minSpread) {
		mean, deviation = 0, 1 // too few to set a scale by: keep that of all fitted models
	}
	unit := spread / deviation
	for m, i := range f.indexed {
		a := m.configs[i]
		score, stdErr := centre+unit*(a.mean-mean), unit*math.Sqrt(a.variance)
		a.config.Calibrated = bench.Estimate{Score: bench.Some(score), Error: stdErr, Low: score - z90*stdErr, High: score + z90*stdErr}
		a.config.CategoryScores = make([]bench.CategoryScore, 0, len(a.config.Means))
		for _, category := range a.config.Means {
			ability, variance := m.skill(i, category.Category)
			a.config.CategoryScores = append(a.config.CategoryScores, bench.CategoryScore{Category: category.Category, Score: centre + unit*(ability-mean), Error: unit * math.Sqrt(variance)})
		}
	}
}

// indexed yields each configuration that has an index, as its model and its place there.
func (f *fit) indexed(yield func(*model, int) bool) {
	for i := range f.models {
		for j, a := range f.models[i].configs {
			if a.config.Index.OK && !yield(&f.models[i], j) {
				return
			}
		}
	}
}
