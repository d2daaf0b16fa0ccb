package pipeline

import (
	"fmt"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/plausible"
)

const (
	// recentDays is the longest gap between two readings in which few prices are expected to move.
	recentDays = daysPerWeek + 1
	// pastReadings is how many an endpoint remembers, to know an old copy by.
	pastReadings = 16
	// fewNewcomers is how many new rows a held payload may always add as listings.
	fewNewcomers = 3

	oldCopyCause = "it has gone back to an earlier copy"
)

// nextHold starts a hold, or carries it on to today. Polls between the daily runs do not count.
func (a *acceptance) nextHold(h bench.Hold) bench.Hold {
	if i := slices.IndexFunc(a.old.Held, h.Same); i >= 0 {
		h.Runs, h.Last = a.old.Held[i].Runs, a.old.Held[i].Last
	}
	if !a.polling && h.Last != a.date {
		h.Runs, h.Last = h.Runs+1, a.date
	}
	return h
}

// holdForNow holds a change, unless it has stood for long enough to be real. It reports which.
func (a *acceptance) holdForNow(h bench.Hold) (held bool) {
	h = a.nextHold(h)
	if h.Runs >= bench.HoldRuns {
		return false
	}
	a.Held = append(a.Held, h)
	return true
}

// holdsRows is holdForNow for a doubt about some rows.
func (a *acceptance) holdsRows(board string, d plausible.Doubt) bool {
	return a.holdForNow(bench.Hold{Board: board, Subject: d.Subject, Cause: d.Cause, Doubt: true, Minor: d.Minor})
}

// isOldCopy reports whether a reading undoes the last one to say just what an earlier one did.
// A team's own board goes back when the team wants it to.
func (a *acceptance) isOldCopy() bool {
	return a.comparable && !a.own && slices.Index(a.old.Past, a.sum) > 0 && plausible.Undoes(a.last, a.Reading)
}

// rememberReading notes a reading that was believed. Going back from any other is a correction.
func (a *acceptance) rememberReading() {
	if !a.comparable {
		a.Past = nil
	}
	if a.sum == "" || slices.ContainsFunc(a.Held, func(h bench.Hold) bool { return !h.Minor && !a.Reading.Lost(h.Board) }) {
		return
	}
	others := slices.DeleteFunc(slices.Clone(a.Past), func(sum string) bool { return sum == a.sum })
	a.Past = slices.Concat([]string{a.sum}, others[:min(len(others), pastReadings-1)])
}

// weighTables holds the boards that shrank or are in doubt, and of the others the rows that are.
func (a *acceptance) weighTables(v *view) {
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
			changes[t.Board] = plausible.CompareBoard(v.board(t.Board), was, t)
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
		a.list(t.Board, newcomers...)
	}
	*t = *was
}

// renamed reports whether a held payload has so many new rows that they are more likely old ones under new names.
func renamed(had, newcomers int) bool { return newcomers > max(fewNewcomers, had/3) }

func (a *acceptance) list(board string, rows ...bench.Row) {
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
			a.list(t.Board, *row)
		}
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(r bench.Row) bool { return held[plausible.RunOf(&r)] })
	for _, r := range was.Rows {
		if held[plausible.RunOf(&r)] {
			t.Rows = append(t.Rows, r)
		}
	}
}

// weighOffers holds a price list that shrank or is in doubt, or else the offers that are.
func (a *acceptance) weighOffers() {
	last, next := a.last, a.Reading
	if len(last.Offers) == 0 {
		return
	}
	change := plausible.CompareList(&a.old, next.Offers, a.witnesses)
	recent := a.date.Sub(bench.DayOf(a.old.LastSuccess)) <= recentDays
	h := bench.Hold{Board: offersHold, Doubt: true}
	switch had, has := len(plausible.ByKey(last.Offers)), len(plausible.ByKey(next.Offers)); {
	case shrank(had, has):
		h.Cause, h.Doubt = fmt.Sprintf("its list fell from %d offers to %d", had, has), false
	case a.oldCopy && !change.Confirmed():
		h.Cause = oldCopyCause
	case a.comparable:
		h.Cause = change.Garbled(recent)
	}
	switch {
	case h.Cause == "" && a.comparable:
		a.holdOffers(change.Doubts(recent))
	case h.Cause != "" && a.holdForNow(h):
		a.holdList(h.Doubt || change.Garbled(recent) != "")
	}
}

// holdList keeps the last offers, and adds those that only the new list has.
func (a *acceptance) holdList(pricesInDoubt bool) {
	last, next := a.last, a.Reading
	known := plausible.ByKey(last.Offers)
	newcomers := slices.DeleteFunc(slices.Clone(next.Offers), func(o bench.Offer) bool { return known[plausible.Key(&o)] != nil })
	next.Offers, next.Extras, next.Speeds, next.Origin = slices.Clone(last.Offers), last.Extras, last.Speeds, last.Origin
	if a.oldCopy || renamed(len(known), len(newcomers)) {
		return
	}
	for _, o := range newcomers {
		switch {
		case !pricesInDoubt:
			next.Offers = append(next.Offers, o)
		case o.Kind != bench.Special:
			next.Offers = append(next.Offers, withoutPrice(o))
		}
	}
}

// holdOffers puts back the last state of the offers that are in doubt. A new one is listed without its price.
func (a *acceptance) holdOffers(doubts []plausible.Doubt) {
	if len(doubts) == 0 {
		return
	}
	known, offers := plausible.ByKey(a.last.Offers), slices.Clone(a.Reading.Offers) // witnesses point into the reading's
	dropped := map[string]bool{}
	for _, d := range doubts {
		if !a.holdsRows(offersHold, d) {
			continue
		}
		if len(d.Rows) > 1 { // what garbles many offers does not spare the others
			a.Reading.Extras = a.last.Extras
		}
		for _, i := range d.Rows {
			key := plausible.Key(&offers[i])
			switch was := known[key]; {
			case was != nil:
				offers[i] = *was
			case d.Unlisted || offers[i].Kind == bench.Special:
				dropped[key] = true
			default:
				offers[i] = withoutPrice(offers[i])
			}
		}
	}
	a.Reading.Offers = slices.DeleteFunc(offers, func(o bench.Offer) bool { return dropped[plausible.Key(&o)] })
}

func withoutPrice(o bench.Offer) bench.Offer {
	o.Kind, o.Rates, o.Blend721, o.Variants = bench.Unpriced, bench.Rates{}, bench.Num{}, nil
	return o
}
