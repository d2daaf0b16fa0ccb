// Package bench holds the domain types that every other package shares. It knows nothing of HTTP,
// SQL or chat platforms.
package bench

import (
	"fmt"
	"time"
)

// Day is a calendar date, YYYY-MM-DD, so days order as strings. The zero value is "unknown".
type Day string

// ParseDay reads a YYYY-MM-DD date.
func ParseDay(s string) (Day, error) {
	t, err := time.Parse(time.DateOnly, s)
	if err != nil {
		return "", fmt.Errorf("%q is not a date: write it as YYYY-MM-DD", s)
	}
	return DayOf(t), nil
}

// DayOf is the date of t in t's own zone.
func DayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// Time is the start of the day in UTC, or the zero time for an unknown day.
func (d Day) Time() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d))
	return t
}

// Add moves the date by n days.
func (d Day) Add(n int) Day { return DayOf(d.Time().AddDate(0, 0, n)) }

// Sub is the number of days from earlier to d.
func (d Day) Sub(earlier Day) int {
	return int((d.Time().Unix() - earlier.Time().Unix()) / (24 * 60 * 60))
}

// Plausible reports whether the day is a real one, and no placeholder such as 1970-01-01 or 2098-12-31.
func (d Day) Plausible() bool { return len(d) == len(time.DateOnly) && d >= "2015" && d < "2090" }
