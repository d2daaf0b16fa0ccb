package diff

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
	"benchwatch/internal/verdict"
	"benchwatch/templates"
)

// Why a cheaper equal is told, or is not.
const (
	BecameCheaper bench.Reason = "became_cheaper" // by a price move of either model
	ProvedEqual   bench.Reason = "proved_equal"   // by a result or first price of its own
	NoBetter      bench.Reason = "no_better"      // than the one that was told
	Unlikely      bench.Reason = "unlikely_equal"
)

const (
	newcomerDays = 30 // a model this young is news even if a new board or catalogue is the first to vouch for it
	// suggestedDays is how long a cheaper equal stands, unless another is cheaper still.
	suggestedDays = 90
)

// use is a watch without its volume, under its channel's rules: all that decides what is cheaper.
type use struct {
	bench.Watch
	rules bench.Rules
}

// key tells apart the uses of one model. It is stored.
func (u use) key() string {
	w := u.Workload
	return fmt.Sprint(w.ID, w.In, "/", w.Out) + u.rules.Key() + strings.Join(u.terms(), ":")
}

// terms is the caching and the offer, where the watch gives them, as parts of a key or an id.
func (u use) terms() (parts []string) {
	if w := u.Workload; w.StatesCaching() {
		parts = append(parts, fmt.Sprint("cache-", w.CacheRead, "-", w.CacheWrite))
	}
	if u.Offer != (bench.OfferKey{}) {
		parts = append(parts, u.Offer.String())
	}
	return parts
}

// on is the use as advice takes it on one day. The model's own price stands in for an offer that is gone.
func (u use) on(s *bench.Snapshot) (bought advice.Use, ok bool) {
	bought = advice.Use{Model: s.Model(u.Model), Workload: u.Workload}
	if u.Offer != (bench.OfferKey{}) {
		if o := listedOffer(s, u.Offer); o != nil {
			bought.Model, bought.Offer = o.Model, o
		}
	}
	for _, standard := range bench.Workloads { // a standard size says what kind of work it is
		if u.Workload.ID == "" && u.Workload.In == standard.In && u.Workload.Out == standard.Out {
			bought.Workload.ID = standard.ID
		}
	}
	if !advisable(bought.Model) {
		return bought, false
	}
	bought.Effort = advice.Best(bought.Model).Effort
	return bought, true
}

func advisable(m *bench.Model) bool { return m != nil && m.Price != nil && advice.Best(m) != nil }

// cheaperEquals judges each model that is as good for less in that use. The surest comes first,
// and after it only one that is cheaper again is news.
func (d *differ) cheaperEquals(u use, known *Known) {
	was, wasAdvisable := u.on(d.Before)
	now, isAdvisable := u.on(d.Today)
	if !wasAdvisable || !isAdvisable {
		return
	}
	limits, before := advice.Limits{}.Obeying(u.rules), map[string]bool{}
	for _, a := range advice.Cheaper(d.Before, was, limits) {
		before[a.Model.ID] = true
	}
	yours, yoursMoved := d.lastTold(now.Model, now.Deal())
	told := false
	for _, a := range advice.Cheaper(d.Today, now, limits) {
		its, itsMoved := d.lastTold(a.Model, a.Deal)
		cost := now.Price().Blended() * (1 - a.Saving) // on the scale of the price that is paid
		last := known.Suggested[u.key()]
		beatsLast := d.Today.Date.Sub(last.Date) > suggestedDays || cost <= last.USD/2
		var c decision
		switch {
		// A median's move is told days after yesterday's snapshot began to show it.
		case before[a.Model.ID] && a.SavesAt(its, yours):
			c = unchanged
		case !a.Confidence.AtLeastLikely():
			c = silent(Unlikely)
		case told, !beatsLast:
			c = silent(NoBetter)
		case yoursMoved, itsMoved, d.listMoved(a.Model):
			c = d.cheaperEqual(BecameCheaper, u, now, a)
		case d.proven(a.Configuration):
			c = d.cheaperEqual(ProvedEqual, u, now, a)
		default:
			c = silent(NoOwnResult)
		}
		if c.event != nil {
			told = true
			allocate(&known.Suggested)
			known.Suggested[u.key()] = Quoted{Date: d.Today.Date, USD: cost}
		}
		d.record(bench.CheaperEqual, u.Model, c)
	}
}

