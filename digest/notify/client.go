package notify

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchwatch/internal/address"
)

const (
	// Concurrency is how many channels of one platform the outbox sends to at once.
	Concurrency = 64
	// MaxWait caps any wait that a platform asks for.
	MaxWait = 24 * time.Hour

	requestTimeout = 20 * time.Second
	maxResponse    = 16 << 20
)

var transport = func() *http.Transport {
	t := http.DefaultTransport.(*http.Transport).Clone()
	t.MaxIdleConnsPerHost = Concurrency
	return t
}()

// Client makes the HTTP requests of every sender, each once. It follows no redirect, which would
// carry a token elsewhere, and its errors are Failures that hold no more of an address than its host.
type Client struct {
	Transport http.RoundTripper
}

// NewClient makes a client that shares its connections with the others.
func NewClient() *Client { return &Client{Transport: transport} }

// Response is a whole answer, of any status.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// Do sends the request and reads the answer.
func (c *Client) Do(req *http.Request) (*Response, error) {
	client := http.Client{
		Transport:     c.Transport,
		Timeout:       requestTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, TransportFailure(err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxResponse))
	if err != nil {
		return nil, TransportFailure(err)
	}
	return &Response{Status: resp.StatusCode, Header: resp.Header, Body: body}, nil
}

// OK reports whether the status is one of success.
func (r *Response) OK() bool { return r.Status/100 == 2 }

// IsPage reports whether the body is a web page, as a proxy's sign-in page is.
func (r *Response) IsPage() bool {
	return strings.HasPrefix(http.DetectContentType(r.Body), "text/html")
}

// RetryAfter is the wait that the header of that name asks for, in seconds or as a date, or 0.
func (r *Response) RetryAfter() time.Duration {
	text := r.Header.Get("Retry-After")
	if at, err := http.ParseTime(text); err == nil {
		return min(max(time.Until(at), 0), MaxWait)
	}
	return Seconds(text)
}

// Seconds reads a wait that is given as a decimal, or returns 0.
func Seconds(text string) time.Duration {
	if s, err := strconv.ParseFloat(text, 64); err == nil && s > 0 {
		return time.Duration(min(s, MaxWait.Seconds()) * float64(time.Second))
	}
	return 0
}

// StatusOutcome is what a failing status means when the platform has not named the error. It is never
// Gone or Unauthorised, since a proxy's 401, 403 or 404 passes.
func StatusOutcome(status int) Outcome {
	switch {
	case status >= http.StatusInternalServerError, status == http.StatusRequestTimeout:
		return Unknown
	case status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge:
		return Refused
	}
	return Later
}

// TransportFailure classifies a network error. Only a request that never connected is known not to
// have arrived.
func TransportFailure(err error) *Failure {
	if u, ok := errors.AsType[*url.Error](err); ok {
		err = u.Err
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && slices.Contains([]string{"dial", "proxyconnect"}, op.Op) {
		return &Failure{Outcome: Later, Reason: "cannot connect: " + address.RedactText(op.Err.Error())}
	}
	return &Failure{Outcome: Unknown, Reason: "no answer: " + address.RedactText(err.Error())}
}
