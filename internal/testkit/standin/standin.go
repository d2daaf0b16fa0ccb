// Package standin holds what the stand-ins for Slack and Discord, and the tests that use them, share.
package standin

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"
)

// Call is one request, as a hook sees it.
type Call struct {
	Method  string
	Channel string // "" where the method has none
}

// Referee counts a stand-in's requests, deals out the faults scripted for them, and notes the limits
// that the client breaks. The zero value is ready, and safe for concurrent use.
type Referee[Fault any] struct {
	// Hook, if set, chooses the fault for each request that Script has none for.
	Hook func(Call) Fault

	mu         sync.Mutex
	scripts    map[string][]Fault
	calls      map[string]int
	violations []string
}

// Script queues faults for the next requests of a method, one each.
func (r *Referee[Fault]) Script(method string, faults ...Fault) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.scripts == nil {
		r.scripts = map[string][]Fault{}
	}
	r.scripts[method] = append(r.scripts[method], faults...)
}

// Next counts a request, and returns its fault.
func (r *Referee[Fault]) Next(c Call) Fault {
	f, scripted := r.scripted(c.Method)
	if !scripted && r.Hook != nil {
		return r.Hook(c)
	}
	return f
}

func (r *Referee[Fault]) scripted(method string) (f Fault, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.calls == nil {
		r.calls = map[string]int{}
	}
	r.calls[method]++
	script := r.scripts[method]
	if len(script) == 0 {
		return f, false
	}
	r.scripts[method] = script[1:]
	return script[0], true
}

// Calls counts the requests for a method so far, failed ones included.
func (r *Referee[Fault]) Calls(method string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.calls[method]
}

// Violate notes a broken limit.
func (r *Referee[Fault]) Violate(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.violations = append(r.violations, fmt.Sprintf(format, args...))
}

// Violations lists each time that the client broke a limit of size, time or rate.
func (r *Referee[Fault]) Violations() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.violations)
}

// Await is a user's wait for an answer.
func Await[Post any](answers <-chan Post) (p Post, err error) {
	const patience = 20 * time.Second
	select {
	case p = <-answers:
		return p, nil
	case <-time.After(patience):
		return p, errors.New("the app acknowledged, but did not answer")
	}
}

// Stall leaves a request unanswered until its client gives up or the stand-in is closed, then drops the connection.
func Stall(r *http.Request, closed <-chan struct{}) {
	select {
	case <-r.Context().Done():
	case <-closed:
	}
	panic(http.ErrAbortHandler)
}

// Length counts UTF-16 units, the strictest reading of "characters".
func Length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Log keeps a client's log, for a test to read while it is being written.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Eventually waits until a condition holds, for long enough that a busy machine fails no test.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting: %s", what)
		}
	}
}

// Transport is an http.RoundTripper made of one function.
type Transport func(*http.Request) (*http.Response, error)

// RoundTrip calls the function.
func (f Transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }
