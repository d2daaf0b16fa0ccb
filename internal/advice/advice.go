// Package advice recommends models by their calibrated scores and task costs, and says how sure it is.
// docs/costs.md gives the rules.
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

// AtLeastLikely reports whether the chance is high enough to act on.
func (c Confidence) AtLeastLikely() bool { return c == VeryLikely || c == Likely }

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
	if !corroborated(m) {
		return nil
	}
	return bestIn(m, "")
}

func corroborated(m *bench.Model) bool { return m.Publishers > 1 }

// bestIn is the model's best effort in one category, or overall with "". It is nil without a score.
func bestIn(m *bench.Model, category bench.Category) *bench.Configuration {
	return leaderboard.CalibratedIn(category).Best(m.Configurations)
}

// Score is what advice compares: the calibrated score in the category. An effort that has none there
// has its overall score, moved by as much as the model's other efforts are.
func Score(c *bench.Configuration, category bench.Category) bench.Num {
	if in, ok := c.CategoryScore(category); ok {
		return bench.Some(in.Score)
	}
	score := c.Calibrated.Score
	if other := bestIn(c.Model, category); other != nil {
		in, _ := ability(other, category)
		score.V += in.Mu - other.Calibrated.Score.V
	}
	return score
}

// ability is what is known of a configuration's true score in one category, or overall with "".
func ability(c *bench.Configuration, category bench.Category) (distuv.Normal, bool) {
	if category == "" {
		return distuv.Normal{Mu: c.Calibrated.Score.V, Sigma: c.Calibrated.Error}, c.Calibrated.Score.OK
	}
	skill, ok := c.CategoryScore(category)
	return distuv.Normal{Mu: skill.Score, Sigma: skill.Error}, ok
}
