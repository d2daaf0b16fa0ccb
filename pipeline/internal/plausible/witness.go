package plausible

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"benchwatch/internal/bench"
)

// Witnesses are what the catalogues say today, by the model's name. One can bear out another's claim.
type Witnesses map[string][]witness

type witness struct {
	source     string
	offer      *bench.Offer
	movedToday bool
	moved      bool // its price has changed lately, so it does not merely lag
}

// Add hears a catalogue. Last is its endpoint before today's offers were read.
func (w Witnesses) Add(last *bench.Endpoint, offers []bench.Offer) {
	var before map[string]*bench.Offer
	if last.Reading != nil {
		before = ByKey(last.Reading.Offers)
	}
	former := formerByKey(last.Former)
	for i := range offers {
		o, key := &offers[i], Key(&offers[i])
		was := before[key]
		movedToday := was != nil && was.Rates.Moved(o.Rates)
		name := bareName(o.Label)
		w[name] = append(w[name], witness{last.Source, o, movedToday, movedToday || former[key] != nil})
	}
}

// lists reports whether a catalogue other than source has a model of that name.
func (w Witnesses) lists(source string, o *bench.Offer) bool {
	return slices.ContainsFunc(w[bareName(o.Label)], func(other witness) bool { return other.source != source })
}

// agrees reports whether a second source has that price for the model: another catalogue, or another seller
// that had it before today. With lately, it must have come to that price itself.
func (w Witnesses) agrees(source string, o *bench.Offer, lately bool) bool {
	return slices.ContainsFunc(w[bareName(o.Label)], func(other witness) bool {
		if lately && !other.moved {
			return false
		}
		sameWord := other.movedToday || other.offer.Provider == o.Provider
		if other.source == source && sameWord {
			return false
		}
		return other.offer.Kind == o.Kind && !other.offer.Rates.Moved(o.Rates)
	})
}

// bareName is the same for "acme/kettle-4.5" and "Kettle-4-5".
func bareName(label string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, path.Base(label))
}

// Key identifies an offer from day to day.
func Key(o *bench.Offer) string {
	return strings.TrimSpace(o.Provider + " " + o.Label + " " + string(o.Effort))
}

// ByKey indexes offers. Of several with one key, the first stands.
func ByKey(offers []bench.Offer) map[string]*bench.Offer {
	index := make(map[string]*bench.Offer, len(offers))
	for i := range slices.Backward(offers) {
		index[Key(&offers[i])] = &offers[i]
	}
	return index
}

func formerByKey(prices []bench.FormerPrice) map[string]*bench.FormerPrice {
	index := make(map[string]*bench.FormerPrice, len(prices))
	for i := range prices {
		index[prices[i].Offer] = &prices[i]
	}
	return index
}