// lastTold is a deal's price before any move that counts from today. A move of the list price is none of a seller's.
func (d *differ) lastTold(m *bench.Model, deal advice.Deal) (rates bench.Rates, moved bool) {
	key := m.ID
	if deal.Offer != nil && deal.Offer != m.ListOffer {
		key = deal.Offer.String()
	}
	if was, ok := d.movedFrom[key]; ok && deal.Price.Basis != bench.Negotiated {
		return was, true
	}
	return deal.Price.Rates, false
}

// listMoved reports whether the model's own price has moved today. Other sellers, whose prices are not followed, tend to move with it.
func (d *differ) listMoved(m *bench.Model) bool {
	_, moved := d.lastTold(m, advice.Deal{Price: m.Price})
	return moved
}

func (d *differ) cheaperEqual(reason bench.Reason, u use, bought advice.Use, a advice.Change) decision {
	m, paid, w := bought.Model, bought.Price(), u.Workload
	e := d.about(bench.CheaperEqual, m)
	e.URL, e.Offer, e.Workload, e.Rules, e.Saving = paid.URL, u.Offer, w, u.rules.Key(), a.Saving
	e.Was, e.Now = new(paid.Rates), new(a.Price.Rates)
	e.From, e.To = bench.Some(paid.Blended()), bench.Some(a.Price.Blended())
	e.Credits = d.credits(append(scoreSources(a.Configuration, bench.Calibrated), a.Price.Origin.Source)...)
	e.Facts = bench.Facts{
		Other: verdict.OneLine(a.Configuration.Name()), Confidence: string(a.Confidence), Percent: int(math.Round(100 * a.Saving)),
		Score: message.Tenths(a.Configuration.Calibrated.Score.V), Was: message.Tenths(bought.Configuration().Calibrated.Score.V),
		Ended: m.Ended(d.Today.Date), Date: m.Retires, Ruled: !u.rules.IsZero(),
	}
	verdict.Quote(&e.Facts, a.Price)
	if a.AtSeller() {
		e.Facts.Other += " " + price.Where(a.Offer.OfferKey)
	}
	if bought.Offer != nil {
		e.Facts.Offer = bought.Offer.String()
	}
	id := []string{u.Model, a.Model.ID}
	if !bought.IsTask() {
		size := templates.Fields{In: message.Tokens(w.In), Out: message.Tokens(w.Out), Monthly: w.ID == bench.Totals, Cached: w.StatesCaching()}
		e.Facts.Workload = d.Words.Say("cheaper_equal.workload", size)
		id = append(id, strconv.Itoa(w.In), strconv.Itoa(w.Out))
	}
	id = slices.DeleteFunc(append(id, w.ID, e.Rules), func(part string) bool { return part == "" })
	return d.tell(reason, e, append(id, u.terms()...)...).forWatchers()
}

// proven reports whether a new model has today got the result or price that makes its case. Every
// score moves when the pool does, so one that only drifts over the line is not news.
func (d *differ) proven(c *bench.Configuration) bool {
	m, was := c.Model, d.Before.Model(c.Model.ID)
	age := d.Today.Date.Sub(m.Released)
	switch {
	case m.Released != "" && age <= newcomerDays && !advisable(was):
		return true
	case m.Released != "" && age > launchDays, m.Released == "" && was != nil, d.newBaseline[catalogue(m.Price.Origin.Source)]:
		return false
	}
	_, changed := d.changes[keyOf(c)]
	firstPriced := was != nil && was.Price == nil
	return changed || firstPriced
}
