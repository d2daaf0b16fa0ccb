// Package hookfake stands in for a Teams workflow and for a receiver of signed JSON, on loopback.
package hookfake

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"benchwatch/internal/testkit/standin"
)

// Secret is the one that signed JSON is checked with.
const Secret = "whsec_c3RhbmQtaW4gc2VjcmV0IG9mIDMyIGJ5dGVzIGxvbmc="

const maxCard = 28_000 // bytes

// Fault is what goes wrong with one request.
type Fault struct {
	Status     int
	Body       string
	RetryAfter int  // seconds
	Drop       bool // the connection closes without an answer
	Accept     bool // the post takes effect all the same
}

// Server is both receivers.
type Server struct {
	standin.Referee[Fault]
	url, mark string
	hook      func(channel string) Fault

	mu      sync.Mutex
	posts   map[string][]string
	removed map[string]bool
}

// New starts a server whose addresses hold mark. It asks hook, if not nil, about each request.
func New(t testing.TB, mark string, hook func(channel string) Fault) *Server {
	s := &Server{mark: mark, hook: hook, posts: map[string][]string{}, removed: map[string]bool{}}
	mux := http.NewServeMux()
	mux.Handle("POST /workflows/{channel}/triggers/manual/paths/invoke", s.receiver(checkCard, Fault{Status: http.StatusNotFound, Body: `{"error":{"code":"WorkflowNotFound"}}`}))
	mux.Handle("POST /json/{channel}", s.receiver(checkSignature, Fault{Status: http.StatusGone}))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// TeamsURL is the address of a channel's workflow.
func (s *Server) TeamsURL(channel string) string {
	return s.url + "/workflows/" + channel + "/triggers/manual/paths/invoke?api-version=1&sig=" + s.mark
}

// JSONURL is the address of a receiver of signed JSON.
func (s *Server) JSONURL(channel string) string { return s.url + "/json/" + channel + "?key=" + s.mark }

// Posts lists the bodies that a channel has taken.
func (s *Server) Posts(channel string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.posts[channel])
}

// Remove makes a channel gone.
func (s *Server) Remove(channel string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.removed[channel] = true
}

func (s *Server) receiver(check func(http.Header, []byte) error, gone Fault) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		channel := r.PathValue("channel")
		body, _ := io.ReadAll(r.Body)
		var f Fault
		if s.hook != nil {
			f = s.hook(channel)
		}
		if err := check(r.Header, body); err != nil {
			s.Violate("%v", err)
			f = Fault{Status: http.StatusBadRequest}
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.removed[channel] {
			f = gone
		}
		if f == (Fault{}) {
			f = Fault{Status: http.StatusAccepted, Accept: true}
		}
		if f.Accept {
			s.posts[channel] = append(s.posts[channel], string(body))
		}
		if f.Drop {
			panic(http.ErrAbortHandler)
		}
		if f.RetryAfter > 0 {
			w.Header().Set("Retry-After", strconv.Itoa(f.RetryAfter))
		}
		w.WriteHeader(f.Status)
		fmt.Fprint(w, f.Body)
	}
}

func checkCard(_ http.Header, body []byte) error {
	if len(body) > maxCard || !json.Valid(body) || !bytes.Contains(body, []byte(`"application/vnd.microsoft.card.adaptive"`)) {
		return fmt.Errorf("%d bytes that Teams would not take", len(body))
	}
	return nil
}

func checkSignature(header http.Header, body []byte) error {
	verifier, err := standardwebhooks.NewWebhook(Secret)
	if err != nil {
		return err
	}
	return verifier.Verify(body, header)
}
