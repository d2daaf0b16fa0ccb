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

// Workload is the size of one request.
type Workload struct {
	ID  string `json:"id"`
	In  int    `json:"in"`
	Out int    `json:"out"`
	// CacheRead and CacheWrite are the tokens of In that are read from the cache and written to it, where the user said.
	CacheRead  int `json:"cached,omitempty"`
	CacheWrite int `json:"written,omitempty"`
}

// StatesCaching reports whether the user said how much of the input is cached.
func (w Workload) StatesCaching() bool { return w.CacheRead+w.CacheWrite > 0 }

// Totals is the id of a workload that is a month's tokens, in requests of unknown size. Its volume is one a month.
const Totals = "totals"

// Prompt is the input tokens of one request, or zero if that is not known.
func (w Workload) Prompt() int {
	if w.ID == Totals {
		return 0
	}
	return w.In
}

// Size is the workload without its name, so that two with the same tokens are equal.
func (w Workload) Size() Workload {
	if w.ID != Totals {
		w.ID = ""
	}
	return w
}

// Workloads are the five standard requests.
var Workloads = []Workload{
	{ID: "chat", In: 400, Out: 300},
	{ID: "summary", In: 12_000, Out: 600},
	{ID: "code-edit", In: 6_000, Out: 1_500},
	{ID: "agent", In: 60_000, Out: 4_000},
	{ID: "extraction", In: 2_000, Out: 200},
}

// FindWorkload looks a standard workload up by id.
func FindWorkload(id string) (Workload, bool) {
	for _, w := range Workloads {
		if w.ID == id {
			return w, true
		}
	}
	return Workload{}, false
}

// DaysPerMonth turns a daily volume into a monthly one.
const DaysPerMonth = 30

// Seconds is how long one request takes.
func (s Speed) Seconds(w Workload) Num {
	wait := s.FirstAnswer.Or(s.FirstToken)
	if !wait.OK || s.TokensPerSecond.V <= 0 {
		return Num{}
	}
	return Some(wait.V + float64(w.Out)/s.TokensPerSecond.V)
}

// PriceMoved reports whether a price has changed by enough to be news: 5%.
func PriceMoved(was, now float64) bool { return was != now && math.Abs(now-was) >= 0.05*was-1e-12 }

// Moved reports whether the input or the output price has.
func (r Rates) Moved(to Rates) bool {
	return PriceMoved(r.Input, to.Input) || PriceMoved(r.Output, to.Output)
}
