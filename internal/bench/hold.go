package bench

import "slices"

// HoldRuns is the daily run on which a shrink, a missing board or an extraordinary claim is taken to be real.
const HoldRuns = 3

// Hold keeps the old values of a board or price list that shrank, vanished, could not be read or is in doubt.
type Hold struct {
	Board   string `json:"board"`             // empty for a catalogue's offers
	Subject string `json:"subject,omitempty"` // the row or seller, if only that is held
	Cause   string `json:"cause"`
	Doubt   bool   `json:"doubt,omitempty"` // it was read, but what it says is extraordinary
	Minor   bool   `json:"minor,omitempty"` // the claim would have made no news, so nor does holding it
	Runs    int    `json:"runs"`            // on distinct days
	Last    Day    `json:"last"`
}

// Same reports whether two holds are on the same thing.
func (h Hold) Same(other Hold) bool { return h.Board == other.Board && h.Subject == other.Subject }

// Holds are an endpoint's holds.
type Holds []Hold

// Has reports whether a whole board, or with "" all offers, are held.
func (holds Holds) Has(board string) bool { return slices.ContainsFunc(holds, Hold{Board: board}.Same) }

// Touches reports whether any of a board, or with "" of the offers, is held.
func (holds Holds) Touches(board string) bool {
	return slices.ContainsFunc(holds, func(h Hold) bool { return h.Board == board })
}

// FormerPrice is a price that a lab has lately left.
type FormerPrice struct {
	Offer  string  `json:"offer"`
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
	Until  Day     `json:"until"`
}

// UnscoredRow is a new row whose score is held. It still shows that the model exists.
type UnscoredRow struct {
	Subject
	Board string `json:"board"`
	Date  Day    `json:"date,omitzero"` // of the run, where given
	URL   string `json:"url,omitzero"`
}

// Lost reports whether a board of the reading could not be read.
func (r *Reading) Lost(board string) bool {
	return slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Lost && p.Board == board })
}
