package fetch

import (
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// endless is an answer that never ends. It counts in large while it is being read past largeBody.
type endless struct {
	t     *testing.T
	large *atomic.Int32
	read  int
}

func (e *endless) Read(p []byte) (int, error) {
	before := e.read
	e.read += len(p)
	if before <= largeBody && e.read > largeBody && e.large.Add(1) > 1 {
		e.t.Error("two large answers are in memory at once")
	}
	if e.read > MaxBody {
		e.large.Add(-1)
	}
	return len(p), nil
}

func TestEndlessAnswersAreRefusedOneAtATime(t *testing.T) {
	var large atomic.Int32
	var sources sync.WaitGroup
	for range 3 {
		sources.Go(func() {
			if _, err := readBody(&endless{t: t, large: &large}, -1, nil); !errors.Is(err, errTooLarge) {
				t.Errorf("got %v", err)
			}
		})
	}
	sources.Wait()
}

func TestRetryAfterMayHaveAFraction(t *testing.T) {
	for header, want := range map[string]time.Duration{"120.5": 120500 * time.Millisecond, "-1": 0, "NaN": 0} {
		if got := retryAfter(http.Header{"Retry-After": {header}}); got != want {
			t.Errorf("%s: got %s, want %s", header, got, want)
		}
	}
}
