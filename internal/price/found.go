package price

import (
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

// Found is the offer that some text means, or what stands in for it. Without a model, it has the
// choices that the name gave, if any.
type Found struct {
	names.Found
	// Offer is the one to bill at. It is nil for a median price, and for no price.
	Offer *bench.SellerOffer
	// Asked is what the text names. Its ID is the text without a seller, region or mode around it.
	Asked bench.OfferKey
	// StandIn is set when no catalogue prices what was asked for, so that Price is of something else.
	StandIn bool
	// Shared is set when several sellers use the id, and the text named none of them.
	Shared bool
}

// Price is what to quote, or nil if nothing is priced.
func (f Found) Price() *bench.Price {
	switch {
	case f.Offer != nil:
		return f.Offer.Price()
	case f.Model != nil:
		return f.Model.Price
	}
	return nil
}

// Limits are those of the offer, else of the model.
func (f Found) Limits() bench.Limits {
	if f.Special() {
		return f.Offer.Limits
	}
	return f.Model.Limits
}

// Special reports whether the price is one offer's, and not the model's own.
func (f Found) Special() bool { return f.Offer != nil && f.Offer != f.Model.ListOffer }

// Watch is a watch on what was found, without a volume.
func (f Found) Watch() bench.Watch {
	w := bench.Watch{Model: f.Model.ID}
	if f.Special() {
		w.Offer = f.Offer.OfferKey
	}
	return w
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

// asksElsewhere reports whether the text names a seller other than the model's lab.
func (f Found) asksElsewhere() bool {
	return f.Asked.Seller != "" && !names.Sells(f.Asked.Seller, f.Model.Lab)
}

// sellerFits reports whether a seller is the one asked for. Any is, if none was.
func sellerFits(asked, seller string) bool { return asked == "" || asked == seller }
