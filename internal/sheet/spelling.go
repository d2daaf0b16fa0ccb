package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"benchwatch/internal/bench"
)

// maxValue is the most bytes in a number or a date.
const maxValue = 64

// Spelling is a kind of value that people write in two ways.
type Spelling[T comparable] struct {
	Ways [2]string // as config names them
	Read func(text, way string) (T, bool)
}

var (
	// Decimals are numbers with a decimal point or a decimal comma.
	Decimals = Spelling[float64]{[2]string{".", ","}, readNumber}
	// Dates have the day or the month first.
	Dates = Spelling[bench.Day]{[2]string{"dmy", "mdy"}, readDate}
)

// Why a value cannot be read.
var (
	ErrAmbiguous  = errors.New("is ambiguous")
	ErrOtherWay   = errors.New("is written the other way")
	ErrUnreadable = errors.New("is unreadable")
)

// Infer returns the way that some of a column's values need, unless others need the other one.
func (s Spelling[T]) Infer(column []string) string {
	var needed [2]bool
	for _, text := range column {
		_, first := s.Read(text, s.Ways[0])
		_, second := s.Read(text, s.Ways[1])
		if first != second {
			needed[0] = needed[0] || first
			needed[1] = needed[1] || second
		}
	}
	switch needed {
	case [2]bool{true, false}:
		return s.Ways[0]
	case [2]bool{false, true}:
		return s.Ways[1]
	}
	return ""
}

// Value reads text in the given way or, with none, in whichever fits.
func (s Spelling[T]) Value(text, way string) (T, error) {
	first, firstOK := s.Read(text, s.Ways[0])
	second, secondOK := s.Read(text, s.Ways[1])
	var none T
	switch {
	case firstOK && secondOK && first != second && way == "":
		return none, fmt.Errorf("%w, either %v or %v", ErrAmbiguous, first, second)
	case firstOK && way != s.Ways[1]:
		return first, nil
	case secondOK && way != s.Ways[0]:
		return second, nil
	case firstOK || secondOK:
		return none, ErrOtherWay
	}
	return none, ErrUnreadable
}

// numberPatterns match a number by its decimal mark. Thousands come in threes, after a first group
// that does not begin with 0.
var numberPatterns = map[string]*regexp.Regexp{
	".": regexp.MustCompile(`^([-+]?)(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:\.(\d*))?([eE][-+]?\d+)?$`),
	",": regexp.MustCompile(`^([-+]?)(\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d*))?([eE][-+]?\d+)?$`),
}

var groupMarks = strings.NewReplacer(",", "", ".", "", " ", "", "'", "", "’", "")

func readNumber(text, mark string) (float64, bool) {
	if len(text) > maxValue {
		return 0, false
	}
	text = norm.NFKC.String(text) // full-width digits
	digits := strings.Replace(strings.Trim(text, "%$€£ "), "−", "-", 1)
	parts := numberPatterns[mark].FindStringSubmatch(digits)
	if parts == nil {
		return 0, false
	}
	whole := groupMarks.Replace(parts[2])
	if IsPercent(text) && whole != parts[2] {
		return 0, false // no percentage has thousands
	}
	v, err := strconv.ParseFloat(parts[1]+whole+"."+parts[3]+parts[4], 64)
	return v, err == nil
}

// IsPercent reports whether a number has a percent sign.
func IsPercent(text string) bool { return strings.ContainsAny(text, "%％") }

var (
	timeOfDay = regexp.MustCompile(`(T|,? )\d{1,2}:\d\d.*$`)
	ordinal   = regexp.MustCompile(`(\d)(st|nd|rd|th)\b`)
	dateMarks = strings.NewReplacer(". ", " ", ", ", " ", "/", " ", ".", " ", "-", " ", "Sept ", "Sep ")

	// Layouts, after dateMarks.
	plainDates = []string{"2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06",
		"Mon 2 Jan 2006", "Monday 2 January 2006", "Monday January 2 2006"}
	localDates = map[string][]string{"dmy": {"2 1 2006", "2 1 06"}, "mdy": {"1 2 2006", "1 2 06"}}
)

var clock = regexp.MustCompile(`(?i)(\d{1,2}):(\d\d)(?::(\d\d))?(?:\.\d+)? ?([ap]m)?`)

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

// Moment puts the time of day in a date's text, if it has one, on the day that was read from it.
func Moment(day bench.Day, text string) time.Time {
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return t
	}
	if t, ok := UnixTime(text); ok {
		return t
	}
	parts := clock.FindStringSubmatch(text)
	if parts == nil {
		return day.Time()
	}
	hour, _ := strconv.Atoi(parts[1])
	minute, _ := strconv.Atoi(parts[2])
	second, _ := strconv.Atoi(parts[3])
	if parts[4] != "" {
		hour %= 12
	}
	if strings.EqualFold(parts[4], "pm") {
		hour += 12
	}
	year, month, date := day.Time().Date()
	return time.Date(year, month, date, hour, minute, second, 0, time.UTC)
}

// serialZero is the day from which spreadsheets count dates.
const serialZero bench.Day = "1899-12-30"

// readDate keeps the date as it is written, whatever time and zone follow it.
func readDate(text, order string) (bench.Day, bool) {
	if len(text) > maxValue {
		return "", false
	}
	if serial, err := strconv.ParseFloat(text, 64); err == nil && serial > 0 && serial < 1e5 {
		day := serialZero.Add(int(serial))
		return day, day.Plausible()
	}
	if t, ok := UnixTime(text); ok {
		return bench.DayOf(t), bench.DayOf(t).Plausible()
	}
	if day, err := bench.ParseDay(text); err == nil { // the usual case, and much the quickest
		return day, day.Plausible()
	}
	text = ordinal.ReplaceAllString(timeOfDay.ReplaceAllString(text, ""), "$1")
	text = strings.TrimSpace(dateMarks.Replace(text))
	for _, layouts := range [][]string{plainDates, localDates[order]} {
		for _, layout := range layouts {
			if t, err := time.Parse(layout, text); err == nil {
				return bench.DayOf(t), bench.DayOf(t).Plausible()
			}
		}
	}
	return "", false
}
