package price

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/internal/bench"
)

// regionalUplift is what Bedrock adds for a regional id. models.dev sometimes leaves it out, and
// LiteLLM does not: https://github.com/BerriAI/litellm/issues/42679
const regionalUplift = 1.1

// Join makes one offer of the rows that name the same id at the same seller and region, and one more of each
// other mode or region that they price. It hands each model its offers in the order of the rows, and
// fills the gaps in a lab's list price. The models must have their list prices.
func Join(rows Offers) []*bench.SellerOffer {
	keys := make([]bench.OfferKey, len(rows))
	groups := make(map[bench.OfferKey]Offers, len(rows))
	for i, row := range rows {
		if row.Origin.Source == bench.ArtificialAnalysis { // it sells nothing
			continue
		}
		keys[i] = row.key()
		if group := groups[keys[i]]; group != nil {
			groups[keys[i]] = append(group, row)
		} else {
			groups[keys[i]] = rows[i : i+1 : i+1] // most rows stay alone, and need no copy
		}
	}
	var offers []*bench.SellerOffer
	aliases := aliasResolver{fixed: map[string][]joined{}}
	for i, row := range rows {
		group := groups[keys[i]]
		if len(group) == 0 || group.preferred(keys[i]).Offer != row.Offer {
			continue
		}
		o := group.join(keys[i], row)
		claimListPrice(o, row)
		family := append([]*bench.SellerOffer{o}, group.variants(o, groups)...)
		aliases.add(row, family)
		offers = append(offers, family...)
	}
	aliases.resolve()
	for _, o := range offers {
		o.Model.Offers = append(o.Model.Offers, o)
	}
	return offers
}

// preferred is the row whose price counts.
func (offers Offers) preferred(key bench.OfferKey) Offer {
	if len(offers) == 1 {
		return offers[0]
	}
	uplifted := func(o Offer) bool {
		return key.Region != "" && o.Origin.Source == bench.LiteLLM &&
			slices.ContainsFunc(offers, func(other Offer) bool { return near(o.Rates.Input, other.Rates.Input*regionalUplift) })
	}
	return slices.MinFunc(offers, func(a, b Offer) int {
		return cmp.Or(
			first(a.Origin.Source == bench.OpenRouter, b.Origin.Source == bench.OpenRouter),
			first(a.Rates.Input > 0, b.Rates.Input > 0),
			first(uplifted(a), uplifted(b)),
			Trust(b.Origin.Source)-Trust(a.Origin.Source),
		)
	})
}

func (offers Offers) join(key bench.OfferKey, best Offer) *bench.SellerOffer {
	key.Mode = best.mode()
	o := &bench.SellerOffer{
		OfferKey: key, Model: best.Model, Version: best.Match.Version, Own: best.Own, Moving: best.Moving,
		Rates: best.Rates, URL: best.URL, Origin: best.Origin, Stale: best.Stale,
	}
	addTerms(o, best)
	for _, row := range offers {
		if row.Offer == best.Offer {
			continue
		}
		addTerms(o, row)
		repeated := func(q bench.Quote) bool { return q.Origin.Source == row.Origin.Source && agree(q.Rates, row.Rates) }
		if agree(row.Rates, o.Rates) {
			o.Rates = fill(o.Rates, row.Rates)
		} else if row.Rates.Input > 0 && !slices.ContainsFunc(o.Others, repeated) {
			o.Others = append(o.Others, row.quoteAt(row.Rates))
		}
	}
	return o
}

// addTerms takes from a row what the offer still lacks besides rates.
func addTerms(o *bench.SellerOffer, row Offer) {
	// A window and an input limit are only comparable within one row. LiteLLM gives no window.
	if o.Limits.Context+o.Limits.Input == 0 {
		o.Limits.Input = row.MaxInput
		if row.Origin.Source != bench.LiteLLM {
			o.Limits.Context = row.Context
		}
	}
	o.Limits.Output = cmp.Or(o.Limits.Output, row.MaxOutput)
	o.Features = o.Features.Or(row.Features)
	if row.Retires > o.Retires {
		o.Retires, o.EndSource = row.Retires, row.Origin.Source
	}
	if row.Deprecated {
		o.Deprecated, o.EndSource = true, cmp.Or(o.EndSource, row.Origin.Source)
	}
}

