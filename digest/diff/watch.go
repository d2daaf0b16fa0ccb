package diff

import (
	"cmp"
	"maps"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// Why a dispute is told, or is not.
const (
	Contradicted bench.Reason = "contradicted"
	DisputeEnded bench.Reason = "dispute_ended"
)

// watchList is what all channels watch, each thing once and in a fixed order.
type watchList struct {
	models []string
	offers []bench.OfferKey
	uses   map[string][]use // by model
}

func newWatchList(channels []bench.Channel) watchList {
	uses, offers := map[string]use{}, map[string]bench.OfferKey{}
	for _, c := range channels {
		for _, w := range c.Watches {
			u := use{bench.Watch{Model: w.Model, Offer: w.Offer, Workload: w.Workload.Size()}, c.Rules}
			uses[w.Model+" "+u.key()] = u
			if w.Offer != (bench.OfferKey{}) {
				offers[w.Offer.String()] = w.Offer
			}
		}
	}
	list := watchList{uses: map[string][]use{}}
	for _, key := range slices.Sorted(maps.Keys(uses)) {
		u := uses[key]
		list.uses[u.Model] = append(list.uses[u.Model], u)
	}
	for _, key := range slices.Sorted(maps.Keys(offers)) {
		list.offers = append(list.offers, offers[key])
	}
	list.models = slices.Sorted(maps.Keys(list.uses))
	return list
}

func (d *differ) isWatched(m *bench.Model) bool { return d.watched.uses[m.ID] != nil }

// watches finds the news that only a channel which uses the model wants.
func (d *differ) watches() {
	d.followUnlisted()
	d.offerEnds()
	d.offers()
	for _, id := range d.watched.models {
		m := d.Today.Model(id)
		if m == nil {
			continue
		}
		known := cmp.Or(d.announced.Models[id], d.announced.Unlisted[id]) // followUnlisted has left none out
		d.record(bench.Retiring, id, d.remind(endingOf(m), known))
		d.record(bench.PriceDisputed, id, d.dispute(m, known))
		for _, u := range d.watched.uses[id] {
			d.cheaperEquals(u, known)
		}
	}
}

// followUnlisted tells watchers of the prices and retirements of models that nobody else hears about.
func (d *differ) followUnlisted() {
	followed := map[string]*Known{}
	for _, id := range d.watched.models {
		m, known := d.Today.Model(id), d.announced.Unlisted[id]
		if m == nil || d.announced.Models[id] != nil {
			continue
		}
		if known == nil {
			first := cmp.Or(d.Before.Model(id), m)
			known = knownTerms(first.ListPrice, first.End)
		}
		followed[id] = known
		d.record(bench.PriceChange, id, d.price(m, known).forWatchers())
		d.record(bench.Retiring, id, d.retirement(m, known).forWatchers())
	}
	d.announced.Unlisted = followed
}

func (d *differ) dispute(m *bench.Model, known *Known) decision {
	p := m.ListPrice
	disputed := p != nil && p.Disputed
	if disputed == known.Disputed {
		return unchanged
	}
	known.Disputed = disputed
	if !disputed {
		return silent(DisputeEnded)
	}
	e := d.about(bench.PriceDisputed, m)
	e.Facts.Price = message.Rates(p.Rates)
	sources := []string{p.Origin.Source}
	for _, q := range p.Checks {
		if q.Contradicts {
			other := bench.Facts{Source: d.Today.SourceName(q.Origin.Source), Price: message.Rates(q.Rates)}
			e.Facts.Others = append(e.Facts.Others, d.Words.Tell("price_disputed.other", other))
			sources = append(sources, q.Origin.Source)
		}
	}
	e.URL, e.Credits = p.URL, d.credits(sources...)
	return d.tell(Contradicted, e, m.ID, priceID(p.Blended())).forWatchers()
}
