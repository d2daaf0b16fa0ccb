package price

import (
	"math"
	"slices"

	"benchwatch/internal/bench"
)

// tolerance is the share of a list price by which another source may differ without contradicting it.
const tolerance = 0.2

// List is the model's list price with its cross-checks, or nil if no provider has a plain price.
func (offers Offers) List() *bench.Price {
	listed := offers.where(Offer.listed)
	var p *bench.Price
	if i := slices.IndexFunc(listed, Offer.own); i >= 0 {
		o := listed[i]
		p = &bench.Price{Rates: o.Rates, Basis: bench.LabPrice, Label: o.Label, URL: o.URL, Origin: *o.Origin, Stale: o.Stale}
	} else if p = medianPrice(listed); p == nil {
		return nil
	}

	against := 0
	for _, source := range sources {
		if source == p.Origin.Source {
			continue
		}
		if q, ok := quote(listed.from(source)); ok {
			if q.Contradicts = differs(q.Input, p.Input) || differs(q.Output, p.Output); q.Contradicts {
				against++
			}
			p.Checks = append(p.Checks, q)
		}
	}
	p.Disputed = against >= 2
	return p
}

func differs(quoted, listed float64) bool {
	const rounding = 1e-9
	return math.Abs(quoted-listed) > (tolerance+rounding)*listed
}

// quote is what one source says that the model's newest dated snapshot costs.
func quote(offers Offers) (bench.Quote, bool) {
	if own := offers.where(Offer.own); len(own) > 0 {
		offers = own
	}
	if len(offers) == 0 {
		return bench.Quote{}, false
	}
	newest := offers.newestVersion()
	offers = onePerSeller(offers.where(func(o Offer) bool { return o.Match.Version == newest }))
	if offers[0].Own {
		offers = offers[:1]
	}
	rates, typical := medianRates(offers)
	return bench.Quote{Rates: rates, Label: typical.Label, Origin: *typical.Origin}, true
}

// medianPrice is the median across providers. Artificial Analysis sells nothing, so it has no vote.
func medianPrice(listed Offers) *bench.Price {
	offers := onePerSeller(listed.where(func(o Offer) bool { return o.Origin.Source != bench.ArtificialAnalysis }))
	if len(offers) == 0 {
		return nil
	}
	rates, typical := medianRates(offers)
	return &bench.Price{
		Rates: rates, Basis: bench.MedianPrice, Providers: len(offers), URL: typical.URL, Origin: *typical.Origin,
		Stale: slices.ContainsFunc(offers, func(o Offer) bool { return o.Stale }),
	}
}

// onePerSeller keeps each provider's first offer. OpenRouter's own list outranks the copies of it.
func onePerSeller(offers Offers) Offers {
	if len(offers) < 2 {
		return offers
	}
	kept := make(Offers, 0, len(offers))
	at := make(map[string]int, len(offers))
	for _, o := range offers {
		seller := o.seller()
		if i, seen := at[seller]; !seen {
			at[seller], kept = len(kept), append(kept, o)
		} else if o.Origin.Source == bench.OpenRouter && kept[i].Origin.Source != bench.OpenRouter {
			kept[i] = o
		}
	}
	return kept
}

// medianRates takes the median of each rate, and finds the offer that lies nearest to the result.
func medianRates(offers Offers) (bench.Rates, Offer) {
	inputs, outputs, cached := make([]float64, 0, 32), make([]float64, 0, 32), make([]float64, 0, 32) // on the stack
	for _, o := range offers {
		inputs, outputs = append(inputs, o.Rates.Input), append(outputs, o.Rates.Output)
		if o.Rates.CacheRead.OK {
			cached = append(cached, o.Rates.CacheRead.V)
		}
	}
	rates := bench.Rates{Input: median(inputs).V, Output: median(outputs).V}
	// The few providers that cache do not speak for the many that do not.
	if read := median(cached); 2*len(cached) >= len(offers) && read.V <= rates.Input {
		rates.CacheRead = read
	}
	distance := func(o Offer) float64 {
		return math.Abs(o.Rates.Input-rates.Input) + math.Abs(o.Rates.Output-rates.Output)
	}
	typical := offers[0]
	for _, o := range offers {
		if distance(o) < distance(typical) {
			typical = o
		}
	}
	if distance(typical) == 0 { // tiers make sense only above the rates that they were set for
		rates.Tiers = typical.Rates.Tiers
	}
	return rates, typical
}

// median sorts its argument. It is absent for no values.
func median(values []float64) bench.Num {
	if len(values) == 0 {
		return bench.Num{}
	}
	slices.Sort(values)
	return bench.Some((values[(len(values)-1)/2] + values[len(values)/2]) / 2)
}
