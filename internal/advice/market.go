package advice

import (
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/price"
)

// NoticeDays is how long a model must still be sold for to be recommended.
const NoticeDays = 90

// rounding lets a price or a saving that meets its limit on paper meet it in floating point.
const rounding = 1e-9

// onSale lists the ranked models that a team could start using today, at a known price.
func onSale(s *bench.Snapshot) []*bench.Model {
	market, horizon := price.NewMarket(s), s.Date.Add(NoticeDays)
	var models []*bench.Model
	for _, r := range leaderboard.Overall(s, bench.Calibrated).Rows {
		if market.Sells(r.Model, horizon) {
			models = append(models, r.Model)
		}
	}
	return models
}

// cost is that of one request. The zero workload stands for the 3:1 blend.
func cost(r bench.Rates, w bench.Workload) float64 {
	if w.In == 0 && w.Out == 0 {
		return r.Blended()
	}
	return price.Cost(r, w).USD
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
