package diff

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/verdict"
	"benchwatch/templates"
)

// Why news for watchers is told, or is not.
const (
	Contradicted  bench.Reason = "contradicted"
	DisputeEnded  bench.Reason = "dispute_ended"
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

// watches finds the news that only a channel which uses the model wants.
func (d *differ) watches() {
	d.followUnlisted()
	d.offerEnds()
	d.offers()
	for _, id := range slices.Sorted(maps.Keys(d.Watched)) {
		m := d.Today.Model(id)
		if m == nil {
			continue
		}
		known := cmp.Or(d.announced.Models[id], d.announced.Unlisted[id]) // followUnlisted has left none out
		d.record(bench.Retiring, id, d.reminder(m, known))
		d.record(bench.PriceDisputed, id, d.dispute(m, known))
		for _, w := range d.Watched[id] {
			d.cheaperEquals(m, known, w, bench.Rules{})
		}
		for _, w := range d.Ruled[id] {
			d.cheaperEquals(m, known, w.Workload, w.Rules)
		}
	}
}

// followUnlisted tells watchers of the prices and retirements of models that nobody else hears about.
func (d *differ) followUnlisted() {
	followed := map[string]*Known{}
	for _, id := range slices.Sorted(maps.Keys(d.Watched)) {
		m, known := d.Today.Model(id), d.announced.Unlisted[id]
		if m == nil || d.announced.Models[id] != nil {
			continue
		}
		if known == nil {
			known = knownTerms(cmp.Or(d.Before.Model(id), m))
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
			other := bench.Facts{Source: d.sourceName(q.Origin.Source), Price: message.Rates(q.Rates)}
			e.Facts.Others = append(e.Facts.Others, d.Words.Tell("price_disputed.other", other))
			sources = append(sources, q.Origin.Source)
		}
	}
	e.URL, e.Credits = p.URL, d.credits(sources...)
	return d.tell(Contradicted, e, m.ID, fmt.Sprintf("%.4g", p.Blended())).forWatchers()
}

// cheaperEquals judges each model that is as good for less at that workload. The surest comes first,
// and after it only one that is cheaper again is news.
func (d *differ) cheaperEquals(m *bench.Model, known *Known, w bench.Workload, rules bench.Rules) {
	was := d.Before.Model(m.ID)
	if !advisable(was) || !advisable(m) {
		return
	}
	before := map[string]bool{}
	for _, a := range advice.CheaperUnder(d.Before, advice.Best(was), w, rules) {
		before[a.Configuration.Model.ID] = true
	}
	size, told := fmt.Sprint(w.ID, w.In, "/", w.Out)+rules.Key(), false
	for _, a := range advice.CheaperUnder(d.Today, advice.Best(m), w, rules) {
		other := a.Configuration.Model
		var c decision
		switch {
		// A median's move is told days after yesterday's snapshot began to show it.
		case before[other.ID] && a.SavesAt(d.lastToldOf(a), d.lastTold(m)):
			c = unchanged
		case a.Confidence != advice.VeryLikely && a.Confidence != advice.Likely:
			c = silent(Unlikely)
		case told, !d.beatsSuggestion(known.Suggested[size], m, a):
			c = silent(NoBetter)
		case d.repriced(m), d.repriced(other):
			c = d.cheaperEqual(BecameCheaper, m, a, w, rules)
		case d.proven(a.Configuration):
			c = d.cheaperEqual(ProvedEqual, m, a, w, rules)
		default:
			c = silent(NoOwnResult)
		}
		if c.event != nil {
			told = true
			known.suggest(size, Quoted{Date: d.Today.Date, USD: costOf(m, a)})
		}
		d.record(bench.CheaperEqual, m.ID, c)
	}
}

// costOf is an alternative's cost, on the scale of the model's own blended price.
func costOf(m *bench.Model, a advice.Change) float64 { return m.Price.Blended() * (1 - a.Saving) }

func (d *differ) beatsSuggestion(last Quoted, m *bench.Model, a advice.Change) bool {
	return d.Today.Date.Sub(last.Date) > suggestedDays || costOf(m, a) <= last.USD/2
}

func (k *Known) suggest(size string, q Quoted) {
	if k.Suggested == nil {
		k.Suggested = map[string]Quoted{}
	}
	k.Suggested[size] = q
}

func (d *differ) cheaperEqual(reason bench.Reason, m *bench.Model, a advice.Change, w bench.Workload, rules bench.Rules) decision {
	other := a.Configuration.Model
	e := d.about(bench.CheaperEqual, m)
	e.URL, e.Workload, e.Saving = m.Price.URL, w, a.Saving
	e.Was, e.Now = new(m.Price.Rates), new(other.Price.Rates)
	e.From, e.To = bench.Some(m.Price.Blended()), bench.Some(other.Price.Blended())
	e.Credits = d.credits(append(countedSources(a.Configuration), other.Price.Origin.Source)...)
	e.Facts = bench.Facts{
		Other: verdict.Name(other) + strings.TrimPrefix(a.Configuration.Name(), other.Name), Confidence: string(a.Confidence), Percent: int(math.Round(100 * a.Saving)),
		Score: message.Tenths(a.Configuration.Calibrated.Score.V), Was: message.Tenths(advice.Best(m).Calibrated.Score.V),
	}
	e.Facts.Ended, e.Facts.Date = m.Ended(d.Today.Date), m.Retires
	verdict.Quote(&e.Facts, other.Price)
	id := []string{m.ID, other.ID}
	if w.In+w.Out > 0 {
		size := templates.Fields{In: message.Tokens(w.In), Out: message.Tokens(w.Out), Monthly: w.ID == bench.Totals}
		e.Facts.Workload = d.Words.Say("cheaper_equal.workload", size)
		id = append(id, strconv.Itoa(w.In), strconv.Itoa(w.Out))
	}
	if w.ID == bench.Totals {
		id = append(id, w.ID)
	}
	if !rules.IsZero() {
		markRuled(&e, a, rules)
		id = append(id, e.Rules)
	}
	return d.tell(reason, e, id...).forWatchers()
}

func advisable(m *bench.Model) bool { return m != nil && m.Price != nil && advice.Best(m) != nil }

func (d *differ) repriced(m *bench.Model) bool {
	_, moved := d.movedFrom[m.ID]
	return moved && m.Price.Basis != bench.Negotiated
}

// lastTold is the model's price before any move that counts from today.
func (d *differ) lastTold(m *bench.Model) bench.Rates {
	if d.repriced(m) {
		return d.movedFrom[m.ID]
	}
	return m.Price.Rates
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
