package diff

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const (
	maxAlternatives = 2  // a day, for one watched model and workload
	newcomerDays    = 30 // a model this young is news even if a new board or catalogue is the first to vouch for it
)

// watches finds the news that only a channel which uses the model wants.
func (d *differ) watches() {
	d.followUnlisted()
	for _, id := range slices.Sorted(maps.Keys(d.Watched)) {
		m := d.Today.Model(id)
		if m == nil {
			continue
		}
		if known := cmp.Or(d.memory.Models[id], d.memory.Unlisted[id]); known != nil {
			d.reminder(m, known)
			d.dispute(m, known)
		}
		for _, w := range d.Watched[id] {
			d.cheaperEquals(m, w)
		}
	}
}

// followUnlisted tells watchers of the prices and retirements of models that nobody else hears about.
func (d *differ) followUnlisted() {
	first, followed := len(d.events), map[string]*Known{}
	for _, id := range slices.Sorted(maps.Keys(d.Watched)) {
		m, known := d.Today.Model(id), d.memory.Unlisted[id]
		if m == nil || d.memory.Models[id] != nil {
			continue
		}
		if known == nil {
			known = knownTerms(cmp.Or(d.Before.Model(id), m))
		}
		followed[id] = known
		d.price(m, known)
		d.retirement(m, known)
	}
	d.memory.Unlisted = followed
	for i := range d.events[first:] {
		d.events[first+i].Audience = bench.Watchers
	}
}

// reminderDue is the reminder whose time has come: 30 days, 7 days, or 0 for none.
func reminderDue(m *bench.Model, today bench.Day) int {
	for _, days := range []int{7, 30} {
		if m.Retires >= today && m.Retires.Sub(today) <= days {
			return days
		}
	}
	return 0
}

func (d *differ) reminder(m *bench.Model, known *Known) {
	due := reminderDue(m, d.Today.Date)
	if due == 0 || due == known.Reminded {
		return
	}
	known.Reminded = due
	e := d.retiring(m)
	e.Audience, e.Weight, e.Reminder = bench.Watchers, 800, true
	d.tell(e, "retiring", facts{Lab: m.Lab.Name, Date: m.Retires, Days: m.Retires.Sub(d.Today.Date)}, m.ID, string(m.Retires), strconv.Itoa(due))
}

func (d *differ) dispute(m *bench.Model, known *Known) {
	p, told := m.ListPrice, known.Disputed
	if known.Disputed = p != nil && p.Disputed; told || !known.Disputed {
		return
	}
	e := d.about(bench.PriceDisputed, m, 600)
	f, sources := facts{Price: message.Rates(p.Rates)}, []string{p.Origin.Source}
	for _, q := range p.Checks {
		if q.Contradicts {
			f.Others = append(f.Others, d.sourceName(q.Origin.Source)+" says "+message.Rates(q.Rates))
			sources = append(sources, q.Origin.Source)
		}
	}
	e.Audience, e.URL, e.Credits = bench.Watchers, p.URL, d.credits(sources...)
	d.tell(e, "price_disputed", f, m.ID, fmt.Sprintf("%.4g", p.Blended()))
}

// cheaperEquals tells of the models that have become as good for less at that workload.
func (d *differ) cheaperEquals(m *bench.Model, w bench.Workload) {
	was := d.Before.Model(m.ID)
	if !advisable(was) || !advisable(m) {
		return
	}
	before := advice.Cheaper(d.Before, advice.Best(was), w)
	best, told := advice.Best(m), 0
	for _, a := range advice.Cheaper(d.Today, best, w) {
		other := a.Configuration.Model
		// A median's move is told days after yesterday's snapshot began to show it.
		had := slices.ContainsFunc(before, func(b advice.Alternative) bool { return b.Configuration.Model.ID == other.ID }) &&
			advice.Saves(d.lastTold(other), d.lastTold(m), w)
		if had || told == maxAlternatives || !d.repriced(m) && !d.repriced(other) && !d.proven(a.Configuration) {
			continue
		}
		told++
		e := d.about(bench.CheaperEqual, m, 750)
		e.Audience, e.URL, e.Was, e.Now, e.Workload = bench.Watchers, other.Price.URL, new(m.Price.Rates), new(other.Price.Rates), w
		e.From, e.To = bench.Some(m.Price.Blended()), bench.Some(other.Price.Blended())
		e.Credits = d.credits(append(countedSources(a.Configuration), other.Price.Origin.Source)...)
		f := facts{
			Other: name(other), Confidence: string(a.Confidence), Percent: int(math.Round(100 * a.Saving)),
			Score: fmt.Sprintf("%.1f", a.Configuration.Calibrated.Score.V), Was: fmt.Sprintf("%.1f", best.Calibrated.Score.V),
		}
		f.quote(other.Price)
		id := []string{m.ID, other.ID}
		if w.In+w.Out > 0 {
			f.Workload, id = message.Tokens(w.In)+" in / "+message.Tokens(w.Out)+" out", append(id, strconv.Itoa(w.In), strconv.Itoa(w.Out))
		}
		if w.ID == bench.Totals {
			f.Workload, id = f.Workload+" a month", append(id, w.ID)
		}
		d.tell(e, "cheaper_equal", f, id...)
	}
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
	case m.Released != "" && age > launchDays, m.Released == "" && was != nil, d.afresh[catalogue(m.Price.Origin.Source)]:
		return false
	}
	_, changed := d.changes[keyOf(c)]
	return changed || was != nil && was.Price == nil
}
