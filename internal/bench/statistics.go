package bench

import (
	"cmp"
	"slices"
)

// Z90 is the half-width of a 90% normal interval, in standard errors.
const Z90 = 1.6449

// UpperMedian is the middle value, or the higher of the middle two, so it is always one of the values.
// It sorts them, and gives zero for none.
func UpperMedian[T cmp.Ordered](values []T) (middle T) {
	if len(values) == 0 {
		return middle
	}
	slices.Sort(values)
	return values[len(values)/2]
}
