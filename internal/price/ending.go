package price

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// Ending lists the ids that end from the snapshot's day until another, each once, soonest first. It has
// those too that only a notice names.
func Ending(s *bench.Snapshot, until bench.Day) []*bench.SellerOffer {
	type id struct {
		seller, id string
		date       bench.Day
	}
	seen := map[id]bool{}
	var ending []*bench.SellerOffer
	for _, offers := range [][]*bench.SellerOffer{s.Offers, s.Notices} {
		for _, o := range offers {
			if o.Retires < s.Date || o.Retires > until {
				continue
			}
			if key := (id{o.Seller, o.ID, o.Retires}); !seen[key] {
				seen[key] = true
				ending = append(ending, o)
			}
		}
	}
	slices.SortFunc(ending, func(a, b *bench.SellerOffer) int {
		return cmp.Or(cmp.Compare(a.Retires, b.Retires), cmp.Compare(a.Seller, b.Seller), cmp.Compare(a.Model.ID, b.Model.ID),
			first(a.Mode == bench.Standard, b.Mode == bench.Standard), cmp.Compare(a.ID, b.ID))
	})
	return ending
}

// EndsElsewhere gives, for each seller but the lab, the offer of a model that is the next to end, soonest first.
func EndsElsewhere(m *bench.Model, today bench.Day) []*bench.SellerOffer {
	offers := slices.DeleteFunc(slices.Clone(m.Offers), func(o *bench.SellerOffer) bool {
		return o.Own || o.Mode != bench.Standard || o.Retires < today
	})
	slices.SortStableFunc(offers, func(a, b *bench.SellerOffer) int { return cmp.Compare(a.Retires, b.Retires) })
	seen := map[string]bool{}
	return slices.DeleteFunc(offers, func(o *bench.SellerOffer) bool {
		again := seen[o.Seller]
		seen[o.Seller] = true
		return again
	})
}

// clouds run closed models themselves, and go on selling them after their labs have stopped.
var clouds = []string{"azure", "bedrock", "vertex"}

// EndsWithLab reports whether an offer without a date ends on the lab's, because its seller passes requests on to the lab.
func EndsWithLab(o *bench.SellerOffer) bool {
	resold := !o.Own && !o.Moving && !o.Model.Open && !slices.Contains(clouds, o.Seller)
	return resold && o.Retires == "" && o.Model.Retires != ""
}

// End is the end of what was asked for, and the seller whose word that is; "" for the model's lab. An id
// that has left the catalogues still has its notice, and no offer ends because its stand-in does.
func (f *Finder) End(found Found) (end bench.End, seller string) {
	if notice := f.Notice(found.Asked); notice != nil && !found.isExact() {
		return notice.End, notice.Seller
	}
	if found.Model == nil {
		return bench.End{}, ""
	}
	switch {
	case found.Special() && found.Offer.Own && found.StandIn:
		return found.Model.End, ""
	case found.Special() && EndsWithLab(found.Offer):
		end = found.Model.End
		end.Successor = found.Offer.Successor
		return end, ""
	case found.Special() && sellerFits(found.Asked.Seller, found.Offer.Seller):
		return found.Offer.End, found.Offer.Seller
	case found.asksElsewhere() && found.StandIn:
		return bench.End{}, ""
	}
	return found.Model.End, ""
}

// Notice finds a seller's notice of exactly that id, as an offer without a price, or nil. Where no seller
// is named it takes the lab's, else that of the one seller who has the id.
func (f *Finder) Notice(key bench.OfferKey) *bench.SellerOffer {
	if key.ID == "" {
		return nil
	}
	return NoticeOf(f.snapshot, f.route(f.tidy(key)))
}

// NoticeOf is Finder.Notice for a key whose seller and id are already apart.
func NoticeOf(s *bench.Snapshot, key bench.OfferKey) *bench.SellerOffer {
	id := bareID(key.ID)
	var fits []*bench.SellerOffer
	for _, n := range s.Notices {
		if strings.EqualFold(n.ID, id) && sellerFits(key.Seller, n.Seller) {
			fits = append(fits, n)
		}
	}
	if i := slices.IndexFunc(fits, func(n *bench.SellerOffer) bool { return n.Own || n.Seller == key.Seller }); i >= 0 {
		return fits[i]
	}
	if len(fits) != 1 {
		return nil
	}
	// A plain name that a cloud also uses as an id is the lab's.
	if fits[0].Model.Unlisted || routedID.MatchString(id) {
		return fits[0]
	}
	return nil
}
