package diff

import (
	"slices"
	"strconv"

	"benchwatch/internal/bench"
)

// Why a model's end is told, or is not.
const (
	EndDated     bench.Reason = "end_dated"
	Deprecated   bench.Reason = "deprecated"
	ReminderDue  bench.Reason = "reminder_due"
	AlreadyEnded bench.Reason = "already_ended"
	AlreadyTold  bench.Reason = "already_told"
)

// retirement tells when a lab deprecates a model or gives it an end date.
func (d *differ) retirement(m *bench.Model, known *Known) decision {
	newDate := m.Retires != "" && m.Retires != known.Retires
	newFlag := m.Deprecated && !known.Deprecated
	before := Claim{Deprecated: known.Deprecated, Retires: known.Retires}
	if newDate {
		known.Retires, known.Reminded = m.Retires, 0
	}
	known.Deprecated = known.Deprecated || m.Deprecated
	switch {
	case !newDate && !newFlag:
		return unchanged
	case d.firstRead(bench.ModelsDev), d.firstRead(bench.LiteLLM), d.firstRead(bench.Deprecations): // it brings old retirements
		return silent(NewBaseline)
	case newDate && m.Retires < d.Today.Date:
		return silent(AlreadyEnded)
	case !newDate && known.Retires != "":
		return silent(AlreadyTold)
	}
	known.Reminded = reminderDue(m, d.Today.Date)
	e := d.aboutEnd(m)
	if prominent(m) {
		e.Weight = bench.PriorityProminentRetiring
	}
	reason, id := Deprecated, "deprecated"
	if newDate {
		reason, id = EndDated, string(m.Retires)
	}
	c := d.tell(reason, e, m.ID, id)
	d.claim(c.event, before)
	return c
}

// reminder tells watchers again as the end comes near.
func (d *differ) reminder(m *bench.Model, known *Known) decision {
	due := reminderDue(m, d.Today.Date)
	if due == 0 || due == known.Reminded {
		return unchanged
	}
	known.Reminded = due
	e := d.aboutEnd(m)
	e.Weight, e.Reminder = bench.PriorityReminder, true
	return d.tell(ReminderDue, e, m.ID, string(m.Retires), strconv.Itoa(due)).forWatchers()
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

func (d *differ) firstRead(source string) bool {
	return d.newBaseline[catalogue(source)] && d.hasRows(source)
}

func (d *differ) hasRows(source string) bool {
	s := d.Today.Source(source)
	return s != nil && s.Rows > 0
}

func (d *differ) aboutEnd(m *bench.Model) bench.Event {
	e := d.about(bench.Retiring, m)
	e.Source, e.Credits = m.EndSource, d.credits(m.EndSource)
	e.Facts = bench.Facts{Lab: m.Lab.Name, Date: m.Retires}
	if m.Retires != "" {
		e.Facts.Days = m.Retires.Sub(d.Today.Date)
	}
	if i := slices.IndexFunc(m.Listings, func(l bench.Listing) bool { return l.Own && l.Source == m.EndSource }); i >= 0 {
		e.URL = m.Listings[i].URL
	}
	return e
}
