package command

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"benchwatch/internal/bench"
)

var (
	dateFiller   = phrase(`for|of|from|on|the|this|past`)
	priceWords   = phrase(`prices?`)
	lastWords    = phrase(`last|previous`)
	periodLength = regexp.MustCompile(`^([1-9]\d{0,3}) ?(d|days?|w|weeks?)$`)
	dateRange    = regexp.MustCompile(`^(.+?)(?: to | until |\.\.| - )(.+)$`)
	ordinal      = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
)

// Digest is the arguments of digest.
type Digest struct {
	Date   bench.Day // empty for the latest
	Period Period
	Prices bool // only news of prices
	All    bool
	Page   int
}

// Digest reads [date] [all]. A date may also be today, yesterday, or the latest such weekday.
// In its place may stand a period: last week, this week, 10 days, or two dates with "to" between them.
func (a Args) Digest(now time.Time) (Digest, error) {
	s := scan(a)
	q := Digest{Page: s.page(), All: s.has(allWords), Prices: s.has(priceWords)}
	last := s.has(lastWords)
	s.drop(dateFiller)
	word, today := strings.ToLower(s.rest()), bench.DayOf(now)
	if period, ok := readPeriod(word, last, now); ok {
		q.Period = period
		if period.Days > MaxLaunchDays || period.To.Sub(period.From) > MaxLaunchDays {
			s.fail("A digest covers at most %d days.", MaxLaunchDays)
		}
		return q, s.err
	}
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
			s.fail("%s is not a date: write it as YYYY-MM-DD, or ask for last week.", Quote(word))
		}
	}
	return q, s.err
}

// Period is several days: those between two dates, or so many up to the newest run, or the last whole week.
type Period struct {
	From, To bench.Day
	Days     int
	LastWeek bool
}

const weekDays = 7

func readPeriod(text string, last bool, now time.Time) (Period, bool) {
	switch text {
	case "week", "weekly", "weeks":
		if last {
			return Period{LastWeek: true}, true
		}
		return Period{Days: weekDays}, true
	case "month", "monthly":
		return Period{Days: bench.DaysPerMonth}, true
	}
	if m := periodLength.FindStringSubmatch(text); m != nil {
		days, _ := strconv.Atoi(m[1]) // the pattern admits only digits
		if strings.HasPrefix(m[2], "w") {
			days *= weekDays
		}
		return Period{Days: days}, true
	}
	if m := dateRange.FindStringSubmatch(text); m != nil {
		from, to := date(m[1], now), date(m[2], now)
		return Period{From: min(from, to), To: max(from, to)}, from != "" && to != ""
	}
	return Period{}, false
}

// Dates is the period's first and last day, where the newest run is of that day. A week runs from Monday to Sunday.
func (p Period) Dates(newest bench.Day) (from, to bench.Day) {
	switch {
	case p.LastWeek:
		sunday := newest.Add(-int(newest.Time().Weekday()))
		return sunday.Add(1 - weekDays), sunday
	case p.Days > 0:
		return newest.Add(1 - p.Days), newest
	}
	return p.From, p.To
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
