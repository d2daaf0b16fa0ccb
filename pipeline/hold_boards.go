package pipeline

import (
	"fmt"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/plausible"
)

// weighTables holds the boards that shrank or are in doubt, and of the others the rows that are.
func (a *acceptance) weighTables() {
	changes := map[string]*plausible.BoardChange{}
	faults := map[string]bench.Hold{}
	garbled := false
	for i := range a.Reading.Tables {
		t := &a.Reading.Tables[i]
		was := findTable(a.last, t.Board)
		if was == nil {
			continue
		}
		h := bench.Hold{Board: t.Board, Doubt: true}
		sameVersion := was.Version == t.Version
		switch had, has := len(labels(was)), len(labels(t)); {
		case sameVersion && shrank(had, has):
			h.Cause, h.Doubt = fmt.Sprintf("it fell from %d models to %d", had, has), false
		case a.oldCopy && plausible.Undoes(&bench.Reading{Tables: []bench.Table{*was}}, &bench.Reading{Tables: []bench.Table{*t}}):
			h.Cause = oldCopyCause
		case sameVersion && a.comparable:
			changes[t.Board] = plausible.CompareBoard(a.boardOf(t), was, t)
			h.Cause = changes[t.Board].Garbled(a.own)
			garbled = garbled || h.Cause != ""
		}
		faults[t.Board] = h
	}
	for i := range a.Reading.Tables {
		t := &a.Reading.Tables[i]
		h, change := faults[t.Board], changes[t.Board]
		if h.Cause == "" && change == nil {
			continue
		}
		// Boards of one payload share rows and columns, so those that changed with a garbled one are no better.
		if h.Cause == "" && garbled {
			h.Cause = sideEffect(change)
		}
		if h.Cause != "" {
			a.holdTable(t, h)
		} else {
			a.holdOutliers(t, change.Outliers(a.own, a.date))
		}
	}
	if a.oldCopy && len(a.Held) > 0 { // nor do the boards that only the old copy has come back
		a.Reading.Tables = slices.DeleteFunc(a.Reading.Tables, func(t bench.Table) bool { return findTable(a.last, t.Board) == nil })
	}
}

// boardOf describes a table's board. The board of a task follows the team's board that it is a part of.
func (a *acceptance) boardOf(t *bench.Table) bench.BoardInfo {
	if a.own && t.Board != a.Source {
		whole := a.view.board(a.Source)
		return whole.ForTask(t)
	}
	return a.view.board(t.Board)
}

// sideEffect says how a board changed beside a garbled one, or nothing.
func sideEffect(change *plausible.BoardChange) string {
	switch {
	case change.MostlyChanged():
		return "most of its scores changed together with a board in doubt"
	case change.Shortened():
		return "it lost rows together with a board in doubt"
	}
	return ""
}

// holdTable keeps a board's last table, and lists the models that only the new one has.
func (a *acceptance) holdTable(t *bench.Table, h bench.Hold) {
	if !a.holdForNow(h) {
		return
	}
	was := findTable(a.last, t.Board)
	known := labels(was)
	newcomers := slices.DeleteFunc(slices.Clone(t.Rows), func(r bench.Row) bool { return known[r.Label] })
	if !a.oldCopy && !renamed(len(known), len(newcomers)) {
		a.listUnscored(t.Board, newcomers...)
	}
	*t = *was
}

// listUnscored keeps rows only to show that their models exist.
func (a *acceptance) listUnscored(board string, rows ...bench.Row) {
	for _, r := range rows {
		a.Reading.Unscored = append(a.Reading.Unscored, bench.UnscoredRow{Subject: r.Subject, Board: board, Date: r.Date, URL: r.URL})
	}
}

// holdOutliers puts back the last rows of the runs that are in doubt.
func (a *acceptance) holdOutliers(t *bench.Table, doubts []plausible.Doubt) {
	if len(doubts) == 0 {
		return
	}
	was := findTable(a.last, t.Board)
	known := labels(was)
	held := map[plausible.Run]bool{}
	for _, d := range doubts {
		if !a.holdsRows(t.Board, d) {
			continue
		}
		row := &t.Rows[d.Rows[0]]
		held[plausible.RunOf(row)] = true
		if !d.Unlisted && !known[row.Label] {
			a.listUnscored(t.Board, *row)
		}
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(r bench.Row) bool { return held[plausible.RunOf(&r)] })
	for _, r := range was.Rows {
		if held[plausible.RunOf(&r)] {
			t.Rows = append(t.Rows, r)
		}
	}
}

// holdUnreadable holds what the adapter could not read, for however long that lasts.
func (a *acceptance) holdUnreadable() {
	for _, problem := range a.Reading.Problems {
		if problem.Lost && findTable(a.Reading, problem.Board) == nil && !a.Held.Has(problem.Board) {
			a.Held = append(a.Held, a.nextHold(bench.Hold{Board: problem.Board, Cause: problem.Text}))
		}
	}
}

// holdMissing puts back the boards that the reading lacks. A new release drops boards at will, though,
// and a sound payload may stop carrying its copies and old boards.
func (a *acceptance) holdMissing(newRelease bool) {
	if a.own { // its boards are the tasks that it has today
		return
	}
	missing := slices.DeleteFunc(slices.Clone(a.last.Tables), func(t bench.Table) bool { return findTable(a.Reading, t.Board) != nil })
	sound := len(a.Held) == 0 && !shrank(len(a.last.Tables), len(a.Reading.Tables))
	onlyCopies := sound && !slices.ContainsFunc(missing, func(t bench.Table) bool { return !dispensable(a.view.board(t.Board)) })
	for _, was := range missing {
		if !a.Held.Has(was.Board) && !newRelease && !onlyCopies {
			a.holdForNow(bench.Hold{Board: was.Board, Cause: "it is missing"})
		}
		if a.Held.Has(was.Board) {
			a.Reading.Tables = append(a.Reading.Tables, was)
		}
	}
}

func dispensable(b bench.BoardInfo) bool { return b.CopyOf != "" || b.SupersededBy != "" || b.Retired }

// labels is a table's distinct labels: a source may drop repeated runs without losing a model.
func labels(t *bench.Table) map[string]bool {
	all := make(map[string]bool, len(t.Rows))
	for i := range t.Rows {
		all[t.Rows[i].Label] = true
	}
	return all
}
