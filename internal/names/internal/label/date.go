package label

import (
	"strconv"
	"strings"
)

// Date is as much of a snapshot's date as a label gives. Unknown parts are zero.
type Date struct{ Year, Month, Day int }

// String is "2025-08-07", "2025-08", "08-07" or "".
func (d Date) String() string {
	text := make([]byte, 0, len("2025-08-07"))
	for _, part := range [...]int{d.Year, d.Month, d.Day} {
		if part == 0 {
			continue
		}
		if len(text) > 0 {
			text = append(text, '-')
		}
		if part < 10 {
			text = append(text, '0')
		}
		text = strconv.AppendInt(text, int64(part), 10)
	}
	return string(text)
}

// Whole reports whether no part is unknown.
func (d Date) Whole() bool { return d.Year != 0 && d.Day != 0 }

// Agrees reports whether both could be the same date.
func (d Date) Agrees(o Date) bool {
	same := func(a, b int) bool { return a == b || a == 0 || b == 0 }
	return d.Month == o.Month && same(d.Year, o.Year) && same(d.Day, o.Day)
}

// dateLayouts are tried in order, on one to three numbers.
var dateLayouts = [][]string{
	{"YYYY", "MM", "DD"}, {"MM", "DD", "YYYY"}, {"YY", "MM", "DD"},
	{"YYYY", "MM"}, {"MM", "YYYY"}, {"MM", "DD"},
	{"YYYYMMDD"}, {"YYYYMM"}, {"YYMMDD"}, {"MMDD"}, {"YYMM"}, {"YY.MM"},
}

// Years outside this range are taken for other numbers.
const firstYear, lastYear = 2022, 2039

var months = func() map[string]int {
	m := map[string]int{"sept": 9}
	for i, name := range strings.Fields("january february march april may june july august september october november december") {
		m[name], m[name[:3]] = i+1, i+1
	}
	return m
}()

// takeDates removes the dates among the words and keeps the first in d.
func takeDates(words []Word, d *Date) []Word {
	out := words[:0]
	for i := 0; i < len(words); {
		date, n := dateAt(words[i:])
		if n == 0 {
			out = append(out, words[i])
			i++
			continue
		}
		if d.Month == 0 {
			*d = date
		}
		i += n
	}
	return out
}

func dateAt(words []Word) (Date, int) {
	if words[0].Kind == Number && len(words[0].Text) > 1 && !words[0].glued {
		for _, layout := range dateLayouts {
			if d, ok := readDate(words, layout, Date{}); ok {
				return d, len(layout)
			}
		}
	}
	if len(words) == 1 || words[1].Kind != Number {
		return Date{}, 0
	}
	if month := months[words[0].Text]; month != 0 {
		for _, layout := range [][]string{{"DD", "YYYY"}, {"YYYY"}, {"YY"}} {
			if d, ok := readDate(words[1:], layout, Date{Month: month}); ok {
				return d, len(layout) + 1
			}
		}
	}
	return Date{}, 0
}

func readDate(words []Word, layout []string, d Date) (Date, bool) {
	if len(words) < len(layout) {
		return d, false
	}
	for i, pattern := range layout {
		text := words[i].Text
		if words[i].Kind != Number || len(text) != len(pattern) {
			return d, false
		}
		for pattern != "" {
			width := len(pattern) - len(strings.TrimLeft(pattern, pattern[:1]))
			if !d.set(pattern[0], text[:width]) {
				return d, false
			}
			pattern, text = pattern[width:], text[width:]
		}
	}
	return d, true
}

func (d *Date) set(field byte, digits string) bool {
	if field == '.' {
		return digits == "."
	}
	if strings.Contains(digits, ".") {
		return false
	}
	n, _ := strconv.Atoi(digits) // at most four digits
	switch field {
	case 'Y':
		d.Year = n
		if len(digits) == 2 {
			d.Year += 2000
		}
		return firstYear <= d.Year && d.Year <= lastYear
	case 'M':
		d.Month = n
		return 1 <= n && n <= 12
	}
	d.Day = n
	return 1 <= n && n <= 31
}
