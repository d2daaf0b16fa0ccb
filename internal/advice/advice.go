// Package advice recommends models by their calibrated scores and prices, and says how sure it is.
// docs/prices.md gives the rules.
package advice

import (
	"slices"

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

// Best is the configuration that advice judges the model by: the one with the highest calibrated
// score of those that more than one publisher has measured. Failing that, publishers who ran other efforts
// vouch for one, since the fit ties a model's efforts together. It is nil if there is none.
func Best(m *bench.Model) *bench.Configuration {
	c, _ := bestAt(m, "")
	return c
}

// bestAt is Best by the score in one category, or overall with "".
func bestAt(m *bench.Model, category bench.Category) (best *bench.Configuration, belief distuv.Normal) {
	by := leaderboard.CalibratedIn(category)
	best = by.Best(slices.DeleteFunc(slices.Clone(m.Configurations), func(c *bench.Configuration) bool { return !c.Corroborated() }))
	if best == nil && m.Publishers > 1 {
		best = by.Best(m.Configurations)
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
