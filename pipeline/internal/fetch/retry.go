package fetch

import (
	"context"
	"errors"
	"math"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	attempts    = 3
	longestWait = time.Minute // a source that asks for more is left until the next run
	// longestWindow is how long a rate limit is waited out. Hugging Face counts requests over five
	// minutes (huggingface.co/docs/hub/rate-limits).
	longestWindow = 5*time.Minute + time.Second
	// timeToSpare must be left of a run after such a wait, for the sources that are still to be read.
	timeToSpare = 2 * time.Minute
)

var errUnusable = errors.New("the answer lacks its data")

// Get makes the request, and tries again after a failure that may pass.
func (c *Client) Get(ctx context.Context, r Request) (Payload, error) {
	var payload Payload
	var failure error
	_, _ = backoff.Retry(ctx, func() (none struct{}, _ error) { // the last attempt's outcome stands
		payload, failure = c.once(ctx, r)
		if failure == nil && r.Usable != nil && !r.Usable(payload) {
			return none, errUnusable
		}
		return none, retryDecision(ctx, failure, r)
	}, backoff.WithMaxTries(attempts), backoff.WithNotify(func(_ error, wait time.Duration) {
		if wait > longestWait && r.OnWait != nil {
			r.OnWait(wait)
		}
	}))
	return payload, failure
}

// retryDecision tells the retry loop what to do about a failure.
func retryDecision(ctx context.Context, err error, r Request) error {
	status, ok := errors.AsType[*StatusError](err)
	switch {
	case isTooLarge(err):
		return backoff.Permanent(err)
	case !ok:
		return err
	case !mayPass(status.Status, r) || status.After > longestAllowed(ctx, status.Status):
		return backoff.Permanent(err)
	case status.After > 0:
		return &backoff.RetryAfterError{Duration: status.After}
	}
	return err
}

func mayPass(status int, r Request) bool {
	switch status {
	case http.StatusTooManyRequests:
		return !r.Scarce
	case http.StatusNotFound:
		return r.Usable != nil
	}
	return status == http.StatusRequestTimeout || status >= http.StatusInternalServerError
}

// longestAllowed is the longest wait that an answer may ask for. Only a caller with a deadline waits out a rate limit.
func longestAllowed(ctx context.Context, status int) time.Duration {
	deadline, ok := ctx.Deadline()
	if !ok || status != http.StatusTooManyRequests {
		return longestWait
	}
	return max(longestWait, min(longestWindow, time.Until(deadline)-timeToSpare))
}

// usedUp matches a quota with no requests left, and the seconds until it is renewed, as in
// `"resolvers";r=0;t=55` (draft-ietf-httpapi-ratelimit-headers).
var usedUp = regexp.MustCompile(`;\s*r=0\s*;\s*t=(\d{1,9})`)

// askedWait is how long an answer asks to be left alone. Retry-After comes first, as that draft says.
func askedWait(h http.Header) time.Duration {
	wait := retryAfter(h)
	if wait > 0 {
		return wait
	}
	for _, field := range h.Values("RateLimit") {
		for _, quota := range usedUp.FindAllStringSubmatch(field, -1) {
			seconds, _ := strconv.Atoi(quota[1])                   // the pattern admits only digits
			wait = max(wait, time.Duration(seconds+1)*time.Second) // the figure may be rounded down
		}
	}
	return wait
}

// retryAfter reads both forms of the header (RFC 9110, section 10.2.3).
func retryAfter(h http.Header) time.Duration {
	if seconds, err := strconv.ParseFloat(h.Get("Retry-After"), 64); err == nil && seconds > 0 { // some send a fraction
		return time.Duration(min(seconds, math.MaxInt32) * float64(time.Second))
	}
	if at, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		return time.Until(at)
	}
	return 0
}
