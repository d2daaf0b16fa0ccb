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

// accept makes a new reading the part's own. A board or price list that lost over a third of its
// models, vanished or could not be read keeps its old values under a hold.
func (p *Pipeline) accept(old bench.Endpoint, next *bench.Reading, origins []bench.Origin, date bench.Day) bench.Endpoint {
	part := old
	part.ReadingID, part.Reading, part.Held = 0, next, nil
	last := cmp.Or(old.Reading, &bench.Reading{})
	hold := func(board, cause string, mayPass bool) bool {
		h := bench.Hold{Board: board}
		if i := slices.IndexFunc(old.Held, func(h bench.Hold) bool { return h.Board == board }); i >= 0 {
			h = old.Held[i]
		}
		if h.Cause = cause; h.Last != date {
			h.Runs, h.Last = h.Runs+1, date
		}
		if mayPass && h.Runs >= holdRuns {
			return false
		}
		part.Held = append(part.Held, h)
		return true
	}

	newRelease := false // which may drop boards and models at will
	for i := range next.Tables {
		t := &next.Tables[i]
		t.Origin = origins[min(t.Input, len(origins)-1)]
		was := findTable(last, t.Board)
		switch {
		case was == nil:
			stamp(t, &bench.Table{}, date)
			t.Changed = min(cmp.Or(publishersDate(t), date), date)
		case was.Version != t.Version:
			newRelease = true
			stamp(t, &bench.Table{}, date)
		case shrank(models(was), models(t)) && hold(t.Board, fmt.Sprintf("it fell from %d models to %d", models(was), models(t)), true):
			*t = *was
		default:
			stamp(t, was, date)
		}
		part.Changed = max(part.Changed, t.Changed)
	}
	for _, problem := range next.Problems {
		if problem.Lost && findTable(next, problem.Board) == nil && !part.Held.Has(problem.Board) {
			hold(problem.Board, problem.Text, false)
		}
	}
	missing := slices.DeleteFunc(slices.Clone(last.Tables), func(t bench.Table) bool { return findTable(next, t.Board) != nil })
	// A sound payload that only stops carrying its copies of others' boards has no fault.
	meant := newRelease || len(part.Held) == 0 && !shrank(len(last.Tables), len(next.Tables)) &&
		!slices.ContainsFunc(missing, func(t bench.Table) bool { return p.board(t.Board).CopyOf == "" })
	for _, was := range missing {
		if part.Held.Has(was.Board) || !meant && hold(was.Board, "it is missing", true) {
			next.Tables = append(next.Tables, was)
		}
	}

	next.Origin = origins[0]
	if was, now := len(last.Offers), len(next.Offers); part.Held.Has("") || shrank(was, now) && hold("", fmt.Sprintf("its list fell from %d offers to %d", was, now), true) {
		next.Offers, next.Speeds, next.Origin = last.Offers, last.Speeds, last.Origin
	}
	if part.Changed == "" || differ(last.Offers, next.Offers) || differ(last.Speeds, next.Speeds) || differ(last.Posts, next.Posts) {
		part.Changed = date
	}
	return part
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
		if r.Seen = seen[run{r.Label, r.Effort, r.Score}]; r.Seen == "" || len(t.Rows) != len(was.Rows) {
			r.Seen, t.Changed = cmp.Or(r.Seen, date), date
		}
	}
}
