package fetch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
)

// MaxBody bounds an answer after unpacking. The largest real one is about 5 MB.
const MaxBody = 32 << 20

// largeBody is the size past which answers are kept one at a time. Every source may be sending
// without end at once, and a few packed bytes are enough for that.
const largeBody = 6 << 20 // short of 8 MiB, at which a growing buffer doubles

// tooLargeError is an answer past a limit, in bytes.
type tooLargeError int

func (e tooLargeError) Error() string { return fmt.Sprintf("the answer is larger than %d MiB", e>>20) }

func isTooLarge(err error) bool {
	_, is := errors.AsType[tooLargeError](err)
	return is
}

var largeAnswers sync.Mutex

// Turn is one endpoint's right to keep large answers in memory. It starts with the first of them, and
// other endpoints wait for its end.
type Turn struct {
	mu      sync.Mutex
	started bool
}

func (t *Turn) start() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.started {
		largeAnswers.Lock()
		t.started = true
	}
}

// End is called once, when the endpoint has let its answers go.
func (t *Turn) End() {
	if t.started {
		largeAnswers.Unlock()
	}
}

// readBody reads an answer within the request's limit. The size is a hint that saves copying.
func (r Request) readBody(from io.Reader, size int64) ([]byte, error) {
	start := bytes.NewBuffer(make([]byte, 0, min(max(size, 0), largeBody)+bytes.MinRead))
	_, err := start.ReadFrom(io.LimitReader(from, largeBody))
	switch {
	case err != nil:
		return nil, err
	case start.Len() < largeBody:
		return start.Bytes(), nil
	case r.Small:
		return nil, tooLargeError(largeBody)
	case r.Turn != nil:
		r.Turn.start()
	}
	body, err := io.ReadAll(io.LimitReader(io.MultiReader(start, from), MaxBody+1))
	if len(body) > MaxBody {
		return nil, tooLargeError(MaxBody)
	}
	return body, err
}
