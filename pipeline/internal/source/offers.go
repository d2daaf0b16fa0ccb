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

// Prices outside these bounds, in USD per million tokens, are in the wrong unit. The upper ones are
// twice the dearest real price so far.
const (
	minPrice = 0.001
	maxInput = 300
	maxPrice = 1200
)

// maxFee is the most believable fee on one request, in USD.
const maxFee = 1

// maxDescription is in characters.
const maxDescription = 300

// priceList collects and checks the offers of one catalogue.
type priceList struct {
	badRows
	offers, extras []bench.Offer
	priced         int // of offers
}

// price is a set of rates as a catalogue gives it.
type price struct {
	above                                 float64 // input tokens, for a long-context tier
	input, output, reasoning              bench.Num
	cacheRead, cacheWrite, cacheWriteHour bench.Num
	fee                                   float64 // USD on every request
}

// expect makes room for n offers.
func (l *priceList) expect(n int) { l.offers = slices.Grow(l.offers, min(n, read.MaxRows)) }

// add takes an offer with its base price and tiers, which perMillion turns into USD per million
// tokens. An offer with no believable price stays, unpriced, because it still shows a launch.
func (l *priceList) add(o bench.Offer, perMillion float64, base price, tiers ...price) {
	if len(l.offers) > read.MaxRows || namesAny(o.Label, trialWords) {
		return
	}
	if err := tidy(&o.Subject); err != nil {
		l.skip(o.Label, err)
		return
	}
	if err := setRates(&o, perMillion, base, tiers); err != nil {
		l.skip(o.Label, err)
	}
	if o.Kind != bench.Unpriced {
		l.priced++
	}
	l.offers = append(l.offers, o)
}

// addAs takes an offer according to its use. A bad extra is no sign that the catalogue has changed shape.
func (l *priceList) addAs(u use, o bench.Offer, perMillion float64, base price, tiers ...price) {
	if u == language {
		l.add(o, perMillion, base, tiers...)
		return
	}
	o.Embedding, o.Moving = u == embedding, u == movingAlias
	if len(l.extras) < read.MaxRows && tidy(&o.Subject) == nil {
		_ = setRates(&o, perMillion, base, tiers) // it stays unpriced
		l.extras = append(l.extras, o)
	}
}

// setRates prices an offer, or marks it unpriced. Only a price that cannot be right is an error.
func setRates(o *bench.Offer, perMillion float64, base price, tiers []price) error {
	o.Provider, o.Target = hint(o.Provider), hint(o.Target)
	o.Description = plaintext.Clip(plaintext.Clean(o.Description), maxDescription)
	if o.Embedding { // it writes no tokens
		base, tiers = price{input: base.input, output: base.input}, nil
	}
	rates, err := base.rates(perMillion, tiers)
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

var errFree = errors.New("no price")

// rates takes p as the base price. A tier that omits its input or output price keeps the one below it.
func (p price) rates(perMillion float64, tiers []price) (bench.Rates, error) {
	base, err := p.tier(perMillion)
	if err != nil {
		return bench.Rates{}, err
	}
	r := bench.Rates{
		Input: base.Input, Output: base.Output, Reasoning: base.Reasoning,
		CacheRead: base.CacheRead, CacheWrite: base.CacheWrite, CacheWriteHour: base.CacheWriteHour,
	}
	if p.fee > 0 && p.fee <= maxFee {
		r.RequestFee = p.fee
	}
	slices.SortStableFunc(tiers, func(a, b price) int { return cmp.Compare(a.above, b.above) })
	below := p
	for _, next := range tiers {
		if !next.input.OK && !next.output.OK {
			continue
		}
		next.input, next.output = next.input.Or(below.input), next.output.Or(below.output)
		if t, err := next.tier(perMillion); err == nil && t.Above > 0 {
			r.Tiers = append(r.Tiers, t)
			below = next
		}
	}
	return r, nil
}

func (p price) tier(perMillion float64) (bench.Tier, error) {
	if p.input.V <= 0 || p.output.V <= 0 {
		return bench.Tier{}, errFree
	}
	in, out := p.input.V*perMillion, p.output.V*perMillion
	if min(in, out) < minPrice || in > maxInput || out > maxPrice {
		return bench.Tier{}, fmt.Errorf("$%.6g in and $%.6g out per million tokens must be a unit error", in, out)
	}
	upTo := func(most float64, rate bench.Num) bench.Num {
		if n := rounded(rate.Times(perMillion)); n.V > 0 && n.V <= most {
			return n
		}
		return bench.Num{}
	}
	t := bench.Tier{Above: tokens(bench.Some(p.above)), Input: rounded(bench.Some(in)).V, Output: rounded(bench.Some(out)).V}
	t.CacheRead = upTo(t.Input, p.cacheRead)
	t.CacheWrite, t.CacheWriteHour = upTo(maxPrice, p.cacheWrite), upTo(maxPrice, p.cacheWriteHour)
	t.Reasoning = upTo(maxPrice, p.reasoning)
	return t, nil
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
