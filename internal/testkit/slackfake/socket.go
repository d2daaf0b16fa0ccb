package slackfake

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// https://docs.slack.dev/apis/events-api/using-socket-mode
const (
	maxSockets = 10
	maxAck     = 20 << 10
)

type socket struct {
	conn    *websocket.Conn
	writing sync.Mutex
	silent  atomic.Bool
}

// send ignores a failed write: the reader then sees the socket close.
func (k *socket) send(frame object) {
	k.writing.Lock()
	defer k.writing.Unlock()
	if !k.silent.Load() {
		_ = k.conn.WriteJSON(frame)
	}
}

// Sockets counts the open sockets that have not been silenced.
func (s *Server) Sockets() int { return len(s.liveSockets()) }

// Disconnect asks the client to leave every socket, as Slack does every few hours.
func (s *Server) Disconnect() {
	for _, k := range s.liveSockets() {
		k.send(object{"type": "disconnect", "reason": "refresh_requested"})
		k.silent.Store(true)
	}
}

// SilenceSockets makes the open sockets carry nothing more, not even pings, without closing them.
func (s *Server) SilenceSockets() {
	for _, k := range s.liveSockets() {
		k.silent.Store(true)
	}
}

func (s *Server) liveSockets() []*socket {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.sockets), func(k *socket) bool { return k.silent.Load() })
}

func (s *Server) openSocket(url.Values) (object, Fault) {
	ticket := s.newID("ticket")
	s.tickets[ticket] = true
	return object{"url": "ws" + strings.TrimPrefix(s.secretURL("link", ticket), "http")}, Fault{}
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	valid := s.tickets[r.PathValue("ticket")] && len(s.sockets) < maxSockets
	delete(s.tickets, r.PathValue("ticket"))
	s.mu.Unlock()
	if !valid {
		http.Error(w, "a used ticket, or too many sockets", http.StatusForbidden)
		return
	}
	upgrader := websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()

	k := &socket{conn: conn}
	s.mu.Lock()
	s.sockets = append(s.sockets, k)
	k.send(object{"type": "hello", "num_connections": len(s.sockets)})
	s.mu.Unlock()

	ended := make(chan struct{})
	go func() {
		defer close(ended)
		s.readAcks(k)
	}()
	for {
		if !k.silent.Load() {
			_ = conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(time.Second))
		}
		select {
		case <-time.After(s.opts.Ping):
		case <-ended:
			return
		case <-s.closed:
			return
		}
	}
}

func (s *Server) readAcks(k *socket) {
	for {
		_, frame, err := k.conn.ReadMessage()
		var ack struct {
			EnvelopeID string          `json:"envelope_id"`
			Payload    json.RawMessage `json:"payload"`
		}
		s.mu.Lock()
		switch {
		case err != nil:
			s.sockets = slices.DeleteFunc(s.sockets, func(other *socket) bool { return other == k })
			s.mu.Unlock()
			return
		case len(frame) >= maxAck || json.Unmarshal(frame, &ack) != nil || s.acks[ack.EnvelopeID] == nil:
			s.Violate("a frame of %d bytes acknowledges nothing", len(frame))
		default:
			s.acks[ack.EnvelopeID] <- ack.Payload
			delete(s.acks, ack.EnvelopeID)
		}
		s.mu.Unlock()
	}
}
