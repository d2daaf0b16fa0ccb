// Package limit bounds the memory that HTTP clients can take. Clients that stall give way to those
// that do not, so they cannot keep a command from its answer.
package limit

import (
	"bytes"
	"container/list"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"
)

// The limits. Together they keep what clients hold to about 200 MiB.
const (
	MaxConnections = 512
	MaxHeader      = 16 << 10
	MaxBody        = 256 << 10 // a button's press brings its whole message, URL-encoded

	// headStart is how long a connection has to make its request, however many follow it.
	headStart = 100 * time.Millisecond
)

// NewServer makes a server that keeps to the limits.
func NewServer(handler http.Handler) *http.Server {
	open := &connections{places: map[net.Conn]*list.Element{}}
	return &http.Server{
		Handler: open.readBody(handler), ConnState: open.track, MaxHeaderBytes: MaxHeader,
		ConnContext:       func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, connKey{}, c) },
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
	}
}

type connKey struct{}

// connections closes the one that has been quiet for longest when there are too many. To stop
// accepting would leave new clients waiting behind the stalled ones.
type connections struct {
	mu     sync.Mutex
	order  list.List // of *connection, by when each last began or ended a request
	places map[net.Conn]*list.Element
}

type connection struct {
	net.Conn
	since     time.Time
	answering bool // a whole POST has come, and its handler is at work
}

func (cs *connections) track(c net.Conn, state http.ConnState) {
	if state == http.StateNew { // called from the loop that accepts, so a wait here slows a flood
		time.Sleep(cs.untilRoom())
	}
	cs.mu.Lock()
	defer cs.mu.Unlock()
	place := cs.places[c]
	switch {
	case state == http.StateNew:
		cs.places[c] = cs.order.PushBack(&connection{Conn: c, since: time.Now()})
		if len(cs.places) > MaxConnections {
			oldest := cs.oldest()
			cs.forget(oldest.Conn)
			go oldest.Close() // which waits for its reader to wake, and accepting must not
		}
	case place == nil: // it was closed to make room
		return
	case state == http.StateClosed || state == http.StateHijacked:
		cs.forget(c)
	default:
		place.Value.(*connection).since = time.Now()
		cs.order.MoveToBack(place)
	}
}

func (cs *connections) untilRoom() time.Duration {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if len(cs.places) < MaxConnections {
		return 0
	}
	return headStart - time.Since(cs.oldest().since)
}

// oldest is the first that is not being answered, or else the newest.
func (cs *connections) oldest() *connection {
	place := cs.order.Front()
	for place.Value.(*connection).answering && place.Next() != nil {
		place = place.Next()
	}
	return place.Value.(*connection)
}

func (cs *connections) forget(c net.Conn) {
	cs.order.Remove(cs.places[c])
	delete(cs.places, c)
}

func (cs *connections) setAnswering(r *http.Request, answering bool) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if place := cs.places[r.Context().Value(connKey{}).(net.Conn)]; place != nil {
		place.Value.(*connection).answering = answering
	}
}

// readBody passes a POST on only once all of it has come.
func (cs *connections) readBody(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			next.ServeHTTP(w, r)
			return
		}
		if r.ContentLength > MaxBody {
			tooLarge(w)
			return
		}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
		if _, over := errors.AsType[*http.MaxBytesError](err); over {
			tooLarge(w)
			return
		}
		if err != nil {
			http.Error(w, "The request was cut short.", http.StatusBadRequest)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		cs.setAnswering(r, true)
		defer cs.setAnswering(r, false)
		next.ServeHTTP(w, r)
	})
}

func tooLarge(w http.ResponseWriter) {
	w.Header().Set("Connection", "close") // or the server would first read on
	http.Error(w, fmt.Sprintf("A request may have at most %d KiB.", MaxBody>>10), http.StatusRequestEntityTooLarge)
}
