package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"benchwatch/internal/bench"
)

// Prices outside these bounds, in USD per million tokens, are in the wrong unit. The upper ones are
// twice the dearest real price so far.
const (
	minPrice = 0.001
	maxInput = 300
	maxPrice = 1200
)

// These turn a catalogue's unit into USD per million tokens.
const (
	fromPerToken   = 1e6
	fromPerMillion = 1
)

// maxFee is the most believable fee on one request, in USD.
const maxFee = 1

// statedPrice is a set of rates as a catalogue gives it.
type statedPrice struct {
	above                                 float64 // input tokens, for a long-context tier
	input, output, reasoning              bench.Num
	cacheRead, cacheWrite, cacheWriteHour bench.Num
	fee                                   float64 // USD on every request
}

var errFree = errors.New("no price")

// rates takes p as the base price. A tier that omits its input or output price keeps the one below it.
func (p statedPrice) rates(unit float64, tiers []statedPrice) (bench.Rates, error) {
	base, err := p.tier(unit)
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
	slices.SortStableFunc(tiers, func(a, b statedPrice) int { return cmp.Compare(a.above, b.above) })
	below := p
	for _, next := range tiers {
		if !next.input.OK && !next.output.OK {
			continue
		}
		next.input, next.output = next.input.Or(below.input), next.output.Or(below.output)
		if t, err := next.tier(unit); err == nil && t.Above > 0 {
			r.Tiers = append(r.Tiers, t)
			below = next
		}
	}
	return r, nil
}

func (p statedPrice) tier(unit float64) (bench.Tier, error) {
	if p.input.V <= 0 || p.output.V <= 0 {
		return bench.Tier{}, errFree
	}
	in, out := p.input.V*unit, p.output.V*unit
	if min(in, out) < minPrice || in > maxInput || out > maxPrice {
		return bench.Tier{}, fmt.Errorf("$%.6g in and $%.6g out per million tokens must be a unit error", in, out)
	}
	upTo := func(most float64, rate bench.Num) bench.Num {
		if n := rounded(rate.Times(unit)); n.V > 0 && n.V <= most {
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
