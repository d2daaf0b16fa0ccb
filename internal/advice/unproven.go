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

// MaybeCheaper lists the best recent models that Changes leaves out only for want of a second publisher.
func MaybeCheaper(s *bench.Snapshot, u Use, limits Limits) (models []*bench.Model) {
	u, limits = u.Settle(limits)
	if !u.billable() {
		return nil
	}
	k := newMarket(s, limits)
	for _, c := range k.otherModels(u, k.unproven) {
		models = append(models, c.Model)
	}
	return models[:min(len(models), mostUnproven)]
}

// MaybeBest lists the best recent models that Pick leaves out only for want of a second publisher, and
// that come within Margin of its choices' best.
func MaybeBest(s *bench.Snapshot, limits Limits, choices []Choice) (models []*bench.Model) {
	k := newMarket(s, limits)
	behind := func(c Choice) bool { return len(choices) > 0 && c.Score < choices[0].Score-Margin }
	for _, c := range slices.DeleteFunc(k.choices(k.unproven), behind) {
		models = append(models, c.Configuration.Model)
	}
	return models[:min(len(models), mostUnproven)]
}

func (k market) unproven(m *bench.Model) bool {
	return !corroborated(m) && m.Released >= k.recent
}
