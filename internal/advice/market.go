package advice

import (
	"cmp"
	"iter"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
	"benchwatch/internal/taskcost"
)

// NoticeDays is how long a model must still be sold for to be recommended.
const NoticeDays = 90

// rounding lets a price or a saving that meets its limit on paper meet it in floating point.
const rounding = 1e-9

// Deal is a way to buy a model.
type Deal struct {
	Offer *bench.SellerOffer // nil for the model's own price
	Price *bench.Price
}

// A market is what a team could start using today, within its limits.
type market struct {
	Limits
	snapshot *bench.Snapshot
	horizon  bench.Day
	recent   bench.Day // the first release date of a recent model
}

func newMarket(s *bench.Snapshot, limits Limits) market {
	return market{limits, s, s.Date.Add(NoticeDays), s.Date.Add(-unprovenDays)}
}

// models yields the scored models that are on sale, admitted and pass the test, best first.
// The test is given only models that have a price.
func (k market) models(test func(*bench.Model) bool) iter.Seq[*bench.Model] {
	return func(yield func(*bench.Model) bool) {
		seen := map[*bench.Model]bool{}
		for _, c := range k.snapshot.ByCalibrated {
			m := c.Model
			if !price.Sells(m, k.horizon) || seen[m] || !test(m) || !k.Admits(m) {
				continue
			}
			seen[m] = true
			if !yield(m) {
				return
			}
		}
	}
}

// deal is how to buy a model for a use: at its own price, unless the use is a batch or the limits name
// sellers. It has no price if none of the deals can take the request.
func (k market) deal(m *bench.Model, u Use) Deal {
	if u.IsAgent() && m.Features.Lacks(bench.Tools) {
		return Deal{}
	}
	if u.mode() == bench.Batch {
		if d := k.cheapest(m, u, func(o *bench.SellerOffer) bool { return o.Mode == bench.Batch }); d.Price != nil {
			return d
		}
	}
	if len(k.Sellers) > 0 {
		return k.cheapest(m, u, func(o *bench.SellerOffer) bool { return o.Mode == bench.Standard })
	}
	if !holds(m, u.Workload) {
		return Deal{}
	}
	return Deal{Price: m.Price}
}

// cheapest is the best for a use of those of the model's offers that are wanted and fit to recommend.
func (k market) cheapest(m *bench.Model, u Use, wanted func(*bench.SellerOffer) bool) (best Deal) {
	var least float64
	for _, o := range m.Offers {
		if !wanted(o) || !k.trusts(o) || !u.fits(o) {
			continue
		}
		p := o.Price()
		usd := atWorst(p, func(r bench.Rates) float64 { return u.cost(r, 1) })
		if best.Price == nil || usd < least-rounding {
			best, least = Deal{o, p}, usd
		}
	}
	return best
}

// trusts reports whether an offer is fit to recommend. The catalogues list hundreds of small gateways,
// whose lowest prices are as often mistakes as bargains.
func (k market) trusts(o *bench.SellerOffer) bool {
	ends := o.Retires != "" && o.Retires <= k.horizon
	switch {
	case !o.Priced(), o.Moving, o.Deprecated, ends, o.Features.Lacks(k.Needs):
		return false
	case o.Limits.Context > 0 && o.Limits.Context < k.Context:
		return false
	case len(k.Sellers) > 0:
		return slices.Contains(k.Sellers, o.Seller)
	}
	return o.Own || o.Negotiated != nil || names.IsWellKnown(o.Seller)
}

// atWorst is a cost at the dearest rates that a price may turn out to have: those that dispute a
// model's price, or another catalogue's for one offer.
func atWorst(p *bench.Price, cost func(bench.Rates) float64) float64 {
	worst := cost(p.Rates)
	for _, q := range p.Checks {
		disputes := p.Disputed && q.Contradicts
		if disputes || p.Basis == bench.OfferPrice {
			worst = max(worst, cost(q.Rates))
		}
	}
	return worst
}

// taskUSD is a configuration's task cost at some rates.
func taskUSD(c *bench.Configuration, r bench.Rates) float64 {
	return taskcost.Price(r) * cmp.Or(c.TaskCost.Length, 1)
}

// holds reports whether a request fits the model's limits, as far as they are known.
func holds(m *bench.Model, w bench.Workload) bool {
	limits := m.Limits
	limits.Context = cmp.Or(limits.Context, m.Context)
	return limits.Hold(w)
}
