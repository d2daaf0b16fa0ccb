package price

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// CheapestFirst orders offers by their blended price. Free tiers follow, and then what has no price
// per token. Of two at one price, the lab's own is first.
func CheapestFirst(offers []*bench.SellerOffer) []*bench.SellerOffer {
	blended := func(o *bench.SellerOffer) float64 {
		switch {
		case o.Priced():
			return o.Price().Blended()
		case o.Mode == bench.Free:
			return math.MaxFloat64
		}
		return math.Inf(1)
	}
	resold := func(o *bench.SellerOffer) int {
		if o.Own {
			return 0
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(offers), func(a, b *bench.SellerOffer) int {
		return cmp.Or(cmp.Compare(blended(a), blended(b)), resold(a)-resold(b), strings.Compare(a.Seller, b.Seller))
	})
}

// WithoutTwins keeps one of a seller's ids that have the same region, mode, price and end.
func WithoutTwins(offers []*bench.SellerOffer) []*bench.SellerOffer {
	type terms struct {
		key           bench.OfferKey
		input, output float64
		ends          bench.Day
	}
	seen := map[terms]bool{}
	return slices.DeleteFunc(slices.Clone(offers), func(o *bench.SellerOffer) bool {
		t := terms{key: o.OfferKey, ends: o.Retires}
		t.key.ID = ""
		if p := o.Price(); p != nil {
			t.input, t.output = p.Input, p.Output
		}
		twin := seen[t]
		seen[t] = true
		return twin
	})
}

// EndsModel reports whether the seller has nothing else of the model once the offer has ended.
// Otherwise only that id ends.
func EndsModel(o *bench.SellerOffer) bool {
	if o.Own {
		return o.Retires == o.Model.Retires
	}
	outlasts := func(other *bench.SellerOffer) bool {
		later := other.Retires == "" || other.Retires > o.Retires
		return other.Seller == o.Seller && other.Mode == bench.Standard && other.Version != o.Version && later
	}
	return o.Mode == bench.Standard && !slices.ContainsFunc(o.Model.Offers, outlasts)
}

// EndingName says what ends with an offer: its model, or only its id.
func EndingName(o *bench.SellerOffer) string {
	if EndsModel(o) {
		return o.Model.Name
	}
	return o.ID
}

// EndTogether reports whether two offers make one line in a list of what ends.
func EndTogether(a, b *bench.SellerOffer) bool {
	return a.Retires == b.Retires && a.Seller == b.Seller && EndingName(a) == EndingName(b)
}

// HasEnded reports whether the day is past on which a seller said that it would stop, and not merely might.
func HasEnded(end bench.End, today bench.Day) bool {
	return end.Retires != "" && end.Retires <= today && !end.Earliest
}
