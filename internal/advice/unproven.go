package advice

import (
	"slices"

	"benchwatch/internal/bench"
)

// Of the models that only one publisher has measured, people ask after a few recent ones.
const (
	mostUnproven = 3
	unprovenDays = 90
)

// MaybeCheaper lists the best recent models that Cheaper leaves out only for want of a second publisher.
func MaybeCheaper(s *bench.Snapshot, of *bench.Configuration, w bench.Workload) []*bench.Model {
	return unproven(s, func(c *bench.Configuration) bool { return replaces(c, of, w) })
}

// MaybeBest lists the best recent models that Pick leaves out only for want of a second publisher, and
// that come within Margin of its choices' best.
func MaybeBest(s *bench.Snapshot, limits Limits, choices []Choice) []*bench.Model {
	return unproven(s, func(c *bench.Configuration) bool {
		belief, ok := ability(c, limits.Category)
		return ok && limits.admit(c.Model) && (len(choices) == 0 || belief.Mu >= choices[0].Score-Margin)
	})
}

func unproven(s *bench.Snapshot, fits func(*bench.Configuration) bool) (models []*bench.Model) {
	for _, m := range onSale(s) {
		recent := m.Released != "" && s.Date.Sub(m.Released) <= unprovenDays
		if recent && len(models) < mostUnproven && Best(m) == nil &&
			slices.ContainsFunc(m.Configurations, func(c *bench.Configuration) bool { return c.Calibrated.Score.OK && fits(c) }) {
			models = append(models, m)
		}
	}
	return models
}
