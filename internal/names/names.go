// Package names decides which labels mean the same model. A wrong merge is worse than a miss.
package names

import "benchwatch/internal/bench"

// Mention is a label as one row, offer or sample gives it.
type Mention struct {
	bench.Subject
	Source   string
	Provider string // the seller, for an offer
	Media    bool   // from an image or video board
	Own      bool   // from a team's own runs, where a tune or a set-up is a model of its own
}

// Match is what a label means.
type Match struct {
	Model   string // an id of a-z, 0-9, "." and "-"
	Effort  bench.Effort
	Variant string // what else the label says of the run, Version included
	Version string // the dated snapshot: YYYY-MM-DD, or as much of it as the label gives
	// AlternateOffer marks a label that sells a model another way (free, batch, fast, regional, "latest").
	// Such a label is never a launch or a list price by itself.
	AlternateOffer bool
	// ServingVariant marks a model that is another served differently ("-highspeed"). It has a price of its own, but no launch.
	ServingVariant bool
	Reason         string
}

// Identity describes a model.
type Identity struct {
	Name  string
	Lab   bench.Lab
	Known bool
}

// AssignedIDs holds the ids given so far, by name, so that they stay the same. It is stored as JSON.
type AssignedIDs map[string]string

// Resolution is the meaning of one day's labels.
type Resolution struct {
	Matches     []Match // one for each mention, in the same order
	Models      map[string]Identity
	AssignedIDs AssignedIDs // those that were passed in, and the new ones
}
