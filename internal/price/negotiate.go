package price

import (
	"cmp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

// Negotiate sets the operator's price for what a label names. One that names a seller, region or mode is
// of that offer alone.
func (f *Finder) Negotiate(label string, rates bench.Rates) {
	found := f.Find(bench.OfferKey{ID: label})
	if found.Model == nil {
		return
	}
	if namesOffer(found) {
		negotiateOffer(f.snapshot, found, rates)
	} else {
		negotiateModel(found, rates)
	}
}

// namesOffer reports whether a label is for one offer. "lab/model" is not, whoever else uses it as an id.
func namesOffer(f Found) bool {
	if f.StandIn {
		return f.asksElsewhere() || f.Asked.Region != "" || f.Asked.Mode != bench.Standard
	}
	if !f.Special() {
		return false
	}
	maker, _, routed := strings.Cut(f.Asked.ID, "/")
	byMaker := routed && f.Asked.Seller == "" && names.LabOf(maker) == f.Model.Lab && f.Offer.Mode == bench.Standard
	forModel := byMaker || atListPrice(f.Offer)
	return f.Model.Unlisted || !forModel
}

// atListPrice reports whether an offer is the lab's plain one, under any of its ids.
func atListPrice(o *bench.SellerOffer) bool {
	list := o.Model.ListPrice
	return isLabsPlain(o) && list != nil && o.Rates.Input == list.Input && o.Rates.Output == list.Output
}

func negotiateModel(f Found, rates bench.Rates) {
	m := f.Model
	m.Price = &bench.Price{Rates: rates, Basis: bench.Negotiated}
	for _, o := range m.Offers {
		if o == m.ListOffer || o == f.Offer || atListPrice(o) {
			o.Negotiated = &m.Price.Rates
		}
	}
}

// negotiateOffer adds the offer if no catalogue has it, so that its price reaches no other.
func negotiateOffer(s *bench.Snapshot, f Found, rates bench.Rates) {
	o := f.Offer
	if f.StandIn {
		o = &bench.SellerOffer{OfferKey: f.Asked, Model: f.Model, Limits: f.Limits(), Features: f.Model.Features, Origin: &bench.Origin{}}
		if list := f.Model.ListOffer; list != nil {
			o.Seller = cmp.Or(o.Seller, list.Seller)
		}
		o.Own, o.Setting = names.Sells(o.Seller, f.Model.Lab), o.Mode != bench.Standard
		f.Model.Offers, s.Offers = append(f.Model.Offers, o), append(s.Offers, o)
	}
	o.Negotiated = &rates
}
