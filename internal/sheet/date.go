package sheet

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchwatch/internal/bench"
)

// dateRules bring a date in lower case to "14 3 2026 at 9:30 pm +02:00", in this order.
var dateRules = []struct {
	pattern *regexp.Regexp
	rewrite string
}{
	{regexp.MustCompile(`^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? `), ""},
	{regexp.MustCompile(`^(\d{4}-?\d\d-?\d\d)[t_ -](\d\d)[-_]?(\d\d)[-_]?(\d\d)?`), "$1 $2:$3:$4"}, // as in a file's name
	{regexp.MustCompile(`^([a-z]{3} \d+) (\d\d:\d\d:\d\d) (?:[a-z]+ )?(\d{4})$`), "$3 $1 $2"},      // as date(1) prints it
	{regexp.MustCompile(`(?:t|,? (?:at )?)(\d{1,2}:\d\d)`), timeMark + "$1"},
	{regexp.MustCompile(`(\d)(?:st|nd|rd|th|er)\b`), "$1"},
}

const timeMark = " at "

// splitDate parts a date from its time of day, which may be empty.
func splitDate(text string) (date, timeOfDay string) {
	text = strings.ToLower(text)
	for _, rule := range dateRules {
		if at := rule.pattern.FindStringSubmatchIndex(text); at != nil {
			text = text[:at[0]] + string(rule.pattern.ExpandString(nil, rule.rewrite, text, at)) + text[at[1]:]
		}
	}
	date, timeOfDay, _ = strings.Cut(text, timeMark)
	return date, timeOfDay
}

// monthStarts are how each month's name begins in the languages of western Europe.
var monthStarts = [12]string{
	"jan jän ene gen", "feb fév fev", "mar mär mrt maa", "apr avr abr", "may mai mag mei", "jun juin giu",
	"jul juil lug", "aug aoû aou ago", "sep set", "oct okt ott out", "nov", "dec dez déc dic",
}

var dateMarks = strings.NewReplacer(" de ", " ", ",", " ", "/", " ", ".", " ", "-", " ", "_", " ", "年", " ", "月", " ", "日", " ")

// dateWords gives a date with single spaces between its parts, and its month as package time names it.
func dateWords(date string) string {
	words := strings.Fields(dateMarks.Replace(date))
	for i, word := range words {
		for month, starts := range monthStarts {
			for start := range strings.FieldsSeq(starts) {
				if strings.HasPrefix(word, start) {
					words[i] = time.Month(month + 1).String()
				}
			}
		}
	}
	return strings.Join(words, " ")
}

// Layouts, after dateWords.
var (
	plainDates = []string{"2006 1 2", "20060102", "2 January 2006", "January 2 2006", "2006 January 2", "2 January 06"}
	localDates = map[string][]string{"dmy": {"2 1 2006", "2 1 06"}, "mdy": {"1 2 2006", "1 2 06"}}
	months     = []string{"2006 1", "1 2006", "January 2006", "January 06"}
)

// serialZero is the day from which spreadsheets count dates.
const serialZero bench.Day = "1899-12-30"

// serialDays reads a date as a spreadsheet holds it. The fraction is the time of day.
func serialDays(text string) (float64, bool) {
	days, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return days, err == nil && days > 0 && days < 1e5
}

// readDate keeps the date as it is written, whatever time and zone follow it.
func readDate(text, order string) (bench.Day, bool) {
	if len(text) > maxValue {
		return "", false
	}
	if day, err := bench.ParseDay(text); err == nil { // the usual case, and much the quickest
		return day, day.Plausible()
	}
	if days, ok := serialDays(text); ok {
		day := serialZero.Add(int(days))
		return day, day.Plausible()
	}
	if t, ok := UnixTime(text); ok {
		return bench.DayOf(t), bench.DayOf(t).Plausible()
	}
	date, _ := splitDate(text)
	return firstFit(dateWords(date), slices.Concat(plainDates, localDates[order]))
}

func firstFit(words string, layouts []string) (bench.Day, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, words); err == nil {
			return bench.DayOf(t), bench.DayOf(t).Plausible()
		}
	}
	return "", false
}

// FirstOfMonth writes a month, such as "Jul 2026", as its first day. Any other text stays as it is.
func FirstOfMonth(text string) string {
	if len(text) > maxValue {
		return text
	}
	if day, ok := firstFit(dateWords(strings.ToLower(text)), months); ok {
		return string(day)
	}
	return text
}

// UnixTime reads seconds or milliseconds since 1970, for a time after 2001.
func UnixTime(text string) (time.Time, bool) {
	const secondDigits, millisecondDigits = 10, 13
	whole, _, _ := strings.Cut(text, ".")
	rightLength := len(whole) == secondDigits || len(whole) == millisecondDigits
	if !rightLength || whole[4] == '-' { // spares most dates the cost of an error
		return time.Time{}, false
	}
	seconds, err := strconv.ParseUint(whole[:secondDigits], 10, 63)
	return time.Unix(int64(seconds), 0).UTC(), err == nil
}

var clock = regexp.MustCompile(`^(\d{1,2}):(\d\d):?(\d\d)?(?:[.,]\d+)? ?([ap]m)? ?(?:utc|gmt)?(?:([-+]\d\d):?(\d\d)?)?`)

// Moment puts the time of day in a date's text, if it has one, on the day that was read from it.
func Moment(day bench.Day, text string) time.Time {
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return t
	}
	if t, ok := UnixTime(text); ok {
		return t
	}
	if days, ok := serialDays(text); ok {
		_, fraction := math.Modf(days)
		return day.Time().Add(time.Duration(fraction * float64(24*time.Hour)))
	}
	_, timeOfDay := splitDate(text)
	parts := clock.FindStringSubmatch(timeOfDay)
	if parts == nil {
		return day.Time()
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(parts[i]) // what is left out is zero
		return n
	}
	hour, half := number(1), parts[4]
	if half != "" {
		hour %= 12
	}
	if half == "pm" {
		hour += 12
	}
	offset, _ := time.ParseDuration(parts[5] + "h" + cmp.Or(parts[6], "0") + "m") // none is UTC
	year, month, date := day.Time().Date()
	return time.Date(year, month, date, hour, number(2), number(3), 0, time.FixedZone("", int(offset.Seconds())))
}
