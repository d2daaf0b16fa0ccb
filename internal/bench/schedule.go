package bench

import (
	"fmt"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // small servers and containers have no zone files
)

// Schedule is a local time of day, every day or on one day of the week.
type Schedule struct {
	Weekly  bool         `json:"weekly,omitempty"`
	Weekday time.Weekday `json:"weekday,omitempty"`
	Hour    int          `json:"hour"`
	Minute  int          `json:"minute"`
	Zone    string       `json:"zone"` // an IANA name that Zone has accepted
}

var zones sync.Map // time.LoadLocation parses the zone on every call

// Zone finds an IANA time zone, forgiving letter case where the name is regular.
func Zone(name string) (*time.Location, error) {
	if loc, ok := zones.Load(name); ok {
		return loc.(*time.Location), nil
	}
	title := []byte(strings.ToLower(name))
	for i, c := range title {
		startsWord := i == 0 || strings.IndexByte("/_-", title[i-1]) >= 0
		if startsWord && c >= 'a' && c <= 'z' {
			title[i] = c - 'a' + 'A'
		}
	}
	for _, spelling := range []string{name, string(title), strings.ToUpper(name)} {
		if loc, err := time.LoadLocation(spelling); err == nil && loc != time.Local {
			zones.Store(spelling, loc)
			return loc, nil
		}
	}
	return nil, fmt.Errorf("%q is not a time zone: use an IANA name such as Europe/Berlin", name)
}

// ParseClock reads a time of day such as 09:00, 9, 9.30 or 5pm.
func ParseClock(s string) (hour, minute int, err error) {
	clean := strings.NewReplacer(" ", "", ".", ":").Replace(strings.ToLower(s))
	for _, layout := range []string{"15:04", "15:04:05", "15", "3:04pm", "3pm"} {
		if t, err := time.Parse(layout, clean); err == nil {
			return t.Hour(), t.Minute(), nil
		}
	}
	return 0, 0, fmt.Errorf("%q is not a time of day: write it as 09:00", s)
}

// ParseWeekday reads an English day name, or its first three letters or more.
func ParseWeekday(s string) (time.Weekday, bool) {
	s = strings.TrimSuffix(strings.ToLower(s), "s")
	for d := time.Sunday; d <= time.Saturday; d++ {
		if len(s) >= 3 && strings.HasPrefix(strings.ToLower(d.String()), s) {
			return d, true
		}
	}
	return 0, false
}

// Last is the latest scheduled moment that is not after now. Moments follow the calendar, so each
// date has exactly one, also where a clock change skips or repeats the time.
func (s Schedule) Last(now time.Time) time.Time {
	loc, err := Zone(s.Zone)
	if err != nil {
		loc = time.UTC
	}
	for day := DayOf(now.In(loc)); ; day = day.Add(-1) {
		date := day.Time()
		at := time.Date(date.Year(), date.Month(), date.Day(), s.Hour, s.Minute, 0, 0, loc)
		if DayOf(at) < day { // the clocks skipped midnight, and time.Date went backwards
			at = at.Add(time.Hour)
		}
		rightDay := !s.Weekly || date.Weekday() == s.Weekday
		if rightDay && !at.After(now) {
			return at
		}
	}
}

func (s Schedule) String() string {
	every := "daily"
	if s.Weekly {
		every = "weekly on " + s.Weekday.String()
	}
	return fmt.Sprintf("%s at %02d:%02d %s", every, s.Hour, s.Minute, s.Zone)
}
