package bench

import "strings"

// OfferKey identifies what people buy: a seller's exact id, in a region and a mode. Watches store it.
type OfferKey struct {
	Seller string    `json:"seller,omitempty"` // as names.SellerOf gives it
	ID     string    `json:"id,omitempty"`     // as the seller's API takes it
	Region string    `json:"region,omitempty"` // empty for the seller's default
	Mode   OfferMode `json:"mode,omitempty"`
}

// String writes the key so that a command or the config reads it back: "azure/eu/gpt-5:batch".
func (k OfferKey) String() string {
	text, id := k.ID, strings.ToLower(k.ID)
	regionInID := strings.HasPrefix(id, k.Region+".") || strings.HasSuffix(id, "@"+k.Region)
	if k.Region != "" && !regionInID {
		text = k.Region + "/" + text
	}
	if k.Seller != "" {
		text = k.Seller + "/" + text
	}
	chosenByID := k.Mode == FineTune || k.Mode == Free || k.Mode == Plan || strings.HasSuffix(id, string(k.Mode))
	if !chosenByID {
		text += ":" + string(k.Mode)
	}
	return text
}

// SellerOffer is one way to buy a model, with all that the catalogues say of it.
type SellerOffer struct {
	OfferKey
	// Model is never nil. That of an embedding, or of an alias whose target is unknown, is Unlisted.
	Model   *Model
	Version string // the dated snapshot that the id names
	Own     bool   // the seller is the model's lab
	Moving  bool   // an alias that points to Model today
	Setting bool   // the mode is a setting of the request, and not chosen by the id

	Rates      Rates  // as listed; zero if there is no price per token
	Negotiated *Rates // what the operator pays instead
	Limits     Limits
	Features   Features

	End // at this seller

	URL    string
	Origin *Origin // of the catalogue that was preferred
	Stale  bool
	Others []Quote // the other catalogues whose price differs
}

// Priced reports whether the offer has a price per token.
func (o *SellerOffer) Priced() bool { return o.Rates.Input > 0 || o.Negotiated != nil }

// Price is what to quote for the offer: zero rates if it is free, and nil if no price is known.
func (o *SellerOffer) Price() *Price {
	switch {
	case o == o.Model.ListOffer:
		return o.Model.Price
	case o.Negotiated != nil:
		return &Price{Rates: *o.Negotiated, Basis: Negotiated}
	}
	return o.Listed()
}

// Listed is the offer's price before any negotiation, or nil.
func (o *SellerOffer) Listed() *Price {
	switch {
	case o == o.Model.ListOffer:
		return o.Model.ListPrice
	case o.Rates.Input == 0 && o.Mode != Free:
		return nil
	}
	return &Price{Rates: o.Rates, Basis: OfferPrice, Label: o.ID, URL: o.URL, Origin: *o.Origin, Stale: o.Stale, Checks: o.Others}
}

// Limits are the most tokens in one request. Zero is unknown.
type Limits struct {
	Context int `json:"context,omitempty"` // input and output together
	Input   int `json:"input,omitempty"`
	Output  int `json:"output,omitempty"`
}

// Passed names the first limit that a request passes, with its size, or gives "" if the request fits.
func (l Limits) Passed(w Workload) (limit string, tokens int) {
	switch {
	case w.ID == Totals:
		return "", 0
	case l.Input > 0 && w.In > l.Input:
		return "input", l.Input
	case l.Output > 0 && w.Out > l.Output:
		return "output", l.Output
	case l.Context > 0 && w.In+w.Out > l.Context:
		return "context", l.Context
	}
	return "", 0
}

// Hold reports whether a request fits.
func (l Limits) Hold(w Workload) bool {
	limit, _ := l.Passed(w)
	return limit == ""
}

// Offer finds one of the model's offers, or nil.
func (m *Model) Offer(key OfferKey) *SellerOffer {
	for _, o := range m.Offers {
		if o.OfferKey == key {
			return o
		}
	}
	return nil
}

// Resellers is the ordinary offer of each seller but the lab, by seller. The model may be nil.
func (m *Model) Resellers() map[string]*SellerOffer {
	offers := map[string]*SellerOffer{}
	if m == nil {
		return offers
	}
	for _, o := range m.Offers {
		ordinary := o.Mode == Standard && o.Region == "" && !o.Moving && !o.Own
		if ordinary && o.Rates.Input > 0 && offers[o.Seller] == nil {
			offers[o.Seller] = o
		}
	}
	return offers
}
