package score

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"benchwatch/internal/bench"
)

const (
	wellMeasured = 5  // publishers, for a model's full score to stand for the truth
	enoughModels = 20 // that are well measured, for a publisher's figures to mean something
)

// Coverage says how honest the intervals are on launch day, when one publisher alone has tested a model.
type Coverage struct {
	Publisher string  `json:"publisher"`
	Scores    int     `json:"scores"` // of the well-measured models' configurations that it has tested
	Held      float64 `json:"held"`   // the share of its 90% intervals that hold the full score
	Width     float64 `json:"width"`  // their mean, in points
}

// OnePublisher measures the coverage of each publisher that has tested enough well-measured models.
func OnePublisher(s *bench.Snapshot) []Coverage {
	tested := map[string][]*bench.Model{}
	for _, m := range s.Models {
		if m.Publishers >= wellMeasured {
			for _, p := range publishersOf(resultsOf(m), isFitted) {
				tested[p] = append(tested[p], m)
			}
		}
	}
	all := []Coverage{}
	for _, p := range slices.Sorted(maps.Keys(tested)) {
		if len(tested[p]) >= enoughModels {
			all = append(all, coverageOf(s, p, tested[p]))
		}
	}
	return all
}

// coverageOf hides the other publishers' results for a fifth of the models at a time. The rest keep the
// boards linked.
func coverageOf(s *bench.Snapshot, only string, models []*bench.Model) Coverage {
	c := Coverage{Publisher: only}
	for fold := range folds {
		hidden := map[*bench.Model]bool{}
		for i, m := range models {
			hidden[m] = i%folds == fold
		}
		f := solved(s, func(r *bench.Result) bool { return !hidden[r.Configuration.Model] || r.Board.MeasuredBy() == only })
		sc := f.scaleLike(hidden)
		for _, m := range f.models {
			if !hidden[m.Model] {
				continue
			}
			for _, a := range m.configs {
				_, _, low, high := sc.interval(a.mean, a.variance)
				c.Scores++
				c.Width += high - low
				if full := a.config.Calibrated.Score.V; low <= full && full <= high {
					c.Held++
				}
			}
		}
	}
	c.Held /= float64(c.Scores)
	c.Width /= float64(c.Scores)
	return c
}

// scaleLike is the scale on which the models that are not hidden have the mean and spread of their full scores.
func (f *fit) scaleLike(hidden map[*bench.Model]bool) scale {
	var abilities, scores []float64
	for _, m := range f.models {
		for _, a := range m.configs {
			if !hidden[m.Model] && !a.config.Calibrated.Provisional {
				abilities = append(abilities, a.mean)
				scores = append(scores, a.config.Calibrated.Score.V)
			}
		}
	}
	meanAbility, abilitySpread := stat.PopMeanStdDev(abilities, nil)
	meanScore, scoreSpread := stat.PopMeanStdDev(scores, nil)
	unit := scoreSpread / abilitySpread
	return scale{meanAbility - (meanScore-centre)/unit, unit}
}