// variants are the offer's other modes and regions. A row whose base rates disagree is out of date in
// these too, and a region that has a row of its own needs no variant.
func (offers Offers) variants(base *bench.SellerOffer, listed map[bench.OfferKey]Offers) []*bench.SellerOffer {
	var variants []*bench.SellerOffer
	for _, row := range offers {
		if !agree(row.Rates, base.Rates) {
			continue
		}
		for _, v := range row.Variants {
			key := bench.OfferKey{Seller: base.Seller, ID: base.ID, Region: cmp.Or(v.Region, base.Region)}
			if v.Region != "" && listed[key] != nil {
				continue
			}
			key.Mode = cmp.Or(v.Mode, base.Mode)
			rates := v.Rates
			if rates.Input == 0 {
				rates = base.Rates
			}
			i := slices.IndexFunc(variants, func(o *bench.SellerOffer) bool { return o.OfferKey == key })
			switch {
			case i < 0:
				o := *base
				o.OfferKey, o.Setting, o.Rates, o.Others = key, v.Mode != bench.Standard, rates, nil
				o.URL, o.Origin, o.Stale = row.URL, row.Origin, row.Stale
				variants = append(variants, &o)
			case agree(rates, variants[i].Rates):
				variants[i].Rates = fill(variants[i].Rates, rates)
			default:
				variants[i].Others = append(variants[i].Others, row.quoteAt(rates))
			}
		}
	}
	return variants
}

// claimListPrice marks the offer that the model's list price was taken from.
func claimListPrice(o *bench.SellerOffer, row Offer) {
	m := o.Model
	p := m.ListPrice
	if p == nil || p.Basis != bench.LabPrice || m.ListOffer != nil || !row.Own || !row.listed() {
		return
	}
	if row.Label == p.Label && row.Origin.Source == p.Origin.Source && agree(row.Rates, p.Rates) {
		m.ListOffer, p.Rates = o, o.Rates
	}
}

// agree reports whether two rows give the same base rates, rounding aside.
func agree(a, b bench.Rates) bool { return near(a.Input, b.Input) && near(a.Output, b.Output) }

func near(a, b float64) bool { return math.Abs(a-b) <= 0.005*max(a, b) }

// fill takes from other the rates that r lacks.
func fill(r, other bench.Rates) bench.Rates {
	r.CacheRead, r.Reasoning = r.CacheRead.Or(other.CacheRead), r.Reasoning.Or(other.Reasoning)
	r.CacheWrite, r.CacheWriteHour = r.CacheWrite.Or(other.CacheWrite), r.CacheWriteHour.Or(other.CacheWriteHour)
	r.RequestFee = cmp.Or(r.RequestFee, other.RequestFee)
	if len(r.Tiers) == 0 {
		r.Tiers = other.Tiers
		return r
	}
	r.Tiers = slices.Clone(r.Tiers) // the reading's must not change
	for i := range r.Tiers {
		t := &r.Tiers[i]
		for _, u := range other.Tiers {
			if u.Above == t.Above && near(u.Input, t.Input) && near(u.Output, t.Output) {
				*t = fillTier(*t, u)
			}
		}
	}
	return r
}

// SellModes prices the models that their lab sells only as a mode of another, as "Alder Pro" may be
// Alder with the mode "pro". The lab's price then outranks the resellers' median.
func SellModes(s *bench.Snapshot) {
	for _, o := range s.Offers {
		if !o.Setting || !o.Own || o.Region != "" {
			continue
		}
		m := s.Model(o.Model.ID + "-" + string(o.Mode))
		if m == nil || m.Lab != o.Model.Lab || m.ListPrice == nil || m.ListPrice.Basis == bench.LabPrice {
			continue
		}
		o.Model.Offers = slices.DeleteFunc(o.Model.Offers, func(other *bench.SellerOffer) bool { return other == o })
		o.Model, m.ListOffer = m, o
		m.Offers = slices.Insert(m.Offers, 0, o)
		m.ListPrice = &bench.Price{Rates: o.Rates, Basis: bench.LabPrice, Label: o.ID, URL: o.URL, Origin: *o.Origin, Stale: o.Stale}
	}
}
