package price

import (
	"slices"

	"benchwatch/internal/bench"
)

// Sells reports whether a model has a price, and will still be sold on that day.
func Sells(m *bench.Model, on bench.Day) bool {
	if m.Price == nil || m.Retired(on) {
		return false
	}
	return !m.Withdrawn || m.Price.Basis == bench.Negotiated
}

// labsWithShops is the ids of the labs that have a catalogue of their own.
func labsWithShops(s *bench.Snapshot) map[string]bool {
	hasShop := map[string]bool{}
	for _, m := range s.Models {
		if slices.ContainsFunc(m.Listings, byShop) {
			hasShop[m.Lab.ID] = true
		}
	}
	return hasShop
}

// MarkWithdrawn finds the closed models that are gone from both their lab's shop and OpenRouter. Most models
// are retired so, without a mark, while LiteLLM and resellers go on listing their prices.
func MarkWithdrawn(s *bench.Snapshot) {
	hasShop := labsWithShops(s)
	sold := func(l bench.Listing) bool { return byShop(l) || l.Source == bench.OpenRouter }
	for _, m := range s.Models {
		m.Withdrawn = hasShop[m.Lab.ID] && !m.Open && !slices.ContainsFunc(m.Listings, sold)
	}
}

// byShop reports whether a listing is that of the lab's own shop on models.dev.
func byShop(l bench.Listing) bool { return l.Own && l.Source == bench.ModelsDev }

// markDelisted finds the priced models that their lab's shop does not list, though it should.
func markDelisted(s *bench.Snapshot) {
	hasShop := labsWithShops(s)
	for _, m := range s.Models {
		if m.ListPrice == nil || !hasShop[m.Lab.ID] || InShop(m) {
			continue
		}
		young := m.Released != "" && s.Date.Sub(m.Released) <= youngDays
		labsOwn := m.ListPrice.Basis == bench.LabPrice || !m.Open
		m.Delisted = labsOwn && !young
	}
}

// InShop reports whether models.dev lists the model under its own lab, by any id.
func InShop(m *bench.Model) bool {
	own := func(o *bench.SellerOffer) bool { return o.Own && o.Origin.Source == bench.ModelsDev }
	return slices.ContainsFunc(m.Listings, byShop) || slices.ContainsFunc(m.Offers, own)
}
