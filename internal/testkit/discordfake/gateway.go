package discordfake

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// https://discord.com/developers/docs/events/gateway
const (
	opDispatch, opHeartbeat, opIdentify, opResume, opReconnect, opInvalid, opHello, opAck = 0, 1, 2, 6, 7, 9, 10, 11

	maxFrame        = 4096
	dailyIdentifies = 1000
	privileged      = 1<<1 | 1<<8 | 1<<15 // intents
)

// Handshake is what goes wrong with one gateway connection. The zero value is nothing.
type Handshake struct {
	NoHello bool // accept the connection and say nothing
	Op      int  // answer Identify or Resume with this opcode in place of READY
	Close   int  // answer Identify or Resume by closing with this code
}

type socket struct {
	conn          *websocket.Conn
	ready, silent atomic.Bool
	forResuming   bool // it was opened at the resume_gateway_url
	session       atomic.Pointer[session]
	writing       sync.Mutex
}

func (k *socket) send(op int, data any) { k.write(object{"op": op, "d": data}) }

// write ignores a failure: the reader then sees the socket close.
func (k *socket) write(frame object) {
	k.writing.Lock()
	defer k.writing.Unlock()
	if !k.silent.Load() {
		_ = k.conn.WriteJSON(frame)
	}
}

func (k *socket) close(code int) {
	_ = k.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
	k.conn.Close()
}

// ScriptGateway queues faults for the next connections, one each.
func (s *Server) ScriptGateway(faults ...Handshake) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handshakes = append(s.handshakes, faults...)
}

// Sockets counts the gateway sessions that are ready and have not been silenced.
func (s *Server) Sockets() int { return len(s.liveSockets()) }

// Connections counts the gateway connections that the client has not closed, in any state.
func (s *Server) Connections() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.sockets)
}

// Identifies counts those received so far.
func (s *Server) Identifies() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.identifies
}

// Disconnect asks every session to reconnect (op 7), as Discord does every few hours.
func (s *Server) Disconnect() {
	for _, k := range s.liveSockets() {
		k.ready.Store(false)
		k.send(opReconnect, nil)
	}
}

// Invalidate ends every session (op 9) and leaves its connection open.
func (s *Server) Invalidate() {
	for _, k := range s.liveSockets() {
		k.ready.Store(false)
		k.session.Load().ended.Store(true)
		k.send(opInvalid, false)
	}
}

// SilenceSockets makes the open sockets carry nothing more, not even acks, without closing them.
func (s *Server) SilenceSockets() {
	for _, k := range s.liveSockets() {
		k.silent.Store(true)
	}
}

func (s *Server) liveSockets() []*socket {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.sockets), func(k *socket) bool { return k.silent.Load() || !k.ready.Load() })
}

func (s *Server) gatewayURL() string { return "ws" + strings.TrimPrefix(s.APIURL, "http") + "/socket" }

func (s *Server) gatewayInfo(*request) (any, Fault) {
	return object{"url": s.gatewayURL(), "shards": 1, "session_start_limit": object{
		"total": dailyIdentifies, "remaining": dailyIdentifies - s.opts.Identifies - s.identifies,
		"reset_after": time.Hour.Milliseconds(), "max_concurrency": 1,
	}}, Fault{}
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	k := &socket{conn: conn, forResuming: strings.Contains(r.URL.Path, resumePath)}
	var fault Handshake
	s.mu.Lock()
	s.sockets = append(s.sockets, k)
	if len(s.handshakes) > 0 {
		fault, s.handshakes = s.handshakes[0], s.handshakes[1:]
	}
	s.mu.Unlock()

	k.silent.Store(fault.NoHello)
	k.send(opHello, object{"heartbeat_interval": s.opts.Heartbeat.Milliseconds()})
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_, frame, err := conn.ReadMessage()
		for ; err == nil; _, frame, err = conn.ReadMessage() {
			s.receive(k, frame, fault)
		}
		saidGoodbye := websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway)
		if own := k.session.Load(); own != nil && saidGoodbye {
			own.ended.Store(true)
		}
	}()
	select {
	case <-ended:
	case <-s.closed:
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sockets = slices.DeleteFunc(s.sockets, func(other *socket) bool { return other == k })
}

func (s *Server) receive(k *socket, data []byte, fault Handshake) {
	const unknownOp, undecodable = 4001, 4002
	var frame struct {
		Op int
		D  json.RawMessage
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case len(data) > maxFrame || json.Unmarshal(data, &frame) != nil:
		s.Violate("a gateway frame of %d bytes cannot be read", len(data))
		k.close(undecodable)
	case frame.Op == opHeartbeat:
		k.send(opAck, nil)
	case frame.Op == opIdentify:
		s.identify(k, frame.D, fault)
	case frame.Op == opResume:
		s.resume(k, frame.D, fault)
	default:
		s.Violate("gateway opcode %d", frame.Op)
		k.close(unknownOp)
	}
}

func (s *Server) identify(k *socket, data []byte, fault Handshake) {
	const badToken, badIntents = 4004, 4014
	var identity struct {
		Token   string
		Intents *int
	}
	s.identifies++
	if s.opts.Identifies+s.identifies > dailyIdentifies {
		s.Violate("over 1,000 identifies in a day: the token is reset")
		fault.Close = badToken
	}
	switch {
	case json.Unmarshal(data, &identity) != nil || strings.TrimPrefix(identity.Token, "Bot ") != BotToken:
		k.close(badToken)
	case identity.Intents == nil || *identity.Intents&privileged != 0:
		k.close(badIntents)
	case fault.Close != 0:
		k.close(fault.Close)
	case fault.Op != 0:
		k.send(fault.Op, nil)
	default:
		s.session = &session{id: s.newID()}
		s.session.attach(k, 0)
		s.session.dispatch("READY", object{
			"v": 10, "user": botUser, "session_id": s.session.id, "resume_gateway_url": s.gatewayURL() + resumePath,
			"application": object{"id": AppID}, "guilds": []object{{"id": Guild, "unavailable": true}},
		})
	}
}
