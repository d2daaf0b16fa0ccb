package discordfake

import (
	"encoding/json"
	"strings"
	"sync"
	"sync/atomic"
)

const resumePath = "/resume"

// session outlives its sockets, and keeps its events for one that resumes it.
// https://discord.com/developers/docs/events/gateway#resuming
type session struct {
	id    string
	ended atomic.Bool

	mu     sync.Mutex
	socket *socket
	events []object // the one with sequence n is at n-1
}

func (g *session) dispatch(event string, data any) {
	g.mu.Lock()
	defer g.mu.Unlock()
	frame := object{"op": opDispatch, "t": event, "s": len(g.events) + 1, "d": data}
	g.events = append(g.events, frame)
	if g.socket.ready.Load() {
		g.socket.write(frame)
	}
}

// attach moves the session to a socket, and replays the events after those it has seen.
func (g *session) attach(k *socket, seen int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.socket = k
	k.session.Store(g)
	for _, frame := range g.events[min(seen, len(g.events)):] {
		k.write(frame)
	}
	k.ready.Store(true)
}

func (s *Server) resume(k *socket, data []byte, fault Handshake) {
	var claim struct {
		Token     string
		SessionID string `json:"session_id"`
		Seq       int
	}
	if json.Unmarshal(data, &claim) != nil || claim.Seq < 1 || !k.forResuming {
		s.Violate("a resume has no sequence, or did not go to the resume_gateway_url")
	}
	known := s.session != nil && s.session.id == claim.SessionID && !s.session.ended.Load()
	switch {
	case fault.Close != 0:
		k.close(fault.Close)
	case fault.Op != 0:
		k.send(fault.Op, nil)
	case !known || strings.TrimPrefix(claim.Token, "Bot ") != BotToken:
		k.send(opInvalid, false)
	default:
		s.session.attach(k, max(claim.Seq, 0))
		s.session.dispatch("RESUMED", object{})
	}
}
