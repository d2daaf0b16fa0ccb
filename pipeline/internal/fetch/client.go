package fetch

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"benchwatch/internal/version"
)

const (
	attemptTimeout = time.Minute // for the whole answer, so that one which drips ends too
	maxRedirects   = 5
)

// Client gets payloads from the network.
type Client struct {
	http *http.Client

	mu     sync.Mutex
	clocks []time.Time
}

// NewClient makes a client. A nil transport is the default one, which honours HTTPS_PROXY.
func NewClient(transport http.RoundTripper) *Client {
	return &Client{http: &http.Client{Transport: transport, Timeout: attemptTimeout, CheckRedirect: checkRedirect}}
}

// checkRedirect keeps keys at the host that they are for: net/http would pass x-api-key on.
func checkRedirect(next *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return errors.New("too many redirects")
	}
	if first := via[0].URL; next.URL.Host != first.Host || next.URL.Scheme != first.Scheme {
		maps.DeleteFunc(next.Header, func(name string, _ []string) bool {
			return !slices.Contains([]string{"User-Agent", "Content-Type", "If-None-Match", "If-Modified-Since"}, name)
		})
	}
	return nil
}

func (c *Client) once(ctx context.Context, r Request) (Payload, error) {
	req, err := newRequest(ctx, r)
	if err != nil {
		return Payload{}, withoutURL(err)
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return Payload{}, withoutURL(err)
	}
	defer resp.Body.Close()
	c.noteClock(resp.Header)
	switch {
	case resp.StatusCode == http.StatusNotModified && r.Last != nil:
		return r.Last.payload(r)
	case resp.StatusCode != http.StatusOK:
		return Payload{}, &StatusError{Status: resp.StatusCode, After: askedWait(resp.Header)}
	case resp.ContentLength > MaxBody:
		return Payload{}, tooLargeError(MaxBody)
	}
	body, err := r.readBody(resp.Body, resp.ContentLength)
	if err != nil {
		return Payload{}, withoutURL(err)
	}
	if r.Private {
		body = withoutEcho(body, req.URL)
	}
	return Payload{URL: r.Key(), Body: body, ETag: resp.Header.Get("ETag"), LastModified: resp.Header.Get("Last-Modified")}, nil
}

func newRequest(ctx context.Context, r Request) (*http.Request, error) {
	method := http.MethodGet
	if r.Body != nil {
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(ctx, method, r.URL, bytes.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	maps.Copy(req.Header, r.Header)
	req.Header.Set("User-Agent", "benchwatch/"+version.String()+" (self-hosted LLM leaderboard monitor)")
	switch {
	case r.Body != nil:
		req.Header.Set("Content-Type", "application/json")
	case r.Last != nil && r.Last.ETag != "":
		req.Header.Set("If-None-Match", r.Last.ETag)
	case r.Last != nil && r.Last.LastModified != "":
		req.Header.Set("If-Modified-Since", r.Last.LastModified)
	}
	return req, nil
}

func (c *Client) noteClock(h http.Header) {
	if at, err := http.ParseTime(h.Get("Date")); err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.clocks = append(c.clocks, at)
	}
}

// Clock is the median of the times that the servers have told, or zero if none has.
func (c *Client) Clock() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.clocks) == 0 {
		return time.Time{}
	}
	slices.SortFunc(c.clocks, time.Time.Compare)
	return c.clocks[len(c.clocks)/2]
}
