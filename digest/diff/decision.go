package diff

import (
	"cmp"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
)

// The reasons that several rules share. Each rule's own stand beside it. Those of events are stored.
const (
	Unchanged   bench.Reason = "unchanged"    // never listed
	NewBaseline bench.Reason = "new_baseline" // its board or catalogue is new or rescored
	TooOld      bench.Reason = "too_old"
	Unwatched   bench.Reason = "unwatched" // only watchers would hear it, and there are none
)

// News is what a comparison found.
type News struct {
	Events []bench.Event // most important first
	Silent []bench.Silence
}

// decision is what every rule returns: its reason, and an event unless it stays silent.
type decision struct {
	reason bench.Reason
	event  *bench.Event
	board  string // of a silence
}

var unchanged = decision{reason: Unchanged}

func silent(reason bench.Reason) decision { return decision{reason: reason} }

// tell words an event. The parts of its id say what makes it the same news, which is then never told again.
func (d *differ) tell(reason bench.Reason, e bench.Event, id ...string) decision {
	kind := e.Kind.Info()
	e.ID, e.Date, e.Reason = string(e.Kind)+":"+strings.Join(id, ":"), d.Today.Date, reason
	if times := d.announced.Retracted[e.ID].Times; times > 0 { // the real thing is news of its own
		e.ID += again + strconv.Itoa(times)
	}
	e.Weight, e.Template = cmp.Or(e.Weight, kind.Priority), cmp.Or(e.Template, kind.Template)
	e.Text, e.Brief = d.Words.Event(e)
	return decision{reason: reason, event: &e}
}

// forWatchers keeps an event to the channels that watch its model.
func (c decision) forWatchers() decision {
	if c.event != nil {
		c.event.Audience = bench.Watchers
	}
	return c
}

// record adds a decision to the news. The very first run has nothing to compare with, so it lists no silence.
func (d *differ) record(kind bench.Kind, subject string, c decision) {
	switch {
	case c.event != nil:
		d.found.Events = append(d.found.Events, *c.event)
	case c.reason != Unchanged && d.Before.Date != "":
		d.found.Silent = append(d.found.Silent, bench.Silence{Date: d.Today.Date, Kind: kind, Subject: subject, Board: c.board, Reason: c.reason})
	}
}
