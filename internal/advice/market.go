package advice

import (
	"slices"

	"benchwatch/internal/bench"
)

// NoticeDays is how long a model must still be sold for to be recommended.
const NoticeDays = 90

// rounding lets a price or a saving that meets its limit on paper meet it in floating point.
const rounding = 1e-9

// onSale lists the ranked models that a team could start using today, at a known price.
func onSale(s *bench.Snapshot) []*bench.Model {
	hasShop := map[string]bool{}
	for _, m := range s.Models {
		if !hasShop[m.Lab.ID] && slices.ContainsFunc(m.Listings, inShop) {
			hasShop[m.Lab.ID] = true
		}
	}
	horizon := s.Date.Add(NoticeDays)
	var models []*bench.Model
	for _, c := range bench.BestOfEach(s.ByCalibrated) {
		if m := c.Model; m.Price != nil && !m.Retired(horizon) && (!hasShop[m.Lab.ID] || !withdrawn(m)) {
			models = append(models, m)
		}
	}
	return models
}

func inShop(l bench.Listing) bool { return l.Own && l.Source == bench.ModelsDev }

// withdrawn reports whether a closed model is gone from both its lab's shop and OpenRouter. Most models
// are retired so, without a mark, while LiteLLM and resellers go on listing their prices.
func withdrawn(m *bench.Model) bool {
	sold := func(l bench.Listing) bool { return inShop(l) || l.Source == bench.OpenRouter }
	return !m.Open && m.Price.Basis != bench.Negotiated && !slices.ContainsFunc(m.Listings, sold)
}

// cost is that of one request. The zero workload stands for the 3:1 blend.
func cost(r bench.Rates, w bench.Workload) float64 {
	if w.In == 0 && w.Out == 0 {
		return r.Blended()
	}
	return r.Cost(w).USD
}

// worstCost is the cost at the dearest rates that a disputed price may turn out to have.
func worstCost(p *bench.Price, w bench.Workload) float64 {
	worst := cost(p.Rates, w)
	for _, q := range p.Checks {
		if p.Disputed && q.Contradicts {
			worst = max(worst, cost(q.Rates, w))
		}
	}
	return worst
}
