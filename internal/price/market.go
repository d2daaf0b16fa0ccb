package price

import (
	"slices"

	"benchwatch/internal/bench"
)

// Market knows which of a snapshot's models can be bought.
type Market struct {
	hasShop map[string]bool // by lab: it has a catalogue of its own
}

// NewMarket reads a snapshot's listings.
func NewMarket(s *bench.Snapshot) Market {
	hasShop := map[string]bool{}
	for _, m := range s.Models {
		if slices.ContainsFunc(m.Listings, byShop) {
			hasShop[m.Lab.ID] = true
		}
	}
	return Market{hasShop}
}

// Sells reports whether a model has a price, and will still be sold on that day.
func (k Market) Sells(m *bench.Model, on bench.Day) bool {
	return m.Price != nil && !m.Retired(on) && !k.withdrawn(m)
}

// withdrawn reports whether a closed model is gone from both its lab's shop and OpenRouter. Most models
// are retired so, without a mark, while LiteLLM and resellers go on listing their prices.
func (k Market) withdrawn(m *bench.Model) bool {
	sold := func(l bench.Listing) bool { return byShop(l) || l.Source == bench.OpenRouter }
	return k.hasShop[m.Lab.ID] && !m.Open && m.Price.Basis != bench.Negotiated && !slices.ContainsFunc(m.Listings, sold)
}

// byShop reports whether a listing is that of the lab's own shop on models.dev.
func byShop(l bench.Listing) bool { return l.Own && l.Source == bench.ModelsDev }

// markDelisted finds the priced models that their lab's shop does not list, though it should.
func markDelisted(s *bench.Snapshot) {
	market := NewMarket(s)
	for _, m := range s.Models {
		if m.ListPrice == nil || !market.hasShop[m.Lab.ID] || InShop(m) {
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
