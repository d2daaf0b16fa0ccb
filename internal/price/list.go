package price

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"

	"benchwatch/internal/bench"
)

// List is the model's list price with its cross-checks, or nil if no provider has a plain price.
func (offers Offers) List() *bench.Price {
	listed := offers.where(Offer.listed)
	var p *bench.Price
	var inMedian Offers
	if i := slices.IndexFunc(listed, Offer.own); i >= 0 {
		o := listed[i]
		p = &bench.Price{Rates: o.Rates, Basis: bench.LabPrice, Label: o.Label, URL: o.URL, Origin: *o.Origin, Stale: o.Stale}
	} else {
		// Artificial Analysis sells nothing, so it has no vote.
		inMedian = onePerSeller(listed.where(func(o Offer) bool { return o.Origin.Source != bench.ArtificialAnalysis }))
		if len(inMedian) == 0 {
			return nil
		}
		rates, typical := medianRates(inMedian)
		p = &bench.Price{
			Rates: rates, Basis: bench.MedianPrice, Providers: len(inMedian), URL: typical.URL, Origin: *typical.Origin,
			Stale: slices.ContainsFunc(inMedian, func(o Offer) bool { return o.Stale }),
		}
		for _, o := range inMedian {
			p.ProviderHash += crc32.ChecksumIEEE([]byte(o.Provider + " " + o.Label))
		}
	}
	crossCheck(p, listed, inMedian)
	return p
}

// onePerSeller keeps each provider's first offer. OpenRouter's own list outranks the copies of it.
func onePerSeller(offers Offers) Offers {
	kept := make(Offers, 0, len(offers))
	at := make(map[string]int, len(offers))
	for _, o := range offers {
		seller := o.seller()
		if i, seen := at[seller]; !seen {
			at[seller] = len(kept)
			kept = append(kept, o)
		} else if o.Origin.Source == bench.OpenRouter && kept[i].Origin.Source != bench.OpenRouter {
			kept[i] = o
		}
	}
	return kept
}

// medianRates takes the median of each rate, and finds the offer that lies nearest to the result.
func medianRates(offers Offers) (bench.Rates, Offer) {
	var inputs, outputs, cached []float64
	for _, o := range offers {
		inputs = append(inputs, o.Rates.Input)
		outputs = append(outputs, o.Rates.Output)
		if o.Rates.CacheRead.OK {
			cached = append(cached, o.Rates.CacheRead.V)
		}
	}
	rates := bench.Rates{Input: median(inputs).V, Output: median(outputs).V}
	// The few providers that cache do not speak for the many that do not.
	if read := median(cached); 2*len(cached) >= len(offers) && read.V <= rates.Input {
		rates.CacheRead = read
	}
	typical := nearest(offers, rates)
	if distance(typical.Rates, rates) == 0 { // these make sense only beside the rates that they were set for
		rates.Tiers, rates.Reasoning, rates.RequestFee = typical.Rates.Tiers, typical.Rates.Reasoning, typical.Rates.RequestFee
		rates.CacheWrite, rates.CacheWriteHour = typical.Rates.CacheWrite, typical.Rates.CacheWriteHour
	}
	return rates, typical
}

// nearest is the first of the offers that lie nearest to the rates.
func nearest(offers Offers, to bench.Rates) Offer {
	return slices.MinFunc(offers, func(a, b Offer) int { return cmp.Compare(distance(a.Rates, to), distance(b.Rates, to)) })
}

func distance(a, b bench.Rates) float64 {
	return math.Abs(a.Input-b.Input) + math.Abs(a.Output-b.Output)
}

// median sorts its argument. It is absent for no values.
func median(values []float64) bench.Num {
	if len(values) == 0 {
		return bench.Num{}
	}
	slices.Sort(values)
	low, high := values[(len(values)-1)/2], values[len(values)/2]
	if low == high {
		return bench.Some(low)
	}
	return bench.Some(math.Round((low+high)/2*1e9) / 1e9) // 0.92, not 0.9199999999999999
}
