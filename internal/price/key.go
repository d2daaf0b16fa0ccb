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

// cutRegion moves a region that leads the id, as in "eu/gpt-5", to its own field.
func cutRegion(k bench.OfferKey) bench.OfferKey {
	if first, id, ok := strings.Cut(k.ID, "/"); ok && IsRegion(first) {
		k.Region, k.ID = strings.ToLower(first), id
	}
	return k
}

// regionIn finds a region that is part of an id: "eu.anthropic.claude", "gpt-5@eu".
func regionIn(id string) string {
	if first, _, ok := strings.Cut(id, "."); ok && IsRegion(first) && !strings.Contains(first, "/") {
		return strings.ToLower(first)
	}
	if _, last, ok := strings.Cut(id, "@"); ok && IsRegion(last) {
		return strings.ToLower(last)
	}
	return ""
}

// IsRegion reports whether a word names a cloud's region, such as "eu" or "us-east-1".
func IsRegion(word string) bool {
	area, _, _ := strings.Cut(word, "-")
	switch strings.ToLower(area) {
	case "global", "us", "eu", "europe", "ap", "apac", "asia", "au", "jp", "ca", "sa", "cn":
		return true
	}
	return false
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

// modeIn finds the mode that an id marks beyond doubt.
func modeIn(id string) bench.OfferMode {
	id = strings.ToLower(id)
	if strings.HasPrefix(id, "ft:") {
		return bench.FineTune
	}
	if strings.HasSuffix(id, "-free") {
		return bench.Free
	}
	if i := strings.LastIndexByte(id, ':'); i >= 0 {
		switch mode := bench.OfferMode(id[i+1:]); mode {
		case bench.Batch, bench.Flex, bench.Priority, bench.Fast, bench.Free:
			return mode
		}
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
