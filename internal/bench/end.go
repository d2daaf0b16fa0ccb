package bench

// Deprecations is the id of the source that copies the sellers' own notices of retirement.
const Deprecations = "deprecations"

// Notice is a seller's word that one of its ids will end. Readings store it.
type Notice struct {
	Provider string `json:"provider,omitzero"` // the seller, as the source writes it
	ID       string `json:"id,omitzero"`
	Listed   Day    `json:"listed,omitzero"`   // when the source first had it
	Declared Day    `json:"declared,omitzero"` // when the seller deprecated it; empty if it only gave a date
	Shutdown Day    `json:"shutdown,omitzero"`
	// Successors are the ids to move to, the preferred first. SuccessorMode is a setting to use with them.
	Successors    []string  `json:"successors,omitzero"`
	SuccessorMode OfferMode `json:"successor_mode,omitzero"`
	URL           string    `json:"url,omitzero"` // the seller's page

	// Set by the pipeline.
	Seen    Day `json:"seen,omitzero"`    // the day it appeared; empty if it was in the first reading
	Missing Day `json:"missing,omitzero"` // since when the source has left it out
}

// End is what is known of the end of an offer or, by its own lab, of a model. The zero value is "goes on".
type End struct {
	Deprecated bool
	Retires    Day
	Earliest   bool   // Retires is only the first day on which it may end
	EndSource  string // the source that gives the date, else the mark
	EndURL     string // the seller's notice
	EndListed  Day    // when the source first had that notice
	// Later is a later date that the catalogue LaterSource gives.
	Later       Day
	LaterSource string
	Successor   *Successor // nil if none is named
}

// Ends reports whether there is a date or a mark.
func (e End) Ends() bool { return e.Deprecated || e.Retires != "" }

// Successor is what a seller says to move to.
type Successor struct {
	ID    string       // as the seller wrote it
	Model *Model       // nil if no source knows it
	Offer *SellerOffer // at the same seller, and as near as may be in region and mode; nil if it has none
}

// Key is the successor's model id, else the seller's id for it. It is "" for no successor.
func (s *Successor) Key() string {
	switch {
	case s == nil:
		return ""
	case s.Model != nil:
		return s.Model.ID
	}
	return s.ID
}

// Name is how to write the successor in a sentence. It is "" for no successor.
func (s *Successor) Name() string {
	if s != nil && s.Model != nil {
		return s.Model.Name
	}
	return s.Key()
}

// Price is what the successor costs at the same seller, else its own price, else nil.
func (s *Successor) Price() *Price {
	switch {
	case s == nil || s.Model == nil:
		return nil
	case s.Offer != nil:
		return s.Offer.Price()
	}
	return s.Model.Price
}
