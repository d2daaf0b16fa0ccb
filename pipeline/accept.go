package pipeline

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"benchwatch/internal/bench"
)

// holdRuns is the run on which a shrink or a missing board is taken to be real.
const holdRuns = 3

// offersHold stands for the board in a hold on a catalogue's offers.
const offersHold = ""

// acceptance weighs a new reading against an endpoint's last.
type acceptance struct {
	bench.Endpoint // as it will be
	date           bench.Day
	last           *bench.Reading
	lastHeld       bench.Holds
}

// accept makes a new reading the endpoint's own. A board or price list that lost over a third of its
// models, vanished or could not be read keeps its old values under a hold.
func (v *view) accept(old bench.Endpoint, next *bench.Reading, origins []bench.Origin, date bench.Day) bench.Endpoint {
	a := acceptance{Endpoint: old, date: date, last: cmp.Or(old.Reading, &bench.Reading{}), lastHeld: old.Held}
	a.Reading, a.Held = next, nil
	next.Origin = origins[0]
	newRelease := false
	for i := range next.Tables {
		t := &next.Tables[i]
		t.Origin = origins[min(t.Input, len(origins)-1)]
		was := findTable(a.last, t.Board)
		if was != nil && was.Version != t.Version {
			newRelease = true
		}
		a.acceptTable(t, was)
	}
	for _, problem := range next.Problems {
		if problem.Lost && findTable(next, problem.Board) == nil && !a.Held.Has(problem.Board) {
			a.Held = append(a.Held, a.nextHold(problem.Board, problem.Text))
		}
	}
	missing := slices.DeleteFunc(slices.Clone(a.last.Tables), func(t bench.Table) bool { return findTable(next, t.Board) != nil })
	// A new release drops boards at will, and a sound payload may stop carrying its copies and old boards.
	sound := len(a.Held) == 0 && !shrank(len(a.last.Tables), len(next.Tables))
	onlyCopies := sound && !slices.ContainsFunc(missing, func(t bench.Table) bool { return !dispensable(v.board(t.Board)) })
	for _, was := range missing {
		if !a.Held.Has(was.Board) && !newRelease && !onlyCopies {
			a.holdForNow(was.Board, "it is missing")
		}
		if a.Held.Has(was.Board) {
			next.Tables = append(next.Tables, was)
		}
	}
	a.acceptOffers()
	a.Earlier = earlierStates(old, next)
	return a.Endpoint
}

func dispensable(b bench.BoardInfo) bool { return b.CopyOf != "" || b.SupersededBy != "" || b.Retired }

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
			e.Failure, e.Earlier = "", nil
			kept = append(kept, e)
		}
	}
	return kept
}

func (a *acceptance) acceptTable(t, was *bench.Table) {
	switch {
	case was == nil:
		stamp(t, &bench.Table{}, a.date)
		t.Changed = min(cmp.Or(publishersDate(t), a.date), a.date)
	case was.Version != t.Version:
		stamp(t, &bench.Table{}, a.date)
	default:
		stamp(t, was, a.date)
		if had, has := models(was), models(t); shrank(had, has) {
			a.holdForNow(t.Board, fmt.Sprintf("it fell from %d models to %d", had, has))
		}
		if a.Held.Has(t.Board) {
			*t = *was
		}
	}
	a.Changed = max(a.Changed, t.Changed)
}

func (a *acceptance) acceptOffers() {
	last, next := a.last, a.Reading
	if had, has := len(last.Offers), len(next.Offers); !a.Held.Has(offersHold) && shrank(had, has) {
		a.holdForNow(offersHold, fmt.Sprintf("its list fell from %d offers to %d", had, has))
	}
	if a.Held.Has(offersHold) {
		next.Offers, next.Extras, next.Speeds, next.Origin = last.Offers, last.Extras, last.Speeds, last.Origin
	}
	if a.Changed == "" || differ(last.Offers, next.Offers) || differ(last.Speeds, next.Speeds) || differ(last.Posts, next.Posts) {
		a.Changed = a.date
	}
}

// nextHold starts a board's hold, or carries it on to today.
func (a *acceptance) nextHold(board, cause string) bench.Hold {
	h := bench.Hold{Board: board}
	if i := slices.IndexFunc(a.lastHeld, func(h bench.Hold) bool { return h.Board == board }); i >= 0 {
		h = a.lastHeld[i]
	}
	if h.Last != a.date {
		h.Runs++
	}
	h.Cause, h.Last = cause, a.date
	return h
}

// holdForNow holds a board, unless its change has stood for long enough to be real.
func (a *acceptance) holdForNow(board, cause string) {
	if h := a.nextHold(board, cause); h.Runs < holdRuns {
		a.Held = append(a.Held, h)
	}
}

func shrank(was, now int) bool { return 3*(was-now) > was }

func differ[T any](a, b []T) bool { return len(a) != len(b) || len(a) > 0 && !reflect.DeepEqual(a, b) }

func findTable(r *bench.Reading, board string) *bench.Table {
	if i := slices.IndexFunc(r.Tables, func(t bench.Table) bool { return t.Board == board }); i >= 0 {
		return &r.Tables[i]
	}
	return nil
}

// models counts labels, not rows: a source may drop repeated runs without losing a model.
func models(t *bench.Table) int {
	labels := make(map[string]bool, len(t.Rows))
	for i := range t.Rows {
		labels[t.Rows[i].Label] = true
	}
	return len(labels)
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
