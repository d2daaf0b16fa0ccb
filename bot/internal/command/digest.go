package command

import (
	"regexp"
	"strings"
	"time"

	"benchwatch/internal/bench"
)

var (
	dateFiller = phrase(`for|of|from|on|last`)
	ordinal    = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
)

// Digest is the arguments of digest.
type Digest struct {
	Date bench.Day // empty for the latest
	All  bool
	Page int
}

// Digest reads [date] [all]. A date may also be today, yesterday, or the latest such weekday.
func (a Args) Digest(now time.Time) (Digest, error) {
	s := scan(a)
	q := Digest{Page: s.page(), All: s.has(allWords)}
	s.drop(dateFiller)
	word, today := strings.ToLower(s.rest()), bench.DayOf(now)
	weekday, isWeekday := bench.ParseWeekday(word)
	switch {
	case word == "" || word == "latest":
		return q, s.err
	case word == "today":
		q.Date = today
	case word == "yesterday":
		q.Date = today.Add(-1)
	case isWeekday:
		q.Date = today.Add(-int(now.Weekday()-weekday+7) % 7)
	default:
		q.Date = date(word, now)
		if q.Date == "" {
			s.fail("%s is not a date: write it as YYYY-MM-DD.", Quote(word))
		}
	}
	return q, s.err
}

// date reads the spellings that can mean only one day, so not 03/04/2026. Without a year it is the
// latest such day.
func date(text string, now time.Time) bench.Day {
	text = strings.NewReplacer("/", "-", ".", "-", " ", "-").Replace(ordinal.ReplaceAllString(text, "$1"))
	for _, layout := range []string{"2006-1-2", "20060102", "2-Jan-2006", "2-January-2006", "Jan-2-2006", "January-2-2006"} {
		if t, err := time.Parse(layout, text); err == nil {
			return bench.DayOf(t)
		}
		for _, year := range []time.Time{now, now.AddDate(-1, 0, 0)} {
			if t, err := time.Parse(layout, text+year.Format("-2006")); err == nil && !t.After(now) {
				return bench.DayOf(t)
			}
		}
	}
	return ""
}
