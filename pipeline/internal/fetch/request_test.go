package fetch

import (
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
			r := Request{Turn: &Turn{}}
			defer r.Turn.End()
			if _, err := r.readBody(&endless{t: t, large: &large}, -1); !isTooLarge(err) {
				t.Errorf("got %v", err)
			}
		})
	}
	sources.Wait()
}

func TestOneOfSeveralRequestsTakesNoLargeAnswer(t *testing.T) {
	answer := &endless{t: t, large: new(atomic.Int32)}
	if _, err := (Request{Small: true}).readBody(answer, -1); !isTooLarge(err) || answer.read > largeBody {
		t.Errorf("got %v after %d bytes", err, answer.read)
	}
}

func TestRetryAfterMayHaveAFraction(t *testing.T) {
	for header, want := range map[string]time.Duration{"120.5": 120500 * time.Millisecond, "-1": 0, "NaN": 0} {
		if got := retryAfter(http.Header{"Retry-After": {header}}); got != want {
			t.Errorf("%s: got %s, want %s", header, got, want)
		}
	}
}
