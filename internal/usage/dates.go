package usage

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/sheet"
)

// maxDates is over 25 years of days.
const maxDates = 10_000

var errManyDates = fmt.Errorf("it has more than %d different dates: split it", maxDates)

// calendar numbers the dates of a file as they are written. They are read at the end, since only all
// of them together can show whether the day or the month comes first.
type calendar struct {
	numbers map[string]int
	texts   []string
	lines   []int // where each was first seen
	last    int   // rows of one day come together
}

// number gives the same number to all times of one day.
func (c *calendar) number(cell string, line int) (int, error) {
	text := withoutTime(cell)
	if c.last < len(c.texts) && c.texts[c.last] == text {
		return c.last, nil
	}
	n, seen := c.numbers[text]
	if !seen {
		if len(c.texts) == maxDates {
			return 0, errManyDates
		}
		text = strings.Clone(text) // a cell shares its memory with the whole row
		n = len(c.texts)
		c.numbers[text] = n
		c.texts = append(c.texts, text)
		c.lines = append(c.lines, line)
	}
	c.last = n
	return n, nil
}

// withoutTime cuts the time of day off a date, a Unix time or a spreadsheet's serial number.
func withoutTime(text string) string {
	if colon := strings.IndexByte(text, ':'); colon >= 0 {
		return text[:max(0, strings.LastIndexAny(text[:colon], " T"))]
	}
	const serialDigits = len("46000")
	if dot := strings.IndexAny(text, ".,"); dot == serialDigits {
		if _, ok := plainCount(text[:dot]); ok {
			return text[:dot]
		}
	}
	if t, ok := sheet.UnixTime(text); ok {
		return string(bench.DayOf(t))
	}
	return text
}

// days reads the dates, in the order of their numbers. One that is absent or unreadable is "".
func (c *calendar) days(monthly bool) (days []bench.Day, unreadable []int, err error) {
	texts := make([]string, len(c.texts))
	for i, text := range c.texts {
		texts[i] = strings.TrimSuffix(sheet.Tidy(text), ",")
		if monthly {
			texts[i] = sheet.FirstOfMonth(texts[i])
		}
	}
	order := sheet.Dates.Infer(texts)
	if order == "" {
		order = closerOrder(texts)
	}
	for i, text := range texts {
		day, err := sheet.Dates.Value(text, order)
		if errors.Is(err, sheet.ErrAmbiguous) {
			return nil, nil, fmt.Errorf("line %d: the date %w: write the dates like 2026-03-14", c.lines[i], err)
		}
		if err != nil && !sheet.IsAbsent(text) && !sheet.IsSummary(text) {
			unreadable = append(unreadable, c.lines[i])
		}
		days = append(days, day)
	}
	return days, unreadable, nil
}

// closerOrder decides between 1 to 9 May and the fifth of nine months, for a file of days: it takes
// the only order that keeps its dates within a month.
func closerOrder(texts []string) string {
	var near []string
	for _, order := range sheet.Dates.Ways {
		var days []bench.Day
		for _, text := range texts {
			if day, ok := sheet.Dates.Read(text, order); ok {
				days = append(days, day)
			}
		}
		if len(days) > 0 && slices.Max(days).Sub(slices.Min(days)) < shortestMonth {
			near = append(near, order)
		}
	}
	if len(near) == 1 {
		return near[0]
	}
	return ""
}

const shortestMonth = 28
