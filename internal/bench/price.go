package bench

import "math"

// Basis says how a price was arrived at.
type Basis string

// The bases.
const (
	LabPrice    Basis = "lab"
	MedianPrice Basis = "median"
	OfferPrice  Basis = "offer" // of one seller's offer, not the list price
	Negotiated  Basis = "negotiated"
)

// Price is a model's price with its evidence.
type Price struct {
	Rates
	Basis        Basis   `json:"basis"`
	Providers    int     `json:"providers"` // in the median
	ProviderHash uint32  `json:"-"`         // changes when other offers make the median
	Label        string  `json:"label"`     // of the lab's offer
	URL          string  `json:"url"`
	Origin       Origin  `json:"origin"`
	Stale        bool    `json:"stale"`
	Checks       []Quote `json:"checks,omitempty"` // what the other sources say, one each
	// Disputed is set when two of Checks contradict the price. Say so wherever it is quoted.
	Disputed bool `json:"disputed"`
}

// Quote is another source's price for the same model.
type Quote struct {
	Rates
	Label       string `json:"label"`
	Origin      Origin `json:"origin"`
	Contradicts bool   `json:"contradicts"`
}

// Blend is one price for mixed traffic, in USD per million tokens, with the mix that it assumes.
type Blend struct {
	USD Num
	Mix string // "3:1" or "7:2:1"
}

// Blended is the ordinary blend of 3 input tokens to 1 output token.
func (r Rates) Blended() float64 { return (3*r.Input + r.Output) / 4 }

// PriceMoved reports whether a price has changed by enough to be news: 5%.
func PriceMoved(was, now float64) bool { return was != now && math.Abs(now-was) >= 0.05*was-1e-12 }

// Moved reports whether the input or the output price has.
func (r Rates) Moved(to Rates) bool {
	return PriceMoved(r.Input, to.Input) || PriceMoved(r.Output, to.Output)
}
