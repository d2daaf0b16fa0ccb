package price

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

// maxHops bounds the walk from a successor that has itself ended to its own.
const maxHops = 5

// successor is the first that a notice names and that has not ended too, else the successor of those.
func (e ends) successor(notice *bench.SellerOffer) *bench.Successor {
	for range maxHops {
		n := e.notices[notice]
		if len(n.Successors) == 0 {
			return nil
		}
		for _, id := range n.Successors {
			if e.ended(notice.Seller, id) == nil {
				return e.named(notice.Seller, id, n.SuccessorMode)
			}
		}
		notice = e.ended(notice.Seller, n.Successors[0])
	}
	return nil
}

// ended finds the notice by which a seller's id has ended, or nil.
func (e ends) ended(seller, id string) *bench.SellerOffer {
	key := bench.OfferKey{Seller: seller, ID: id}
	kin, notices := e.offers[lineageOf(key)], e.noticed[lineageOf(key)]
	o := &bench.SellerOffer{OfferKey: key, Model: e.modelOf(seller, id), Origin: &bench.Origin{}}
	if n := e.noticeFor(o, kin, notices); n != nil && n.Retires != "" && n.Retires <= e.Date && !n.Earliest {
		return n
	}
	return nil
}

func (e ends) named(seller, id string, mode bench.OfferMode) *bench.Successor {
	s := &bench.Successor{ID: id, Model: e.modelOf(seller, id)}
	if s.Model != nil && mode != bench.Standard {
		s.Model = cmp.Or(e.Model(s.Model.ID+"-"+string(mode)), s.Model)
	}
	return s
}

// successorAt finds how one who buys an offer would buy its successor.
func successorAt(o *bench.SellerOffer, named *bench.Successor) *bench.Successor {
	if named == nil || named.Model == nil {
		return named
	}
	s := *named
	for _, key := range []bench.OfferKey{{Seller: o.Seller, Region: o.Region, Mode: o.Mode}, {Seller: o.Seller, Region: o.Region}, {Seller: o.Seller}} {
		if s.Offer = nearestOffer(s.Model, key, ""); s.Offer != nil {
			break
		}
	}
	return &s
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
	elsewhere := found.Asked.Seller != "" && !names.Sells(found.Asked.Seller, found.Model.Lab)
	switch {
	case found.Special() && found.Offer.Own && found.StandIn:
		return found.Model.End, ""
	case found.Special() && EndsWithLab(found.Offer):
		end = found.Model.End
		end.Successor = found.Offer.Successor
		return end, ""
	case found.Special() && cmp.Or(found.Asked.Seller, found.Offer.Seller) == found.Offer.Seller:
		return found.Offer.End, found.Offer.Seller
	case elsewhere && found.StandIn:
		return bench.End{}, ""
	}
	return found.Model.End, ""
}

// isExact reports whether what was found is the very offer or model that was asked for.
func (f Found) isExact() bool {
	if f.Model == nil || f.StandIn {
		return false
	}
	exact := f.Offer != nil && strings.EqualFold(f.Offer.ID, f.Asked.ID)
	byName := f.Asked.Seller == "" && strings.EqualFold(f.Model.ID, f.Asked.ID)
	return exact || byName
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
		if strings.EqualFold(n.ID, id) && cmp.Or(key.Seller, n.Seller) == n.Seller {
			fits = append(fits, n)
		}
	}
	if i := slices.IndexFunc(fits, func(n *bench.SellerOffer) bool { return n.Own || n.Seller == key.Seller }); i >= 0 {
		return fits[i]
	}
	// A plain name that a cloud also uses as an id is the lab's.
	if len(fits) != 1 {
		return nil
	}
	if fits[0].Model.Unlisted || sellersID.MatchString(id) {
		return fits[0]
	}
	return nil
}
