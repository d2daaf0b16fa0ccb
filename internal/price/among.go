package price

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

// Among chooses, of a model's offers, the one that was asked for, else the nearest as a stand-in. It gives
// up the region first, then the mode, then the seller.
func Among(named names.Found, asked bench.OfferKey) Found {
	m := named.Model
	if asked.Mode == bench.Standard {
		asked.Mode = bench.OfferMode(names.OfferMode(asked.ID, m))
	}
	found := Found{Found: named, Asked: asked, Offer: m.ListOffer}
	date := snapshotDate(asked.ID, m)
	want := bench.OfferKey{Seller: asked.Seller, Region: asked.Region, Mode: asked.Mode}
	if want == (bench.OfferKey{}) && !m.Unlisted {
		if o := labSnapshot(m, date); o != nil {
			found.Offer = o
		}
		found.StandIn = date != "" && !slices.ContainsFunc(m.Offers, func(o *bench.SellerOffer) bool { return ofDate(o, date) })
		return found
	}
	nearestFirst := []bench.OfferKey{
		want, {Seller: want.Seller, Mode: want.Mode}, {Seller: want.Seller, Region: want.Region}, {Seller: want.Seller}, {Mode: want.Mode},
	}
	for _, key := range nearestFirst {
		if key == (bench.OfferKey{}) && !m.Unlisted {
			continue
		}
		if o := nearestOffer(m, key, date); o != nil {
			otherSeller := key.Seller == "" && m.ListOffer != nil && !o.Own
			otherDate := date != "" && o.Version != "" && !ofDate(o, date)
			found.Offer, found.StandIn = o, key != want || otherSeller || otherDate
			return found
		}
	}
	// "meta-llama/llama-3" gives the maker, who need not sell it.
	onlyMaker := want == bench.OfferKey{Seller: want.Seller} && names.Sells(want.Seller, m.Lab)
	found.StandIn = !onlyMaker || m.ListOffer == nil
	return found
}

// snapshotDate is the digits of a date in the text that is no part of the model's name, or "".
func snapshotDate(text string, m *bench.Model) string {
	parts := dated.FindStringSubmatch(text)
	if parts == nil || strings.Contains(m.ID, parts[1]) {
		return ""
	}
	return strings.ReplaceAll(parts[1], "-", "")
}

func ofDate(o *bench.SellerOffer, date string) bool {
	return date != "" && strings.Contains(strings.ReplaceAll(o.ID+" "+o.Version, "-", ""), date)
}

// isLabsPlain reports whether the lab itself sells an offer, in no special region or mode.
func isLabsPlain(o *bench.SellerOffer) bool {
	return o.Own && o.Region == "" && o.Mode == bench.Standard
}

func labSnapshot(m *bench.Model, date string) *bench.SellerOffer {
	for _, o := range m.Offers {
		if isLabsPlain(o) && o.Priced() && ofDate(o, date) {
			return o
		}
	}
	return nil
}

func nearestOffer(m *bench.Model, key bench.OfferKey, date string) *bench.SellerOffer {
	var fits []*bench.SellerOffer
	for _, o := range m.Offers {
		inRegion := key.Region == "" || o.Region == key.Region || strings.HasPrefix(o.Region, key.Region+"-")
		billable := o.Priced() || o.Mode == bench.Free
		if sellerFits(key.Seller, o.Seller) && inRegion && sameMode(key.Mode, o.Mode) && billable {
			fits = append(fits, o)
		}
	}
	if len(fits) == 0 {
		return nil
	}
	listID := ""
	if m.ListOffer != nil {
		listID = m.ListOffer.ID
	}
	return slices.MinFunc(fits, func(a, b *bench.SellerOffer) int {
		return cmp.Or(
			first(ofDate(a, date), ofDate(b, date)),
			bySeller(a, b),
			first(a.Mode == key.Mode, b.Mode == key.Mode),
			first(!a.Moving, !b.Moving),
			first(a.Region == key.Region, b.Region == key.Region),
			first(a.Region == "global", b.Region == "global"),
			first(a.ID == listID, b.ID == listID),
		)
	})
}

// sameMode takes "fast" and "priority" for one thing, as sellers do.
func sameMode(a, b bench.OfferMode) bool {
	quick := func(m bench.OfferMode) bool { return m == bench.Fast || m == bench.Priority }
	if quick(a) {
		return quick(b)
	}
	return a == b
}
