package score

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"benchwatch/internal/bench"
)

// minSpread is the least deviation of abilities that may be stretched to the whole scale.
const minSpread = 0.1

// MinPublishers must have measured a model, on MinBoards boards, before its score is no longer provisional.
const MinPublishers = 2

// scale turns abilities into points.
type scale struct{ mean, unit float64 }

func (s scale) points(ability float64) float64 { return centre + s.unit*(ability-s.mean) }

func (s scale) interval(ability, variance float64) (score, stdErr, low, high float64) {
	score, stdErr = s.points(ability), s.unit*math.Sqrt(variance)
	return score, stdErr, score - bench.Z90*stdErr, score + bench.Z90*stdErr
}

// calibrate fits every counted result, and scores each configuration that has one.
func calibrate(s *bench.Snapshot) {
	f := solved(s, func(*bench.Result) bool { return true })
	sc := f.scale()
	for i := range f.models {
		f.models[i].report(sc)
		f.models[i].reportCategories(sc)
	}
	f.holdBack()
}

// scale gives the configurations with MinBoards results mean 50 and deviation 15. Those with fewer are
// left out, so that a board's long tail of small models does not move every score.
func (f *fit) scale() scale {
	var means []float64
	for i := range f.models {
		m := &f.models[i]
		results := m.resultCounts("")
		for j, a := range m.configs {
			if results[j] >= MinBoards {
				means = append(means, a.mean)
			}
		}
	}
	if len(means) >= MinModels {
		if mean, deviation := stat.PopMeanStdDev(means, nil); deviation > minSpread {
			return scale{mean, spread / deviation}
		}
	}
	return scale{0, spread} // too few to set a scale by: keep that of all fitted models
}

// resultCounts counts each configuration's results in a category, or all of them for "".
func (m *model) resultCounts(category bench.Category) (counts [unknowns]int) {
	for g, o := range m.observations {
		if category == "" || o.line.Category == category {
			counts[g.config]++
		}
	}
	return counts
}

// boardCount counts the boards of a category, or all for "", that have tested the model at any effort.
func (m *model) boardCount(category bench.Category) int {
	boards := map[*line]bool{}
	for _, o := range m.observations {
		if category == "" || o.line.Category == category {
			boards[o.line] = true
		}
	}
	return len(boards)
}

// report writes the model's overall scores, and what each result did to them.
func (m *model) report(sc scale) {
	for g, o := range m.observations {
		o.result.Implied = sc.points(o.implied())
		o.result.Lift = sc.unit * g.lift(o)
	}
	boards := m.boardCount("")
	for _, a := range m.configs {
		score, stdErr, low, high := sc.interval(a.mean, a.variance)
		a.config.Calibrated = bench.Estimate{
			Score: bench.Some(score), Error: stdErr, Low: low, High: high,
			Boards: boards, Provisional: len(m.views) < MinPublishers || boards < MinBoards,
		}
	}
}

// reportCategories scores each configuration in the categories that it has a result in.
func (m *model) reportCategories(sc scale) {
	for _, category := range bench.Categories {
		boards := m.boardCount(category)
		if boards == 0 {
			continue
		}
		skill, results := m.skill(category), m.resultCounts(category)
		for i, a := range m.configs {
			if results[i] > 0 {
				score, stdErr, low, high := sc.interval(a.in(skill))
				a.config.CategoryScores = append(a.config.CategoryScores,
					bench.CategoryScore{Category: category, Score: score, Error: stdErr, Low: low, High: high, Boards: boards})
			}
		}
	}
}
