// Package source holds one small adapter per public source. An adapter turns bytes into a
// bench.Reading and nothing more: it has no clock, no database and no notion of model identity.
package source

import (
	"context"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
)

// Source is a source as config leaves it.
type Source struct {
	bench.SourceInfo
	Off       string // why it is not read; empty when it is on
	Own       bool   // it is a team's own board
	Endpoints []Endpoint
}

// Endpoint is a piece of a source that is fetched, parsed, and fails, by itself.
type Endpoint struct {
	ID string // stable, and unique within the source
	// Catalogue marks a list of offers or posts, which is also polled for launches between daily runs.
	Catalogue bool
	// Settings is whatever in config changes what Parse makes of the same bytes.
	Settings string
	// Fetch gets the payloads that Parse needs. Pages that only lead to them are left out, so
	// that their changes cause no parsing.
	Fetch func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error)
	// Parse is a pure function. A bad row or board is a Problem; a payload that yields nothing is an error.
	Parse func(payloads []fetch.Payload) (*bench.Reading, error)
}

// Catalogue is every source and board.
type Catalogue struct {
	Sources []Source
	Boards  []bench.BoardInfo
}

// Revision changes whenever an adapter would read the same bytes differently, so that unchanged
// payloads are parsed again.
const Revision = "3"
