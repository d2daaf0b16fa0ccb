package advice

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// Use is how a team uses one model.
type Use struct {
	Model  *bench.Model
	Effort bench.Effort       // empty for the one that the leaderboard shows
	Offer  *bench.SellerOffer // nil for the model's own price

	Workload bench.Workload // zero for the reference task
	PerDay   float64        // requests; zero if not known
	// Uncached says that nothing is cached, as a bill can show. A workload that does not state its
	// caching is otherwise taken to have the usual share, so that no saving is overstated.
	Uncached bool
}

// leastCached is the shortest prompt that OpenAI and Anthropic cache, by their guides to prompt caching.
const leastCached = 1024

// Configuration is the one in use. It is nil if no board has run it.
func (u Use) Configuration() *bench.Configuration {
	if u.Effort != "" {
		return u.Model.At(u.Effort)
	}
	return bestIn(u.Model, "")
}

// Price is what the team pays, or nil.
func (u Use) Price() *bench.Price {
	if u.Offer != nil {
		return u.Offer.Price()
	}
	return u.Model.Price
}

// Deal is how the team buys the model.
func (u Use) Deal() Deal { return Deal{u.Offer, u.Price()} }

// Bill is the cost of one request, task or month's totals, which savings are shares of. It needs a price.
func (u Use) Bill() float64 { return u.BillAt(u.Price().Rates) }

// BillAt is Bill at other rates. A use that gives tokens needs no model for it.
func (u Use) BillAt(r bench.Rates) float64 { return u.cost(r, 1) }

// Monthly turns the cost of one request into that of a month. It is absent without a volume.
func (u Use) Monthly(usd float64) bench.Num {
	return bench.Num{V: usd * u.PerDay * bench.DaysPerMonth, OK: u.PerDay > 0}
}

// IsTask reports whether the use gives no tokens, so that the reference task stands for it.
func (u Use) IsTask() bool { return u.Workload.In+u.Workload.Out == 0 }

// IsAgent reports whether the work is an agent's, which needs tools and rereads all that it has written.
func (u Use) IsAgent() bool { return u.Workload.ID == "agent" }

// AssumesCaching reports whether the bill takes the usual share of the input to be cached.
func (u Use) AssumesCaching() bool {
	return u.cacheable() && !u.Uncached && !u.Workload.StatesCaching()
}

func (u Use) cacheable() bool { return u.Workload.In >= leastCached }

// cost is the bill at some rates, for a configuration that spends ratio times the tokens of the one in use.
// The input stays as it is, except in a whole task or an agent's run, where more work means more steps.
func (u Use) cost(r bench.Rates, ratio float64) float64 {
	w := u.Workload
	switch {
	case u.IsTask():
		return ratio * taskUSD(cmp.Or(u.Configuration(), &bench.Configuration{}), r)
	case u.IsAgent():
		return ratio * u.bill(r, w)
	}
	w.Out = int(math.Round(ratio * float64(w.Out)))
	return u.bill(r, w)
}

func (u Use) bill(r bench.Rates, w bench.Workload) float64 {
	amount := price.Cost(r, w)
	if u.AssumesCaching() && amount.Cached.OK {
		return amount.Cached.V
	}
	return amount.Billed(w)
}

// bought is the offer in use. It is nil for a median price.
func (u Use) bought() *bench.SellerOffer { return cmp.Or(u.Offer, u.Model.ListOffer) }

func (u Use) mode() bench.OfferMode {
	if u.Offer == nil {
		return bench.Standard
	}
	return u.Offer.Mode
}

// fits reports whether an offer can take the work, without moving it to another region.
func (u Use) fits(o *bench.SellerOffer) bool {
	if u.IsAgent() && o.Features.Lacks(bench.Tools) {
		return false
	}
	anywhere := []string{"", "global"}
	inRegion := slices.Contains(anywhere, o.Region)
	if u.Offer != nil && !slices.Contains(anywhere, u.Offer.Region) {
		inRegion = o.Region == u.Offer.Region
	}
	return inRegion && o.Limits.Hold(u.Workload)
}

// Settle fills in what a use and its limits leave open: the category that the workload implies, the
// effort that the leaderboard shows for that category, and no caching where there is no cache price.
func (u Use) Settle(l Limits) (Use, Limits) {
	switch {
	case u.IsAgent():
		l.Category = cmp.Or(l.Category, bench.Agents)
	case u.Workload.ID == "code-edit":
		l.Category = cmp.Or(l.Category, bench.Coding)
	}
	if c := cmp.Or(bestIn(u.Model, l.Category), bestIn(u.Model, "")); c != nil {
		u.Effort = cmp.Or(u.Effort, c.Effort)
	}
	if p := u.Price(); p != nil && !p.CacheRead.OK && !u.Workload.StatesCaching() {
		u.Uncached = true // so that a gap in one catalogue's row is not taken for a saving
	}
	return u, l
}

// billable reports whether there is a bill to save on.
func (u Use) billable() bool { return u.Price() != nil && u.Bill() > 0 }
