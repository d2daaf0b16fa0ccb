// Package read holds the format readers that the adapters share. Each refuses input past its limits
// before it spends memory on it.
package read

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"benchwatch/internal/address"
	"benchwatch/internal/bench"
)

// MaxRows bounds any one table or list. The longest real one, Arena's text file, has about 11,000 rows.
const MaxRows = 200_000

var errTooManyRows = fmt.Errorf("more than %d rows", MaxRows)

// Number reads a figure as publishers print it, such as "94.4%", "$0.17" or "48,754". A blank or a
// word that stands for one is absent.
func Number(text string) (bench.Num, error) {
	digits := strings.Trim(text, " \t\r\n\u00a0$%*")
	switch strings.ToLower(digits) {
	case "", "-", "–", "—", "n/a", "tbd":
		return bench.Num{}, nil
	}
	v, err := strconv.ParseFloat(ungroup(digits), 64)
	if n := bench.Some(v); err == nil && n.OK {
		return n, nil
	}
	return bench.Num{}, fmt.Errorf("%.40q is not a number", text)
}

// ungroup removes thousands commas. Any other comma stays, so that "70,8" fails and is not read as 708.
func ungroup(digits string) string {
	if !strings.Contains(digits, ",") {
		return digits
	}
	whole, _, _ := strings.Cut(digits, ".")
	for _, group := range strings.Split(whole, ",")[1:] {
		if len(group) != 3 {
			return digits
		}
	}
	return strings.Replace(digits, ",", "", strings.Count(whole, ","))
}

// Figure is Number for a side figure, which is absent when it cannot be read.
func Figure(text string) bench.Num {
	n, _ := Number(text)
	return n
}

// Day reads the date at the start of text, or gives the unknown day. A bare month stands for its
// last day, so that an exact date from another source is the earlier one.
func Day(text string) bench.Day {
	text = strings.TrimSpace(text)
	const month = "2006-01"
	switch {
	case len(text) == len(month):
		t, _ := time.Parse(month, text)
		return DayOf(t.AddDate(0, 1, -1))
	case len(text) >= len(time.DateOnly):
		text = text[:len(time.DateOnly)]
		if day, _ := bench.ParseDay(text); day.Plausible() {
			return day
		}
	}
	return ""
}

// DayOf is the date of t in UTC. Placeholders such as 1970-01-01 and 2098-12-31 are unknown.
func DayOf(t time.Time) bench.Day {
	if day := bench.DayOf(t.UTC()); day.Plausible() {
		return day
	}
	return ""
}

// Link is text if that is a web address fit to show, else empty.
func Link(text string) string {
	const maxLength = 1000
	text = strings.TrimSpace(text)
	if text == "" || len(text) > maxLength || strings.ContainsAny(text, " <>|\"") {
		return ""
	}
	if _, ok := address.ParseLink(text); !ok {
		return ""
	}
	return text
}
