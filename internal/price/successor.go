package price

import (
	"cmp"

	"benchwatch/internal/bench"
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
		s.Offer = nearestOffer(s.Model, key, "")
		if s.Offer != nil {
			break
		}
	}
	return &s
}
