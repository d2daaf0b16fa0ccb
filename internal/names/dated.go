package names

import "benchwatch/internal/names/internal/label"

// Dated is the snapshot of a model that a name gives, as far as it gives it. It is zero for an undated name.
type Dated struct{ date label.Date }

// DatedOf reads the snapshot in a label, or in a name that somebody typed.
func DatedOf(text string) Dated { return Dated{builtIn().Parse(text, false).Date} }

// String is "2025-08-07", "2025-08", "08-07" or "".
func (d Dated) String() string { return d.date.String() }

// Is reports whether both could be the same snapshot, or both are undated.
func (d Dated) Is(other Dated) bool {
	if d.date.Month == 0 || other.date.Month == 0 {
		return d.date.Month == other.date.Month
	}
	return d.date.Agrees(other.date)
}
