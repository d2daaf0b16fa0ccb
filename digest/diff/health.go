package diff

import (
	"cmp"
	"maps"
	"slices"

	"benchwatch/internal/bench"
)

// Why news of a source's health is told, or is not.
const (
	WentStale       bench.Reason = "went_stale"
	BoardUnreadable bench.Reason = "board_unreadable"
	Recovered       bench.Reason = "recovered"
	TurnedOff       bench.Reason = "turned_off"
	Unsteady        bench.Reason = "unsteady" // told once; its further failures and recoveries are not
	ClaimHeld       bench.Reason = "claim_held"
	MinorClaim      bench.Reason = "minor_claim" // a reseller's, which would have made no news
)

const (
	reminderDays = 7
	// steadyDays is how long a source must stay well before its next fault is news again.
	steadyDays = 14
)

// Outage is a source that is failing, or was lately.
type Outage struct {
	Since    bench.Day `json:"since"`
	Told     bench.Day `json:"told"`
	Ended    bench.Day `json:"ended,omitempty"`
	Unsteady bool      `json:"unsteady,omitempty"`
}

// health tells what is wrong with each source, and what is held of it.
func (d *differ) health() {
	maps.DeleteFunc(d.announced.Held, func(_ string, last bench.Day) bool { return d.Today.Date.Sub(last) > steadyDays })
	for _, s := range d.Today.Sources {
		d.record(bench.SourceStale, s.ID, d.outage(s, bench.Outage, s.ID))
		d.record(bench.SourceStale, s.ID, d.outage(s, bench.Unreadable, s.ID+":boards"))
		d.record(bench.SourceStale, s.ID, d.heldClaims(s))
	}
}

// trouble is a source's faults of one kind, and what has been told of them.
type trouble struct {
	Outage
	key         string
	known       bool
	event       bench.Event
	now, before []bench.Fault
}

// outage follows one kind of a source's faults from their start to their end.
func (d *differ) outage(s *bench.Source, kind bench.FaultKind, key string) decision {
	t := trouble{key: key, now: s.FaultsOf(kind), before: d.Before.Source(s.ID).FaultsOf(kind)}
	t.Outage, t.known = d.announced.Outages[key]
	t.event = bench.Event{Source: s.ID, Subject: s.Name, URL: s.URL}
	switch {
	case len(t.now) > 0:
		c := d.failing(&t)
		d.announced.Outages[key] = t.Outage
		return c
	case !t.known:
		return unchanged
	case s.State == bench.StateOff:
		delete(d.announced.Outages, key)
		return silent(TurnedOff)
	}
	return d.mended(s, &t)
}

// failing tells of a fault when it starts, and weekly of an outage that lasts. A source that fails again soon
// after it recovered is told once as unsteady.
func (d *differ) failing(t *trouble) decision {
	today, e := d.Today.Date, t.event
	e.Kind, e.Facts = bench.SourceStale, describeFaults(t.now)
	relapsed := t.Ended != "" && today.Sub(t.Ended) <= steadyDays
	fresh := slices.DeleteFunc(slices.Clone(t.now), func(f bench.Fault) bool { return slices.Contains(t.before, f) })
	onlyBoards := t.now[0].Kind == bench.Unreadable // each is told by name, and not reminded of
	switch {
	case relapsed && t.Unsteady:
		t.Since, t.Told, t.Ended = today, today, ""
		return silent(Unsteady)
	case relapsed:
		t.Outage = Outage{Since: today, Told: today, Unsteady: true}
		e.Template = "source_unsteady"
		return d.tell(Unsteady, e, t.key, string(today), "unsteady")
	case !t.known || t.Ended != "":
		t.Outage = Outage{Since: today, Told: today}
		if !onlyBoards {
			return d.tell(WentStale, e, t.key, string(today))
		}
	}
	switch {
	case onlyBoards && len(fresh) > 0:
		e.Template, e.Facts = "board_unreadable", describeFaults(fresh)
		return d.tell(BoardUnreadable, e, t.key, string(today))
	case onlyBoards && !t.Unsteady, today.Sub(t.Told) < reminderDays:
		return unchanged
	}
	t.Told, t.Unsteady = today, false
	e.Reminder, e.Facts.Days = true, today.Sub(t.Since)
	return d.tell(ReminderDue, e, t.key, string(today))
}

// mended tells of a recovery at once or, of an unsteady source, when it has lasted.
func (d *differ) mended(s *bench.Source, t *trouble) decision {
	today, e := d.Today.Date, t.event
	e.Kind, e.Facts = bench.SourceRecovered, bench.Facts{Date: t.Since}
	if t.Ended != "" {
		if today.Sub(t.Ended) < steadyDays {
			return unchanged
		}
		delete(d.announced.Outages, t.key)
		if !t.Unsteady {
			return unchanged
		}
		e.Template, e.Facts.Date = "source_steady", t.Ended
		return d.tell(Recovered, e, t.key, string(today))
	}
	if len(t.before) == 0 { // its fault now counts as one of the other kind
		delete(d.announced.Outages, t.key)
		return unchanged
	}
	t.Ended = today
	d.announced.Outages[t.key] = t.Outage
	switch was := d.Before.Source(s.ID); {
	case t.Unsteady:
		return silent(Unsteady)
	case t.before[0].Kind == bench.Unreadable:
		e.Template, e.Facts.Boards = "board_readable", describeFaults(t.before).Boards
	case 10*s.Rows < 9*was.Rows: // it is well only because its shrink has been accepted
		e.Facts.From, e.Facts.To = was.Rows, s.Rows
	}
	return d.tell(Recovered, e, t.key, string(today))
}

// heldClaims is one line on the extraordinary claims that a source has begun to make.
func (d *differ) heldClaims(s *bench.Source) decision {
	var fresh []bench.Fault
	c := unchanged
	for _, f := range s.FaultsOf(bench.Doubted) {
		key := s.ID + ":" + f.Board + ":" + f.Subject
		_, known := d.announced.Held[key]
		d.announced.Held[key] = d.Today.Date
		switch {
		case !known && f.Minor:
			c = silent(MinorClaim)
		case !known:
			fresh = append(fresh, f)
		}
	}
	if len(fresh) == 0 {
		return c
	}
	e := bench.Event{Kind: bench.SourceStale, Source: s.ID, Subject: s.Name, URL: s.URL, Template: "source_held", Facts: describeFaults(fresh)}
	return d.tell(ClaimHeld, e, s.ID, string(d.Today.Date), "held")
}

// describeFaults gives the first fault's words, and counts the others.
func describeFaults(faults []bench.Fault) bench.Facts {
	first := faults[0]
	f := bench.Facts{Cause: first.String(), Count: len(faults) - 1}
	for _, fault := range faults {
		f.Kept = f.Kept || fault.Kept
		if fault.Board != "" {
			f.Boards = append(f.Boards, fault.Board)
		}
	}
	f.Boards = slices.Compact(f.Boards)
	if first.Kind == bench.Outage && len(faults) > 1 {
		f.Cause = cmp.Or(sharedCause(faults), f.Cause)
	}
	return f
}

// sharedCause is the cause that all faults have, if there is one.
func sharedCause(faults []bench.Fault) string {
	if slices.ContainsFunc(faults, func(f bench.Fault) bool { return f.Cause != faults[0].Cause }) {
		return ""
	}
	return faults[0].Cause
}
