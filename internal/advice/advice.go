// Package advice recommends models by their calibrated scores and prices, and says how sure it is.
// docs/prices.md gives the rules.
package advice

import (
	"gonum.org/v1/gonum/stat/distuv"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

// Confidence is a chance in words. Each reads well alone, and before "the best" or "as good".
type Confidence string

// The confidences, surest first.
const (
	VeryLikely  Confidence = "very likely"  // 90% or more
	Likely      Confidence = "likely"       // 70% or more
	Possibly    Confidence = "possibly"     // 5% or more
	ProbablyNot Confidence = "probably not" // less
)

const (
	veryLikelyChance = 0.9
	likelyChance     = 0.7
)

func confidence(chance float64) Confidence {
	switch {
	case chance >= veryLikelyChance:
		return VeryLikely
	case chance >= likelyChance:
		return Likely
	case chance >= 0.05:
		return Possibly
	}
	return ProbablyNot
}

// Best is the configuration that advice judges the model by: the one that the leaderboard shows. It is nil
// until a second publisher has measured the model, at any effort.
func Best(m *bench.Model) *bench.Configuration {
	c, _ := bestAt(m, "")
	return c
}

// bestAt is Best by the score in one category, or overall with "".
func bestAt(m *bench.Model, category bench.Category) (best *bench.Configuration, belief distuv.Normal) {
	if m.Publishers > 1 {
		best = leaderboard.CalibratedIn(category).Best(m.Configurations)
	}
	if best != nil {
		belief, _ = ability(best, category)
	}
	return best, belief
}

// ability is what is known of a configuration's true score in one category, or overall with "".
func ability(c *bench.Configuration, category bench.Category) (distuv.Normal, bool) {
	if category == "" {
		return distuv.Normal{Mu: c.Calibrated.Score.V, Sigma: c.Calibrated.Error}, c.Calibrated.Score.OK
	}
	skill, ok := c.CategoryScore(category)
	return distuv.Normal{Mu: skill.Score, Sigma: skill.Error}, ok
}
