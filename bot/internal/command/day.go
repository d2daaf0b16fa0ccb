package command

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"benchwatch/internal/bench"
)

var ago = regexp.MustCompile(`^(\d{1,4}|a) (day|week|month)s? ago$`)

// PastDay reads a date as digest does, or "3 weeks ago". It gives "" for anything else.
func PastDay(text string, now time.Time) bench.Day {
	if m := ago.FindStringSubmatch(strings.ToLower(text)); m != nil {
		n, _ := strconv.Atoi(m[1]) // "a" gives zero
		return bench.DayOf(now).Add(-max(n, 1) * int(daysOf(m[2])))
	}
	q, _ := Args(text).Digest(now) // a failure leaves no date
	return q.Date
}

var dayWords = phrase(`(?:(?:on|as of|at|date:) ?)?(\d{4}-\d\d?-\d\d?|yesterday|(?:\d+|a) (?:day|week|month)s? ago)|` +
	`(?:on|as of|date:) ?([a-z]+day|\d\d?(?:st|nd|rd|th)? [a-z]{3,9}(?: \d{4})?|[a-z]{3,9} \d\d?(?:st|nd|rd|th)?(?: \d{4})?)`)

// CutDay takes a date, as in "on 13 Aug", out of the words. The day is "" if there is none.
func (a Args) CutDay(now time.Time) (Args, bench.Day) {
	s := scan(a)
	day := PastDay(s.value(dayWords), now)
	if day == "" {
		return a, ""
	}
	return Args(strings.TrimSpace(s.text)), day
}
