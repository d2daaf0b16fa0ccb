package own

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

// spelling is a kind of value that people write in two ways.
type spelling[T comparable] struct {
	ways    [2]string // as config names them
	read    func(text, way string) (T, bool)
	noun    string
	example string
	setting string // how to choose a way
}

var (
	decimals = spelling[float64]{[2]string{".", ","}, readNumber, "a number", "81.5", `decimal: "." or decimal: ","`}
	dates    = spelling[bench.Day]{[2]string{"dmy", "mdy"}, readDate, "a date", "2026-03-14", "dates: dmy or dates: mdy"}
)

var errAmbiguous = errors.New("is ambiguous")

// infer returns the way that some of a column's values need, unless others need the other one.
func (s spelling[T]) infer(column []string) string {
	var needed [2]bool
	for _, text := range column {
		_, first := s.read(text, s.ways[0])
		_, second := s.read(text, s.ways[1])
		if first != second {
			needed[0] = needed[0] || first
			needed[1] = needed[1] || second
		}
	}
	switch needed {
	case [2]bool{true, false}:
		return s.ways[0]
	case [2]bool{false, true}:
		return s.ways[1]
	}
	return ""
}

// value reads text in the given way or, with none, in whichever fits.
func (s spelling[T]) value(text, way string) (T, error) {
	first, firstOK := s.read(text, s.ways[0])
	second, secondOK := s.read(text, s.ways[1])
	var none T
	switch {
	case firstOK && secondOK && first != second && way == "":
		return none, fmt.Errorf("%.40q %w, either %v or %v: set %s", text, errAmbiguous, first, second, s.setting)
	case firstOK && way != s.ways[1]:
		return first, nil
	case secondOK && way != s.ways[0]:
		return second, nil
	case firstOK || secondOK:
		return none, fmt.Errorf("%.40q does not fit the setting %q: correct it, or set %s", text, way, s.setting)
	}
	return none, fmt.Errorf("%.40q is not %s: write it like %s, or leave it empty", text, s.noun, s.example)
}

// numberPatterns match a number by its decimal mark. Thousands come in threes, after a first group
// that does not begin with 0.
var numberPatterns = map[string]*regexp.Regexp{
	".": regexp.MustCompile(`^([-+]?)(\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:\.(\d*))?([eE][-+]?\d+)?$`),
	",": regexp.MustCompile(`^([-+]?)(\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d*))?([eE][-+]?\d+)?$`),
}

var groupMarks = strings.NewReplacer(",", "", ".", "", " ", "", "'", "", "’", "")

func readNumber(text, mark string) (float64, bool) {
	const maxLength = 64
	if len(text) > maxLength {
		return 0, false
	}
	text = norm.NFKC.String(text) // full-width digits
	digits := strings.Replace(strings.Trim(text, "%$€£ "), "−", "-", 1)
	parts := numberPatterns[mark].FindStringSubmatch(digits)
	if parts == nil {
		return 0, false
	}
	whole := groupMarks.Replace(parts[2])
	if isPercent(text) && whole != parts[2] {
		return 0, false // no percentage has thousands
	}
	v, err := strconv.ParseFloat(parts[1]+whole+"."+parts[3]+parts[4], 64)
	return v, err == nil
}

func isPercent(text string) bool { return strings.ContainsAny(text, "%％") }

var (
	timeOfDay = regexp.MustCompile(`(T|,? )\d{1,2}:\d\d.*$`)
	ordinal   = regexp.MustCompile(`(\d)(st|nd|rd|th)\b`)
	dateMarks = strings.NewReplacer(". ", " ", ", ", " ", "/", " ", ".", " ", "-", " ", "Sept ", "Sep ")

	// Layouts, after dateMarks.
	plainDates = []string{"2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06",
		"Mon 2 Jan 2006", "Monday 2 January 2006", "Monday January 2 2006"}
	localDates = map[string][]string{"dmy": {"2 1 2006", "2 1 06"}, "mdy": {"1 2 2006", "1 2 06"}}
)

// serialZero is the day from which spreadsheets count dates.
const serialZero bench.Day = "1899-12-30"

// readDate keeps the date as it is written, whatever time and zone follow it.
func readDate(text, order string) (bench.Day, bool) {
	const maxLength = 64
	if len(text) > maxLength {
		return "", false
	}
	if serial, err := strconv.ParseFloat(text, 64); err == nil && serial > 0 && serial < 1e5 {
		day := read.DayOf(serialZero.Add(int(serial)).Time())
		return day, day != ""
	}
	if day, err := bench.ParseDay(text); err == nil { // the usual case, and much the quickest
		return day, read.DayOf(day.Time()) != ""
	}
	text = ordinal.ReplaceAllString(timeOfDay.ReplaceAllString(text, ""), "$1")
	text = strings.TrimSpace(dateMarks.Replace(text))
	for _, layouts := range [][]string{plainDates, localDates[order]} {
		for _, layout := range layouts {
			if t, err := time.Parse(layout, text); err == nil {
				return bench.DayOf(t), read.DayOf(t) != ""
			}
		}
	}
	return "", false
}
