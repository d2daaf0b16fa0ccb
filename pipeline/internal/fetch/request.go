// Package fetch gets payloads for the adapters: from the network, within limits, or from a recording.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Request is one request to a source.
type Request struct {
	URL    string
	Header http.Header // may hold a key; never stored or recorded
	Body   []byte      // JSON; makes the request a POST
	// Alias stands for the URL wherever it would be shown, stored or recorded.
	Alias string
	// Private marks a URL that the operator gave. It may hold a secret, so it needs an alias.
	Private bool
	// Scarce marks a small request allowance: a 429 is not retried.
	Scarce bool
	// Small marks one of several requests that are made at once: a large answer is refused.
	Small bool
	// Usable, if set, marks a site whose 404s pass. They are retried, as are the answers that it refuses.
	Usable func(Payload) bool
	// OnWait, if set, hears of a long wait before it starts.
	OnWait func(time.Duration)
	// Last makes the request conditional. The pipeline sets it; adapters do not.
	Last *Cached
	// Turn, if set, is waited for before a large answer is read. The pipeline sets this too.
	Turn *Turn
}

// Cached is the previous answer to a request.
type Cached struct {
	ETag, LastModified string
	Body               func() ([]byte, error)
}

func (c *Cached) payload(r Request) (Payload, error) {
	body, err := c.Body()
	return Payload{URL: r.Key(), Body: body, ETag: c.ETag, LastModified: c.LastModified}, err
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

// ErrNotRecorded means that a recording has no answer yet. The endpoint sits the run out and is not stale.
var ErrNotRecorded = errors.New("not recorded")

// StatusError is an answer other than 200.
type StatusError struct {
	Status int
	After  time.Duration // from Retry-After or RateLimit
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("HTTP %d %s", e.Status, http.StatusText(e.Status))
}

// Key names the request wherever it is stored or recorded. It holds no secret, and the order of
// query parameters does not matter.
func (r Request) Key() string {
	key := cmp.Or(r.Alias, r.URL)
	u, err := url.Parse(key)
	if err != nil {
		return key
	}
	u.User, u.RawQuery = nil, u.Query().Encode()
	return u.String()
}

// UTF8 decodes text as its byte-order mark says, and drops the mark.
func UTF8(text []byte) []byte {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text) // bad bytes become U+FFFD, not an error
	return decoded
}
