package sheet

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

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
	// Counts are whole numbers, such as 1,200, 197.0 or 1.5M. So 1.234 can only have thousands.
	Counts = Spelling[float64]{Decimals.Ways, readCount}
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

var scales = map[string]float64{"k": 1e3, "m": 1e6, "b": 1e9}

func readCount(text, mark string) (float64, bool) {
	scale := 1.0
	for suffix, factor := range scales {
		if number, ok := strings.CutSuffix(strings.ToLower(text), suffix); ok {
			text, scale = number, factor
			break
		}
	}
	v, ok := readNumber(text, mark)
	whole := math.Round(v * scale)
	return whole, ok && !IsPercent(text) && math.Abs(v*scale-whole) < 1e-4
}

// IsPercent reports whether a number has a percent sign.
func IsPercent(text string) bool { return strings.ContainsAny(text, "%％") }
