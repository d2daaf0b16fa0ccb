package diff

import (
	"maps"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
	"benchwatch/internal/verdict"
)

// Why it is told, or is not, that a shop no longer lists something.
const (
	LeftShop     bench.Reason = "left_shop"
	JustLeftShop bench.Reason = "just_left_shop" // it may be back tomorrow
)

// Departure is news that a model has left its lab's shop, or a watched offer its seller's, while it waits to be told.
type Departure struct {
	Event bench.Event `json:"event"`
	Since bench.Day   `json:"since"`
}

// departures tells of what has been out of its shop for three runs. models.dev deletes a model that has
// been shut down, and does not mark it first.
func (d *differ) departures() {
	d.noteModelsLeaving()
	d.noteOffersLeaving()
	for _, id := range slices.Sorted(maps.Keys(d.announced.Leaving)) {
		leaving := d.announced.Leaving[id]
		e := leaving.Event
		switch {
		case d.isBack(e) || !d.Today.HasRows(e.Source):
			delete(d.announced.Leaving, id)
		case d.Today.Date.Sub(leaving.Since) < settleDays || d.Today.Source(e.Source).State == bench.StateStale:
			d.record(bench.Retiring, e.Model, silent(JustLeftShop))
		default:
			delete(d.announced.Leaving, id)
			if d.Today.Model(e.Model) == nil && e.Offer != (bench.OfferKey{}) { // it has no page to link to
				e.Model = ""
			}
			d.record(bench.Retiring, e.Model, d.tell(LeftShop, e, id, "left", string(leaving.Since)))
		}
	}
}

func (d *differ) isBack(e bench.Event) bool {
	if e.Offer != (bench.OfferKey{}) {
		return findOffer(d.Today, e.Offer) != nil
	}
	m := d.Today.Model(e.Model)
	return m != nil && price.InShop(m)
}

func (d *differ) noteModelsLeaving() {
	hasShop := map[string]bool{}
	for _, m := range d.Today.Models {
		hasShop[m.Lab.ID] = hasShop[m.Lab.ID] || price.InShop(m)
	}
	for _, was := range d.Before.Models {
		m := d.Today.Model(was.ID)
		stillThere := m != nil && price.InShop(m)
		if stillThere || !price.InShop(was) || !hasShop[was.Lab.ID] || d.announced.Models[was.ID] == nil {
			continue
		}
		if d.explained(was.End) || d.soldOn(was) {
			continue
		}
		e := d.about(bench.Retiring, was)
		if prominent(was) {
			e.Weight = bench.PriorityProminentRetiring
		}
		e.Facts = bench.Facts{Lab: was.Lab.Name, Seller: was.Lab.Name}
		d.noteLeaving(was.ID, e, bench.ModelsDev, was.Successor)
	}
}

// soldOn reports whether a model only seems to have left: its ids are in the shop as another model's, or
// it was there only as the target of an alias that has moved on.
func (d *differ) soldOn(was *bench.Model) bool {
	var fixed, moving []*bench.SellerOffer
	for _, o := range was.Offers {
		if !o.Own || o.Origin.Source != bench.ModelsDev {
			continue
		}
		if o.Moving {
			moving = append(moving, o)
		} else {
			fixed = append(fixed, o)
		}
	}
	if len(fixed) == 0 {
		fixed = moving
	}
	stillListed := func(o *bench.SellerOffer) bool {
		now := findOffer(d.Today, o.OfferKey)
		return now != nil && now.Origin.Source == bench.ModelsDev
	}
	return slices.ContainsFunc(fixed, stillListed) || d.renames().explainsGoing(was)
}

func (d *differ) noteOffersLeaving() {
	for _, key := range d.watched.offers {
		was := findOffer(d.Before, key)
		if was == nil || findOffer(d.Today, key) != nil || d.explained(was.End) {
			continue
		}
		if _, withModel := d.announced.Leaving[was.Model.ID]; withModel && was.Own {
			continue
		}
		e := d.about(bench.Retiring, was.Model)
		e.Offer, e.Audience = key, bench.Watchers
		e.Facts = bench.Facts{Lab: was.Model.Lab.Name, Seller: names.SellerName(key.Seller), Offer: key.String()}
		d.noteLeaving(key.String(), e, was.Origin.Source, was.Successor)
	}
}

// explained reports whether a known end date accounts for something's going.
func (d *differ) explained(end bench.End) bool {
	return end.Retires != "" && !end.Earliest && end.Retires.Sub(d.Today.Date) <= lastReminder
}

func (d *differ) noteLeaving(id string, e bench.Event, source string, successor *bench.Successor) {
	e.Template, e.Source, e.Credits = "left_shop", source, d.credits(source)
	if s := d.Today.Source(source); s != nil {
		e.URL = s.URL
	}
	e.Facts.Source, e.Facts.Date, e.Facts.Other = d.Today.SourceName(source), d.Today.Date, verdict.OneLine(successor.Name())
	d.announced.Leaving[id] = Departure{Event: e, Since: d.Today.Date}
}
