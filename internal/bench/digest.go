package bench

import "time"

// Digest is the news of one run, or of one poll between runs. Digests are stored as JSON.
type Digest struct {
	Seq int64 `json:"-"` // the order of storing
	// ID is the date, then "2026-08-13-2" for a second batch on that date. It never changes.
	ID       string    `json:"id"`
	Date     Day       `json:"date"`
	Created  time.Time `json:"created"`
	Alert    bool      `json:"alert,omitempty"`    // found between runs; the next daily digest recaps it
	Replayed bool      `json:"replayed,omitempty"` // history, which no channel is told
	Welcome  *Welcome  `json:"welcome,omitempty"`  // on the very first run
	Events   []Event   `json:"-"`
	Silent   []Silence `json:"-"` // of a daily run; stored apart, and not read back with it
	// Recap holds the events of the alerts since the previous daily digest.
	Recap []Event `json:"recap,omitempty"`
}

// Welcome is the "now watching" message.
type Welcome struct {
	Sources int        `json:"sources"`
	Boards  int        `json:"boards"`
	Models  int        `json:"models"`
	Ranking Ranking    `json:"ranking"`
	Top     []Standing `json:"top"`
	Credits []Credit   `json:"credits"`
}

// Standing is one line of the welcome's top ten.
type Standing struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	Coverage int     `json:"coverage"`
	Rank     int     `json:"rank,omitempty"` // zero in format 1, which numbered the rows
}
