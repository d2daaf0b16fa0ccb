package pipeline

import (
	"cmp"
	"reflect"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/plausible"
)

// offersHold stands for the board in a hold on a catalogue's offers.
const offersHold = ""

// claim is a new reading of an endpoint, with what it is weighed by.
type claim struct {
	reading *bench.Reading
	origins []bench.Origin // of its payloads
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
	old            bench.Endpoint
	last           *bench.Reading
	sum            string // of the reading as it came
	oldCopy        bool
}

// accept makes a new reading the endpoint's own. What lost over a third of its models, vanished, could
// not be read or is hard to believe keeps its old values under a hold.
func (v *view) accept(old bench.Endpoint, c claim) bench.Endpoint {
	next := c.reading
	a := acceptance{claim: c, Endpoint: old, old: old, last: cmp.Or(old.Reading, &bench.Reading{}), sum: plausible.Sum(next)}
	a.Reading, a.Held = next, nil
	a.oldCopy = a.isOldCopy()
	next.Origin = c.origins[0]
	a.weighTables(v)
	newRelease := false
	for i := range next.Tables {
		t := &next.Tables[i]
		if a.Held.Has(t.Board) {
			continue
		}
		t.Origin = c.origins[min(t.Input, len(c.origins)-1)]
		was := findTable(a.last, t.Board)
		if was != nil && was.Version != t.Version {
			newRelease = true
		}
		a.acceptTable(t, was)
	}
	for _, problem := range next.Problems {
		if problem.Lost && findTable(next, problem.Board) == nil && !a.Held.Has(problem.Board) {
			a.Held = append(a.Held, a.nextHold(bench.Hold{Board: problem.Board, Cause: problem.Text}))
		}
	}
	missing := slices.DeleteFunc(slices.Clone(a.last.Tables), func(t bench.Table) bool { return findTable(next, t.Board) != nil })
	// A new release drops boards at will, and a sound payload may stop carrying its copies and old boards.
	sound := len(a.Held) == 0 && !shrank(len(a.last.Tables), len(next.Tables))
	onlyCopies := sound && !slices.ContainsFunc(missing, func(t bench.Table) bool { return !dispensable(v.board(t.Board)) })
	for _, was := range missing {
		if !a.Held.Has(was.Board) && !newRelease && !onlyCopies {
			a.holdForNow(bench.Hold{Board: was.Board, Cause: "it is missing"})
		}
		if a.Held.Has(was.Board) {
			next.Tables = append(next.Tables, was)
		}
	}
	a.acceptOffers()
	a.rememberReading()
	a.Earlier = earlierStates(old, next)
	a.acceptNotices()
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
			e.Failure, e.PlainFailure = "", ""
			e.Earlier, e.Past, e.Former = nil, nil, nil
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
	}
	a.Changed = max(a.Changed, t.Changed)
}

func (a *acceptance) acceptOffers() {
	last, next := a.last, a.Reading
	a.weighOffers()
	a.Former = plausible.FormerPrices(&a.old, next.Offers, a.date)
	if a.Changed == "" || differ(last.Offers, next.Offers) || differ(last.Speeds, next.Speeds) || differ(last.Posts, next.Posts) {
		a.Changed = a.date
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

// labels is a table's distinct labels: a source may drop repeated runs without losing a model.
func labels(t *bench.Table) map[string]bool {
	all := make(map[string]bool, len(t.Rows))
	for i := range t.Rows {
		all[t.Rows[i].Label] = true
	}
	return all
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
