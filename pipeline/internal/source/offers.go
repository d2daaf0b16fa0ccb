package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
	"benchwatch/pipeline/internal/source/internal/read"
)

// maxDescription is in characters.
const maxDescription = 300

// priceList collects and checks the offers of one catalogue.
type priceList struct {
	badRows
	offers, extras []bench.Offer
	priced         int // of offers
}

// expect makes room for n offers.
func (l *priceList) expect(n int) { l.offers = slices.Grow(l.offers, min(n, read.MaxRows)) }

// add takes an offer with its base price and tiers, in a catalogue's unit.
// An offer with no believable price stays, unpriced, because it still shows a launch.
func (l *priceList) add(o bench.Offer, unit float64, base statedPrice, tiers ...statedPrice) {
	if len(l.offers) > read.MaxRows || namesAny(o.Label, trialWords) {
		return
	}
	if err := tidy(&o.Subject); err != nil {
		l.skip(o.Label, err)
		return
	}
	if err := setRates(&o, unit, base, tiers); err != nil {
		l.skip(o.Label, err)
	}
	if o.Kind != bench.Unpriced {
		l.priced++
	}
	l.offers = append(l.offers, o)
}

// addAs takes an offer according to its use. A bad extra is no sign that the catalogue has changed shape.
func (l *priceList) addAs(u use, o bench.Offer, unit float64, base statedPrice, tiers ...statedPrice) {
	if u == language {
		l.add(o, unit, base, tiers...)
		return
	}
	o.Embedding, o.Moving = u == embedding, u == movingAlias
	if len(l.extras) < read.MaxRows && tidy(&o.Subject) == nil {
		_ = setRates(&o, unit, base, tiers) // it stays unpriced
		l.extras = append(l.extras, o)
	}
}

// setRates prices an offer, or marks it unpriced. Only a price that cannot be right is an error.
func setRates(o *bench.Offer, unit float64, base statedPrice, tiers []statedPrice) error {
	o.Provider, o.Target = hint(o.Provider), hint(o.Target)
	o.Description = plaintext.Clip(plaintext.Clean(o.Description), maxDescription)
	if o.Embedding { // it writes no tokens
		base, tiers = statedPrice{input: base.input, output: base.input}, nil
	}
	rates, err := base.rates(unit, tiers)
	if err == nil && o.Kind != bench.Unpriced {
		if o.Embedding {
			rates.Output, o.Variants = 0, nil
		}
		o.Rates = rates
		return nil
	}
	if o.Mode == bench.Standard && base.input == bench.Some(0) && base.output == bench.Some(0) {
		o.Mode = bench.Free
	}
	o.Kind, o.Blend721, o.Variants = bench.Unpriced, bench.Num{}, nil
	if errors.Is(err, errFree) {
		return nil
	}
	return err
}

// tokens is a count of tokens, or zero where it is absent or absurd.
func tokens(n bench.Num) int {
	if n.V < 0 || n.V > 1e9 {
		return 0
	}
	return int(n.V)
}

// reading refuses a catalogue that is mostly unpriced: its price fields have moved.
func (l *priceList) reading() (*bench.Reading, error) {
	if len(l.offers) > read.MaxRows {
		return nil, fmt.Errorf("more than %d offers", read.MaxRows)
	}
	if err := l.checkShare(l.priced); err != nil {
		return nil, err
	}
	if l.priced*4 <= len(l.offers) {
		return nil, fmt.Errorf("only %d of %d offers have a price", l.priced, len(l.offers))
	}
	slices.SortFunc(l.offers, bySellerAndID)
	slices.SortFunc(l.extras, bySellerAndID)
	return &bench.Reading{Offers: l.offers, Extras: l.extras, Problems: l.problems("")}, nil
}

func bySellerAndID(a, b bench.Offer) int {
	if a.Provider != b.Provider {
		return strings.Compare(a.Provider, b.Provider)
	}
	return cmp.Or(strings.Compare(a.Label, b.Label), cmp.Compare(a.Rates.Input, b.Rates.Input))
}
