package diff

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const maxAlternatives = 2 // a day, for one watched model

// watches finds the news that only a channel which uses the model wants.
func (d *differ) watches() {
	for _, id := range d.Watched {
		m := d.Today.Model(id)
		if m == nil {
			continue
		}
		if known := d.memory.Models[id]; known != nil {
			d.reminder(m, known)
			d.dispute(m, known)
		}
		d.cheaperEquals(m)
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

// cheaperEquals tells of a model that has become as good for less, by being new or by a price move.
// An old model that only drifts over the line is not news.
func (d *differ) cheaperEquals(m *bench.Model) {
	was := d.baseline.Model(m.ID)
	if was == nil || was.Price == nil || advice.Best(was) == nil {
		return
	}
	before := advice.Cheaper(d.baseline, advice.Best(was), bench.Workload{})
	repriced := func(id string) bool {
		return slices.ContainsFunc(d.events, func(e bench.Event) bool { return e.Kind == bench.PriceChange && e.Model == id })
	}
	told := 0
	for _, a := range advice.Cheaper(d.Today, advice.Best(m), bench.Workload{}) {
		other := a.Config.Model
		recent := other.Released != "" && d.Today.Date.Sub(other.Released) <= launchDays || d.Before.Model(other.ID) == nil
		had := slices.ContainsFunc(before, func(b advice.Alternative) bool { return b.Config.Model.ID == other.ID })
		if had || told == maxAlternatives || d.afresh[catalogue(other.Price.Origin.Source)] || !recent && !repriced(other.ID) && !repriced(m.ID) {
			continue
		}
		told++
		e := d.about(bench.CheaperEqual, m, 750)
		e.Audience, e.URL, e.Was, e.Now = bench.Watchers, other.Price.URL, new(m.Price.Rates), new(other.Price.Rates)
		e.From, e.To = bench.Some(m.Price.Blended()), bench.Some(other.Price.Blended())
		e.Credits = d.credits(append(countedSources(a.Config), other.Price.Origin.Source)...)
		d.tell(e, "cheaper_equal", facts{
			Other: name(other), Confidence: string(a.Confidence), Percent: int(math.Round(100 * a.Saving)),
			Price: message.Rates(other.Price.Rates), Disputed: other.Price.Disputed,
			Score: fmt.Sprintf("%.1f", a.Config.Calibrated.Score.V), Was: fmt.Sprintf("%.1f", advice.Best(m).Calibrated.Score.V),
		}, m.ID, other.ID)
	}
}
