package pipeline

import (
	"slices"

	"benchwatch/internal/bench"
)

const (
	// newNoticeDays is how long a notice that vanishes is taken to have been a mistake.
	newNoticeDays = daysPerWeek
	// manyNotices is how many must vanish at once for the fault to be the source's scraper's.
	manyNotices = 10
)

type noticeKey struct{ provider, id string }

func keyOfNotice(n bench.Notice) noticeKey { return noticeKey{n.Provider, n.ID} }

func (a *acceptance) acceptNotices() {
	a.Reading.Notices = carryNotices(a.last.Notices, a.Reading.Notices, a.date)
	if differ(a.last.Notices, a.Reading.Notices) {
		a.Changed = a.date
	}
}

// carryNotices steadies a list whose rows vanish and return. A notice that is gone is kept, with the
// day it went, unless it was new. One whose date jumps from the future into the past keeps its date,
// since that is the date of an older version under the same id.
func carryNotices(last, next []bench.Notice, date bench.Day) []bench.Notice {
	if len(last) == 0 {
		return next
	}
	gone := make(map[noticeKey]bench.Notice, len(last))
	for _, n := range last {
		gone[keyOfNotice(n)] = n
	}
	for i := range next {
		n := &next[i]
		was, known := gone[keyOfNotice(*n)]
		delete(gone, keyOfNotice(*n))
		n.Seen = date
		if known {
			n.Seen = was.Seen
		}
		longPast := n.Shutdown != "" && date.Sub(n.Shutdown) > newNoticeDays
		if longPast && n.Declared == "" && was.Shutdown > n.Shutdown {
			*n = was
			n.Missing = ""
		}
	}
	goneToday := 0
	for _, n := range gone {
		if n.Missing == "" {
			goneToday++
		}
	}
	for _, n := range last {
		if _, isGone := gone[keyOfNotice(n)]; !isGone {
			continue
		}
		if n.Missing == "" {
			mistake := n.Seen != "" && date.Sub(n.Seen) <= newNoticeDays && goneToday < manyNotices
			if mistake {
				continue
			}
			n.Missing = date
		}
		next = append(next, n)
	}
	return next
}

// recarryNotices gives a second reading of the same payload what carryNotices gave the first.
func recarryNotices(first, second []bench.Notice) []bench.Notice {
	at := make(map[noticeKey]int, len(second))
	for i, n := range second {
		at[keyOfNotice(n)] = i
	}
	second = slices.Clone(second)
	for _, was := range first {
		if i, listed := at[keyOfNotice(was)]; listed {
			second[i].Seen, second[i].Shutdown = was.Seen, max(was.Shutdown, second[i].Shutdown)
		} else if was.Missing != "" {
			second = append(second, was)
		}
	}
	return second
}
