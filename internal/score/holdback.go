package score

import (
	"math"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

// unconfirmed reports whether all that is known of the model is one result, or its own lab's.
func (m *model) unconfirmed() bool {
	independent := 0
	for _, o := range m.observations {
		if !o.result.InHouse() {
			independent++
		}
	}
	return independent < 2
}

// holdBack keeps unconfirmed models behind the leader of each table. Among hundreds of such claims the
// highest is more often luck or tuning than a record. The top of the interval stays where it was.
func (f *fit) holdBack() {
	var unconfirmed []*bench.Configuration
	leaders := map[bench.Category]float64{}
	lead := func(category bench.Category, score float64) {
		if best, ok := leaders[category]; !ok || score > best {
			leaders[category] = score
		}
	}
	for i := range f.models {
		doubtful := f.models[i].unconfirmed()
		for _, a := range f.models[i].configs {
			if doubtful {
				unconfirmed = append(unconfirmed, a.config)
				continue
			}
			lead("", a.config.Calibrated.Score.V)
			for _, in := range a.config.CategoryScores {
				lead(in.Category, in.Score)
			}
		}
	}
	for _, c := range unconfirmed {
		e := &c.Calibrated
		if leader, ok := leaders[""]; ok {
			e.HeldBack = excess(e.Score.V, e.Error, leader-leaderboard.TieMargin)
			e.Score.V -= e.HeldBack
			e.Low -= e.HeldBack
		}
		for i := range c.CategoryScores {
			in := &c.CategoryScores[i]
			if leader, ok := leaders[in.Category]; ok {
				by := excess(in.Score, in.Error, leader-leaderboard.TieMargin)
				in.Score -= by
				in.Low -= by
			}
		}
	}
}

// excess is how far a normal belief's mean falls once it is known to lie below a ceiling. That is
// nothing for one far below it, and it keeps the order of those above it.
func excess(mean, stdErr, ceiling float64) float64 {
	const farthest = 30 // standard errors, beyond which the tail underflows
	z := (mean - ceiling) / stdErr
	if z > farthest {
		return stdErr * (z + 1/z)
	}
	density := math.Exp(-z*z/2) / math.Sqrt(2*math.Pi)
	below := math.Erfc(z/math.Sqrt2) / 2
	return stdErr * density / below
}
