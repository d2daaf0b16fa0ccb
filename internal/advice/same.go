package advice

import (
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/taskcost"
)

// sameModel gives the best change of each kind that keeps the model.
func (k market) sameModel(u Use) []Change {
	var found []Change
	for _, find := range []func(Use) (Change, bool){k.caching, k.lowerEffort, k.otherSeller, k.batch} {
		if c, ok := find(u); ok {
			found = append(found, c)
		}
	}
	return found
}

// keep starts a change that leaves model and effort as they are.
func (k market) keep(kind Kind, deal Deal, u Use) Change {
	c := Change{
		Kind: kind, Model: u.Model, Configuration: u.Configuration(), Deal: deal,
		Tokens: taskcost.Comparison{Ratio: 1}, Chance: 1, Confidence: VeryLikely, use: u,
	}
	if c.Configuration != nil {
		c.Score = Score(c.Configuration, k.Category)
	}
	return c
}

// caching is for a team that is known to cache less than the usual share.
func (k market) caching(u Use) (Change, bool) {
	usual := u
	usual.Uncached, usual.Workload.CacheRead, usual.Workload.CacheWrite = false, 0, 0
	c := k.keep(Caching, u.Deal(), u).priced(usual.Bill())
	return c, undercuts(c.USD, u.Bill())
}

// levels are the efforts that can be compared, lowest first. "thinking" is above "none" alone.
var levels = []bench.Effort{bench.EffortNone, bench.EffortMinimal, bench.EffortLow, bench.EffortMedium, bench.EffortHigh, bench.EffortXHigh, bench.EffortMax}

// lowerEffort is the one that saves most of those that are likely as good, else the surest.
func (k market) lowerEffort(u Use) (Change, bool) {
	of := u.Configuration()
	if of == nil || !of.Calibrated.Score.OK {
		return Change{}, false
	}
	below := levels[:max(slices.Index(levels, of.Effort), 0)]
	if of.Effort == bench.EffortThinking {
		below = levels[:1]
	}
	var best Change
	for _, effort := range slices.Backward(below) {
		c := u.Model.At(effort)
		if c == nil {
			continue
		}
		v := judgeEffort(c, of, k.Category)
		if !v.asGood {
			break // and an effort below it is no better, whatever one board says
		}
		change := k.switchTo(LowerEffort, c, u.Deal(), v, u)
		if !undercuts(change.USD, u.Bill()) {
			continue
		}
		savesMore := change.Confidence.AtLeastLikely() && change.Saving > best.Saving
		if best.Kind == "" || savesMore {
			best = change
		}
	}
	return best, best.Kind != ""
}

func (k market) otherSeller(u Use) (Change, bool) {
	bought := u.bought()
	if u.mode() == bench.FineTune { // it cannot move
		return Change{}, false
	}
	c, ok := k.rebuy(OtherSeller, u, func(o *bench.SellerOffer) bool {
		elsewhere := bought == nil || o.Seller != bought.Seller
		return elsewhere && o.Mode == u.mode()
	})
	if ok && u.Model.Open && !c.Offer.Own {
		c.Confidence = Likely // a host may serve it quantised
	}
	return c, ok
}

// batch is for work that can wait, which a chat and an agent cannot.
func (k market) batch(u Use) (Change, bool) {
	if u.mode() != bench.Standard || u.IsAgent() || u.Workload.ID == "chat" {
		return Change{}, false
	}
	if bought := u.bought(); bought != nil {
		c, ok := k.rebuy(Batch, u, func(o *bench.SellerOffer) bool { return o.Mode == bench.Batch && o.Seller == bought.Seller })
		if ok {
			return c, true
		}
	}
	return k.rebuy(Batch, u, func(o *bench.SellerOffer) bool { return o.Mode == bench.Batch })
}

// rebuy is a change to the cheapest wanted offer of the same snapshot of the model.
func (k market) rebuy(kind Kind, u Use, wanted func(*bench.SellerOffer) bool) (Change, bool) {
	version := u.version()
	deal := k.cheapest(u.Model, u, func(o *bench.SellerOffer) bool {
		sameVersion := o.Version == "" || o.Version == version
		return sameVersion && wanted(o)
	})
	if deal.Price == nil {
		return Change{}, false
	}
	c := k.keep(kind, deal, u).priced(u.cost(deal.Price.Rates, 1))
	return c, c.saves()
}

// version is the dated snapshot in use: the one that the offer names, else the newest.
func (u Use) version() string {
	if bought := u.bought(); bought != nil && bought.Version != "" {
		return bought.Version
	}
	var newest string
	for _, o := range u.Model.Offers {
		newest = max(newest, o.Version)
	}
	return newest
}
