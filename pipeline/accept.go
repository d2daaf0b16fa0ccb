package pipeline

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/plausible"
)

// offersHold stands for the board in a hold on a catalogue's offers.
const offersHold = ""

// claim is a new reading of an endpoint, with what it is weighed by.
type claim struct {
	reading *bench.Reading
	origins origins
	date    bench.Day
	// comparable says that the last reading was made by the same code and settings.
	comparable bool
	own        bool // it is of a team's own board
	polling    bool
	witnesses  plausible.Witnesses
}

// acceptance weighs a new reading against an endpoint's last.
type acceptance struct {
	claim
	bench.Endpoint // as it will be
	view           *view
	old            bench.Endpoint
	last           *bench.Reading // old's, or an empty one
	sum            string         // of the reading as it came
	oldCopy        bool           // the source has gone back to what it said before
}

// accept makes a new reading the endpoint's own. What lost over a third of its models, vanished, could
// not be read or is hard to believe keeps its old values under a hold.
func (v *view) accept(old bench.Endpoint, c claim) bench.Endpoint {
	a := acceptance{claim: c, Endpoint: old, view: v, old: old, last: cmp.Or(old.Reading, &bench.Reading{}), sum: plausible.Sum(c.reading)}
	a.Reading, a.Held = c.reading, nil
	a.Reading.Origin = c.origins[0]
	a.oldCopy = a.isOldCopy()
	a.weighTables()
	newRelease := a.dateTables()
	a.holdUnreadable()
	a.holdMissing(newRelease)
	a.acceptOffers()
	a.rememberReading()
	a.Earlier = earlierStates(old, a.Reading)
	a.acceptNotices()
	return a.Endpoint
}

// origins are those of an endpoint's payloads, in their order.
type origins []bench.Origin

func originsOf(source string, fetches []bench.Fetch, at time.Time) origins {
	all := make(origins, len(fetches))
	for i, f := range fetches {
		all[i] = bench.Origin{Source: source, URL: f.Key, Payload: f.Payload, Fetched: at}
	}
	return all
}

func (o origins) of(t *bench.Table) bench.Origin { return o[min(t.Input, len(o)-1)] }

// earlierStates keeps those of an endpoint's past states that hold a board or version which no newer one does.
func earlierStates(old bench.Endpoint, next *bench.Reading) []bench.Endpoint {
	type boardVersion struct{ board, version string }
	seen := map[boardVersion]bool{}
	addsOne := func(r *bench.Reading) bool {
		had := len(seen)
		for _, t := range r.Tables {
			seen[boardVersion{t.Board, t.Version}] = true
		}
		return len(seen) > had
	}
	addsOne(next)
	var kept []bench.Endpoint
	for _, state := range old.States() {
		if state.Reading != nil && addsOne(state.Reading) {
			e := *state
			e.Failure, e.PlainFailure = "", ""
			e.Earlier, e.Past, e.Former = nil, nil, nil
			kept = append(kept, e)
		}
	}
	return kept
}

// dateTables gives the tables that are not held their origin and dates. It reports whether one has a new version.
func (a *acceptance) dateTables() (newRelease bool) {
	for i := range a.Reading.Tables {
		t := &a.Reading.Tables[i]
		if a.Held.Has(t.Board) {
			continue
		}
		t.Origin = a.origins.of(t)
		switch was := findTable(a.last, t.Board); {
		case was == nil:
			stamp(t, &bench.Table{}, a.date)
			t.Changed = min(cmp.Or(publishersDate(t), a.date), a.date)
		case was.Version != t.Version:
			stamp(t, &bench.Table{}, a.date)
			newRelease = true
		default:
			stamp(t, was, a.date)
		}
		a.Changed = max(a.Changed, t.Changed)
	}
	return newRelease
}

func (a *acceptance) acceptOffers() {
	last, next := a.last, a.Reading
	a.weighOffers()
	a.Former = plausible.FormerPrices(&a.old, next.Offers, a.date)
	if a.Changed == "" || differ(last.Offers, next.Offers) || differ(last.Speeds, next.Speeds) || differ(last.Posts, next.Posts) {
		a.Changed = a.date
	}
}

// shrank reports whether over a third is gone.
func shrank(was, now int) bool { return 3*(was-now) > was }

// differ takes an empty list and nil for the same.
func differ[T any](a, b []T) bool { return len(a)+len(b) > 0 && !reflect.DeepEqual(a, b) }

func findTable(r *bench.Reading, board string) *bench.Table {
	if i := slices.IndexFunc(r.Tables, func(t bench.Table) bool { return t.Board == board }); i >= 0 {
		return &r.Tables[i]
	}
	return nil
}

// publishersDate is the newest date that a table gives itself or a run.
func publishersDate(t *bench.Table) bench.Day {
	newest := t.Date
	for i := range t.Rows {
		newest = max(newest, t.Rows[i].Date)
	}
	return newest
}

// stamp gives each row the day on which its score was first seen, and the table its last change.
func stamp(t, was *bench.Table, date bench.Day) {
	type run struct {
		label  string
		effort bench.Effort
		score  float64
	}
	seen := make(map[run]bench.Day, len(was.Rows))
	for i := range was.Rows {
		r := &was.Rows[i]
		seen[run{r.Label, r.Effort, r.Score}] = r.Seen
	}
	t.Changed = was.Changed
	for i := range t.Rows {
		r := &t.Rows[i]
		r.Seen = seen[run{r.Label, r.Effort, r.Score}]
		if r.Seen == "" || len(t.Rows) != len(was.Rows) {
			r.Seen, t.Changed = cmp.Or(r.Seen, date), date
		}
	}
}
