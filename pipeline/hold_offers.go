package pipeline

import (
	"fmt"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/plausible"
)

// weighOffers holds a price list that shrank or is in doubt, or else the offers that are.
func (a *acceptance) weighOffers() {
	last, next := a.last, a.Reading
	if len(last.Offers) == 0 {
		return
	}
	change := plausible.CompareList(&a.old, next.Offers, a.witnesses)
	recent := a.date.Sub(bench.DayOf(a.old.LastSuccess)) <= recentDays
	h := bench.Hold{Board: offersHold, Doubt: true}
	switch had, has := len(plausible.ByKey(last.Offers)), len(plausible.ByKey(next.Offers)); {
	case shrank(had, has):
		h.Cause, h.Doubt = fmt.Sprintf("its list fell from %d offers to %d", had, has), false
	case a.oldCopy && !change.Confirmed():
		h.Cause = oldCopyCause
	case a.comparable:
		h.Cause = change.Garbled(recent)
	}
	switch {
	case h.Cause == "" && a.comparable:
		a.holdOffers(change.Doubts(recent))
	case h.Cause != "" && a.holdForNow(h):
		a.holdList(h.Doubt || change.Garbled(recent) != "")
	}
}

// holdList keeps the last offers, and adds those that only the new list has.
func (a *acceptance) holdList(pricesInDoubt bool) {
	last, next := a.last, a.Reading
	known := plausible.ByKey(last.Offers)
	newcomers := slices.DeleteFunc(slices.Clone(next.Offers), func(o bench.Offer) bool { return known[plausible.Key(&o)] != nil })
	next.Offers, next.Extras, next.Speeds, next.Origin = slices.Clone(last.Offers), last.Extras, last.Speeds, last.Origin
	if a.oldCopy || renamed(len(known), len(newcomers)) {
		return
	}
	for _, o := range newcomers {
		switch {
		case !pricesInDoubt:
			next.Offers = append(next.Offers, o)
		case o.Kind != bench.Special:
			next.Offers = append(next.Offers, withoutPrice(o))
		}
	}
}

// holdOffers puts back the last state of the offers that are in doubt. A new one is listed without its price.
func (a *acceptance) holdOffers(doubts []plausible.Doubt) {
	if len(doubts) == 0 {
		return
	}
	known, offers := plausible.ByKey(a.last.Offers), slices.Clone(a.Reading.Offers) // witnesses point into the reading's
	dropped := map[string]bool{}
	for _, d := range doubts {
		if !a.holdsRows(offersHold, d) {
			continue
		}
		if len(d.Rows) > 1 { // what garbles many offers does not spare the others
			a.Reading.Extras = a.last.Extras
		}
		for _, i := range d.Rows {
			key := plausible.Key(&offers[i])
			switch was := known[key]; {
			case was != nil:
				offers[i] = *was
			case d.Unlisted || offers[i].Kind == bench.Special:
				dropped[key] = true
			default:
				offers[i] = withoutPrice(offers[i])
			}
		}
	}
	a.Reading.Offers = slices.DeleteFunc(offers, func(o bench.Offer) bool { return dropped[plausible.Key(&o)] })
}

func withoutPrice(o bench.Offer) bench.Offer {
	o.Kind, o.Rates, o.Blend721, o.Variants = bench.Unpriced, bench.Rates{}, bench.Num{}, nil
	return o
}
