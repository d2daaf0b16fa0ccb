package pipeline

import (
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

// renamed reports whether a held payload has so many new rows that they are more likely old ones under new names.
func renamed(had, newcomers int) bool { return newcomers > max(fewNewcomers, had/3) }
