// Package fetch gets payloads for the adapters: from the network, within limits, or from a recording.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// Request is one request to a source.
type Request struct {
	URL    string
	Header http.Header // may hold a key; never stored or recorded
	Body   []byte      // JSON; makes the request a POST
	// Alias stands for a URL that may hold a secret, wherever it would be shown, stored or recorded.
	Alias string
	// Scarce marks a small request allowance: a 429 is not retried.
	Scarce bool
}

// Payload is the body of a successful answer.
type Payload struct {
	URL  string // the request's URL, or its alias
	Body []byte

	ETag, LastModified string
}

// Getter answers requests. Adapters cannot tell the network from a recording.
type Getter interface {
	Get(ctx context.Context, r Request) (Payload, error)
}

// ErrNotRecorded means that a recording has no answer yet. The part sits the run out and is not stale.
var ErrNotRecorded = errors.New("not recorded")

// StatusError is an answer other than 200.
type StatusError struct {
	Status int
	After  time.Duration // from Retry-After
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("HTTP %d %s", e.Status, http.StatusText(e.Status))
}
