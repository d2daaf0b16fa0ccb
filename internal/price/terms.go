package price

import (
	"slices"

	"benchwatch/internal/bench"
)

// horizonDays is how far ahead an end date is believed. Catalogues write "never" as 2098 or 9999.
const horizonDays = 5 * 365

// Context is the context window that the model's own lab gives, else the providers' median, else 0.
func (offers Offers) Context() int {
	sized := offers.where(func(o Offer) bool { return o.Context > 0 })
	if plain := sized.where(func(o Offer) bool { return !o.Match.Twin }); len(plain) > 0 {
		sized = plain
	}
	if i := slices.IndexFunc(sized, Offer.own); i >= 0 {
		return sized[i].Context
	}
	var sizes []int
	for _, o := range onePerSeller(sized) {
		sizes = append(sizes, o.Context)
	}
	if len(sizes) == 0 {
		return 0
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// Retirement is what the model's own lab says of its end. One catalogue has a mark and the other a
// date, so each speaks for itself, and only when every offer of the lab's in it agrees and it knows
// the newest snapshot: the end of an old snapshot is not the end of the model.
func (offers Offers) Retirement(today bench.Day) (deprecated bool, retires bench.Day) {
	own := offers.where(func(o Offer) bool { return o.Own && !o.Match.Twin && o.Kind != bench.Special })
	if len(own) == 0 {
		return false, ""
	}
	horizon := today.Add(horizonDays)
	for _, source := range sources {
		said := own.from(source)
		if len(said) == 0 || !said.covers(own) {
			continue
		}
		marked, dated, last := true, true, bench.Day("")
		for _, o := range said {
			marked = marked && o.Deprecated
			dated = dated && o.Retires != "" && o.Retires <= horizon
			last = max(last, o.Retires)
		}
		deprecated = deprecated || marked
		if dated {
			retires = max(retires, last)
		}
	}
	return deprecated, retires
}

// covers reports whether the offers include the model as it is sold today: undated, or in the
// newest snapshot that any of all names.
func (offers Offers) covers(all Offers) bool {
	newest := all.newestVersion()
	return slices.ContainsFunc(offers, func(o Offer) bool { return o.Match.Version == "" || o.Match.Version == newest })
}

func (offers Offers) newestVersion() string {
	newest := ""
	for _, o := range offers {
		newest = max(newest, o.Match.Version)
	}
	return newest
}
