package diff

import (
	"cmp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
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
	Silent []Silence
}

// Silence is a change that a rule saw and chose not to tell.
type Silence struct {
	Kind    bench.Kind
	Subject string // the id of a model or source
	Board   string // where the change is on one
	Reason  bench.Reason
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
	e.Weight, e.Template = cmp.Or(e.Weight, kind.Priority), cmp.Or(e.Template, kind.Template)
	e.Text = e.Subject + " " + d.Words.Tell(e.Template, e.Facts)
	e.Brief = d.Words.Tell(e.Template+".brief", e.Facts)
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
		d.events = append(d.events, c.event)
	case c.reason != Unchanged && d.Before.Date != "":
		d.silent = append(d.silent, Silence{Kind: kind, Subject: subject, Board: c.board, Reason: c.reason})
	}
}

func quote(f *bench.Facts, p *bench.Price) {
	f.Price, f.Disputed, f.Median = message.Rates(p.Rates), p.Disputed, p.Basis == bench.MedianPrice
}
