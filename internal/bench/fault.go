package bench

import (
	"slices"
)

// FaultKind is a way in which a source can fall short.
type FaultKind string

// The kinds of fault.
const (
	Outage     FaultKind = "outage"     // a fetch failed, or a board or price list shrank or is missing
	Unreadable FaultKind = "unreadable" // one board of a payload that is otherwise sound
	Doubted    FaultKind = "doubted"    // an extraordinary claim, which waits
)

// Fault is one thing that is wrong with a source, or that is held of it, in plain words.
type Fault struct {
	Kind     FaultKind `json:"kind"`
	Board    string    `json:"board,omitempty"` // by name; empty for the whole source or its prices
	Subject  string    `json:"-"`               // the row or seller, if it is only that
	Cause    string    `json:"cause"`
	RunsLeft int       `json:"runs_left,omitempty"` // until it is accepted, if it will be
	Kept     bool      `json:"kept"`                // there are last good values, which stand
	Minor    bool      `json:"-"`
}

// String is the cause, after the board's name if there is one.
func (f Fault) String() string {
	if f.Board == "" {
		return f.Cause
	}
	return f.Board + ": " + f.Cause
}

// FaultsOf lists a source's faults of one kind. The source may be nil.
func (s *Source) FaultsOf(kind FaultKind) []Fault {
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Faults), func(f Fault) bool { return f.Kind != kind })
}
