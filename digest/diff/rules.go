package diff

import (
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/verdict"
)

// atSeller reports whether a channel's rules have it buy an alternative elsewhere than at the model's own price.
func atSeller(a advice.Change) bool { return a.Offer != nil && a.Offer != a.Model.ListOffer }

// lastToldOf is lastTold for an alternative. A move of the list price is none of a seller's.
func (d *differ) lastToldOf(a advice.Change) bench.Rates {
	if atSeller(a) {
		return a.Price.Rates
	}
	return d.lastTold(a.Model)
}

// markRuled makes a cheaper equal news for the channels with these rules alone, at the price that they would pay.
func markRuled(e *bench.Event, a advice.Change, rules bench.Rules) {
	e.Rules, e.Facts.Ruled = rules.Key(), true
	if atSeller(a) {
		e.Now, e.To = new(a.Price.Rates), bench.Some(a.Price.Blended())
		e.Facts.Other += " on " + names.SellerName(a.Offer.Seller)
		verdict.Quote(&e.Facts, a.Price)
	}
}
