package price

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/internal/bench"
)

// ordinary lists the offers that speak for a model: those in the standard mode, else all.
func ordinary(m *bench.Model) []*bench.SellerOffer {
	offers := slices.DeleteFunc(slices.Clone(m.Offers), func(o *bench.SellerOffer) bool { return o.Mode != bench.Standard || o.Moving })
	if len(offers) == 0 {
		return m.Offers
	}
	return offers
}

// Limits are those of the model's lab, else the sellers' median. A seller that states none sets none.
func Limits(m *bench.Model) bench.Limits {
	if m.ListOffer != nil {
		return m.ListOffer.Limits
	}
	offers := ordinary(m)
	middle := func(limit func(bench.Limits) int) int {
		const unlimited = math.MaxInt
		sizes := make([]int, len(offers))
		for i, o := range offers {
			sizes[i] = cmp.Or(limit(o.Limits), unlimited)
		}
		if n := middleSize(sizes); n != unlimited {
			return n
		}
		return 0
	}
	return bench.Limits{
		Context: m.Context,
		Input:   middle(func(l bench.Limits) int { return l.Input }),
		Output:  middle(func(l bench.Limits) int { return l.Output }),
	}
}

// Features are those that the model's lab states, and for the rest what most sellers do.
func Features(m *bench.Model) bench.Features {
	var stated bench.Features
	if m.ListOffer != nil {
		stated = m.ListOffer.Features
	}
	offers := ordinary(m)
	var voted bench.Features
	for feature := bench.Tools; feature <= bench.PDFInput; feature <<= 1 {
		yes, no := 0, 0
		for _, o := range offers {
			if o.Features.Has(feature) {
				yes++
			} else if o.Features.Lacks(feature) {
				no++
			}
		}
		if yes+no > 0 {
			voted.Set(feature, yes >= no)
		}
	}
	return stated.Or(voted)
}

// Description is the lab's own words for the model, else OpenRouter's, else a reseller's.
func (offers Offers) Description() string {
	return offers.mostTrusted(func(o Offer) string { return o.Description })
}

// Weights is the Hugging Face repository that a catalogue links to, or "".
func (offers Offers) Weights() string {
	return offers.mostTrusted(func(o Offer) string { return o.Weights })
}

// Cutoff is the month in which the model's knowledge ends, by its lab if that says, or "".
func (offers Offers) Cutoff() string {
	return offers.mostTrusted(func(o Offer) string { return o.Cutoff })
}

func (offers Offers) mostTrusted(text func(Offer) string) string {
	best, bestTrust := "", -1
	for _, o := range offers {
		trust := 0
		if o.Own {
			trust = 2
		} else if o.Origin.Source == bench.OpenRouter {
			trust = 1
		}
		if text(o) != "" && trust > bestTrust {
			best, bestTrust = text(o), trust
		}
	}
	return best
}

// OtherContext is a window that OpenRouter gives a model whose lab states none, where that is not the
// sellers' median. A launch is usually told with OpenRouter's. It is zero if there is no such one.
func OtherContext(m *bench.Model) int {
	if m.ListOffer != nil {
		return 0
	}
	const rounding = 1.1 // 1,000,000 and 1,048,576 are one size
	for _, o := range ordinary(m) {
		size := o.Limits.Context
		if o.Seller == bench.OpenRouter && size > 0 && float64(max(size, m.Context)) > rounding*float64(min(size, m.Context)) {
			return size
		}
	}
	return 0
}

// Context is the context window that the model's own lab gives, else the providers' median, else 0.
func (offers Offers) Context() int {
	sized := offers.where(func(o Offer) bool { return o.Context > 0 })
	if plain := sized.where(func(o Offer) bool { return !o.Match.AlternateOffer }); len(plain) > 0 {
		sized = plain
	}
	if i := slices.IndexFunc(sized, Offer.own); i >= 0 {
		return sized[i].Context
	}
	var sizes []int
	for _, o := range onePerSeller(sized) {
		sizes = append(sizes, o.Context)
	}
	return middleSize(sizes)
}

// middleSize is the median, or the larger of two in the middle, so that it is a size that some seller has.
func middleSize(sizes []int) int {
	if len(sizes) == 0 {
		return 0
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}
