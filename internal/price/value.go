package price

import (
	"slices"

	"benchwatch/internal/bench"
)

// ForValue is the price that a configuration's Value divides by: the operator's, else Artificial
// Analysis's for that effort or another, else the list price.
func (offers Offers) ForValue(c *bench.Configuration) bench.Blend {
	own := c.Model.Price
	if own != nil && own.Basis == bench.Negotiated {
		return blend(own.Rates)
	}
	quoted := offers.from(bench.ArtificialAnalysis).where(func(o Offer) bool { return o.Blend721.V > 0 || o.listed() })
	if len(quoted) > 0 {
		o := quoted[0]
		if i := slices.IndexFunc(quoted, func(o Offer) bool { return o.Match.Effort == c.Effort }); i >= 0 {
			o = quoted[i]
		}
		if o.Blend721.V > 0 {
			return bench.Blend{USD: o.Blend721, Mix: "7:2:1"}
		}
		return blend(o.Rates)
	}
	if own != nil {
		return blend(own.Rates)
	}
	return bench.Blend{}
}

// blend is 7 cached input to 2 input to 1 output, or without a cache price 3 input to 1 output.
func blend(r bench.Rates) bench.Blend {
	if r.CacheRead.OK {
		return bench.Blend{USD: bench.Some((7*r.CacheRead.V + 2*r.Input + r.Output) / 10), Mix: "7:2:1"}
	}
	return bench.Blend{USD: bench.Some(r.Blended()), Mix: "3:1"}
}
