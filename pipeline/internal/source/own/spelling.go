package own

import (
	"errors"
	"fmt"

	"benchwatch/internal/bench"
	"benchwatch/internal/sheet"
)

// spelling is a kind of value, with the words that say how to mend one.
type spelling[T comparable] struct {
	sheet.Spelling[T]
	noun    string
	example string
	setting string // how to choose a way
}

var (
	decimals = spelling[float64]{sheet.Decimals, "a number", "81.5", `decimal: "." or decimal: ","`}
	dates    = spelling[bench.Day]{sheet.Dates, "a date", "2026-03-14", "dates: dmy or dates: mdy"}
)

// value reads text in the given way or, with none, in whichever fits.
func (s spelling[T]) value(text, way string) (T, error) {
	v, err := s.Value(text, way)
	switch {
	case errors.Is(err, sheet.ErrAmbiguous):
		return v, fmt.Errorf("%.40q %w: set %s", text, err, s.setting)
	case errors.Is(err, sheet.ErrOtherWay):
		return v, fmt.Errorf("%.40q does not fit the setting %q: correct it, or set %s", text, way, s.setting)
	case err != nil:
		return v, fmt.Errorf("%.40q is not %s: write it like %s, or leave it empty", text, s.noun, s.example)
	}
	return v, nil
}
