// Package price decides, from all that the catalogues say of one model, what it costs, how fast it
// is and whether it is still sold. docs/costs.md gives the rules.
package price

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

// Revision is part of the method's fingerprint. Raise this when the choice of offer changes, so
// that history is recomputed and the change makes no price news.
const Revision = "2"

// Offer is a catalogue's row with the meaning of its label.
type Offer struct {
	*bench.Offer
	Model  *bench.Model
	Match  *names.Match
	Origin *bench.Origin
	Stale  bool
	Own    bool // models.dev or LiteLLM lists it in the shop of the model's own lab
}

// Offers are all the offers of one model, in the order that Sort gives.
type Offers []Offer

// sources are those that quote prices, the most trusted first.
var sources = []string{bench.ModelsDev, bench.LiteLLM, bench.OpenRouter, bench.ArtificialAnalysis}

// Trust is higher for a source whose price is preferred, and zero for one that quotes none.
func Trust(source string) int {
	if i := slices.Index(sources, source); i >= 0 {
		return len(sources) - i
	}
	return 0
}

// ListsSellers reports whether a source gives each seller's price, and not one price for a model.
func ListsSellers(source string) bool { return source == bench.ModelsDev || source == bench.LiteLLM }

// Sort puts first the offer that best stands for the model: by source, then the undated before
// the dated, the newest snapshot, and the plainest label.
func (offers Offers) Sort() {
	slices.SortFunc(offers, func(a, b Offer) int {
		if a.Origin.Source != b.Origin.Source {
			return cmp.Or(slices.Index(sources, a.Origin.Source)-slices.Index(sources, b.Origin.Source), cmp.Compare(a.Origin.Source, b.Origin.Source))
		}
		if order := cmp.Or(
			first(a.Match.Version == "", b.Match.Version == ""),
			cmp.Compare(b.Match.Version, a.Match.Version),
			first(a.Match.Variant == a.Match.Version, b.Match.Variant == b.Match.Version),
			first(a.Match.Effort == bench.EffortDefault, b.Match.Effort == bench.EffortDefault),
			first(!a.Deprecated, !b.Deprecated),
			len(a.Label)-len(b.Label),
			strings.Compare(a.Provider, b.Provider),
		); order != 0 {
			return order
		}
		return cmp.Or(
			cmp.Compare(a.Label, b.Label),
			cmp.Compare(a.Rates.Input, b.Rates.Input),
			cmp.Compare(a.Rates.Output, b.Rates.Output),
			cmp.Compare(a.URL, b.URL),
		)
	})
}

// first orders the one for which a condition holds before the one for which it does not.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (offers Offers) where(keep func(Offer) bool) (kept Offers) {
	for _, o := range offers {
		if keep(o) {
			kept = append(kept, o)
		}
	}
	return kept
}

func (offers Offers) from(source string) Offers {
	return offers.where(func(o Offer) bool { return o.Origin.Source == source })
}

// listed reports whether the offer can be a list price.
func (o Offer) listed() bool {
	return o.Kind == bench.Plain && !o.Match.AlternateOffer && o.Rates.Input > 0 && o.Rates.Output > 0
}

func (o Offer) own() bool { return o.Own }

func (o Offer) seller() string {
	if o.Origin.Source == bench.OpenRouter {
		return bench.OpenRouter
	}
	return names.Seller(o.Provider)
}

func (offers Offers) newestVersion() string {
	newest := ""
	for _, o := range offers {
		newest = max(newest, o.Match.Version)
	}
	return newest
}

// quoteAt is the row as another source's word on a price.
func (o Offer) quoteAt(rates bench.Rates) bench.Quote {
	return bench.Quote{Rates: rates, Label: o.Label, Origin: *o.Origin}
}
