package price

import (
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

// key is where a row is bought, without its mode. LiteLLM puts the seller and the region before the id.
func (o Offer) key() bench.OfferKey {
	k := bench.OfferKey{ID: o.Label}
	k.Seller, k.Region = names.SellerOf(o.Provider)
	if o.Origin.Source == bench.OpenRouter {
		k.Seller = bench.OpenRouter
	}
	if o.Origin.Source == bench.LiteLLM {
		if route, id, ok := strings.Cut(k.ID, "/"); ok {
			if seller, _ := names.SellerOf(route); seller == k.Seller {
				k.ID = id
			}
		}
		k = cutRegion(k)
	}
	if k.Region == "" {
		k.Region = regionIn(k.ID)
	}
	return k
}

// mode is the way of buying that a row's own price is for.
func (o Offer) mode() bench.OfferMode {
	if o.Mode != bench.Standard {
		return o.Mode
	}
	if mode := modeIn(o.Label); mode != bench.Standard {
		return mode
	}
	if o.Match.AlternateOffer {
		return bench.OfferMode(names.OfferMode(o.Label, o.Model))
	}
	return bench.Standard
}

// Where says in words how an offer is bought: "on Azure (eu, batch)".
func Where(k bench.OfferKey) string {
	details := strings.Trim(k.Region+", "+string(k.Mode), ", ")
	if details != "" {
		details = " (" + details + ")"
	}
	return "on " + names.SellerName(k.Seller) + details
}
