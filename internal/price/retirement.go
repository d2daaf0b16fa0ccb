package price

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
)

// horizonDays is how far ahead an end date is believed. Catalogues write "never" as 2098 or 9999.
const horizonDays = 5 * 365

// lagDays is how long a lab's shop may go on listing a model after its end.
const lagDays = 30

// Retirement is what the model's own lab says of its end, and in which catalogue. One has a mark and
// the other a date, so each speaks for itself, and only when it says so of all that the lab sells and
// knows the newest snapshot: the end of an old snapshot is not the end of the model.
func (offers Offers) Retirement(today bench.Day) (deprecated bool, retires bench.Day, by string) {
	own := offers.where(func(o Offer) bool { return o.Own && !o.Match.AlternateOffer && o.Kind != bench.Special })
	if len(own) == 0 {
		return false, "", ""
	}
	alive := func(o Offer) bool { return !o.Deprecated }
	for _, source := range sources {
		said := own.from(source)
		if len(said) == 0 || !said.covers(own) {
			continue
		}
		if !slices.ContainsFunc(said, alive) {
			deprecated, by = true, cmp.Or(by, source)
		}
		last, inferred := said.end(own.newestVersion(), today.Add(horizonDays))
		outlived := inferred && today.Sub(last) > lagDays && len(own.from(bench.ModelsDev)) > 0
		if last > retires && !outlived {
			retires, by = last, source
		}
	}
	return deprecated, retires, by
}

// end is the day on which the last of the offers ends, or "" if one goes on. Catalogues often leave
// some names of an offer undated; the end is then inferred.
func (offers Offers) end(newest string, horizon bench.Day) (last bench.Day, inferred bool) {
	ends := func(o Offer) bool { return o.Retires != "" && o.Retires <= horizon }
	ending := offers.where(ends)
	for _, o := range offers {
		if ends(o) {
			last = max(last, o.Retires)
			continue
		}
		if !ending.alsoEnd(o, newest) {
			return "", false
		}
		inferred = true
	}
	return last, inferred
}

// alsoEnd reports whether the end of these offers is also that of one without a date.
func (offers Offers) alsoEnd(o Offer, newest string) bool {
	has := func(variant string, effort bench.Effort) bool {
		return slices.ContainsFunc(offers, func(other Offer) bool { return other.Match.Variant == variant && other.Match.Effort == effort })
	}
	variant, effort := cmp.Or(o.Match.Variant, newest), o.Match.Effort
	spelling := variant != "" && has(variant, effort) // of a snapshot, or the bare name that points at the newest
	beta := o.Match.Variant != "" && o.Match.Version == "" && has("", effort)
	modes := effort == bench.EffortDefault && has(variant, bench.EffortThinking) && has(variant, bench.EffortNone)
	return spelling || beta || modes
}

// covers reports whether the offers include the model as it is sold today: undated, or in the
// newest snapshot that any of all names.
func (offers Offers) covers(all Offers) bool {
	newest := all.newestVersion()
	return slices.ContainsFunc(offers, func(o Offer) bool { return o.Match.Version == "" || o.Match.Version == newest })
}
