package discord

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"benchwatch/internal/clock"
)

// Opcodes, from https://discord.com/developers/docs/topics/opcodes-and-status-codes#gateway.
const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
)

const (
	maxFrame       = 16 << 20
	goodbyeTimeout = time.Second
	closeToResume  = 4000 // any code but 1000 and 1001 keeps the session
)

// frame is one message from the gateway.
type frame struct {
	Op       int             `json:"op"`
	Data     json.RawMessage `json:"d"`
	Sequence *int64          `json:"s"`
	Event    string          `json:"t"`
}

type identity struct {
	Token      string            `json:"token"`
	Intents    int               `json:"intents"` // interactions need none
	Properties map[string]string `json:"properties"`
}

// resumption is what lets a new connection carry on a session, and be sent the events that it missed.
// https://discord.com/developers/docs/events/gateway#resuming
type resumption struct {
	SessionID string `json:"session_id"`
	Address   string `json:"resume_gateway_url"`
	sequence  *int64
}

func (r resumption) possible() bool { return r.SessionID != "" && r.Address != "" }

type resume struct {
	Token     string `json:"token"`
	SessionID string `json:"session_id"`
	Sequence  *int64 `json:"seq"`
}

// session is one connection to the gateway. discordgo's own can block for ever in Open, and answers
// op 9 by identifying again without limit.
type session struct {
	*Bot
	conn       *websocket.Conn
	sequence   atomic.Pointer[int64] // of the last dispatch
	readyBy    time.Time             // zero once it is ready
	resumption resumption
	greeted    bool
	writing    sync.Mutex
}

// runSession connects, passes interactions on, and returns why the connection ended. It resumes the
// last session if it can, and leaves in last what the next connection may resume.
func (b *Bot) runSession(ctx context.Context, last *resumption) error {
	s := &session{Bot: b, resumption: *last}
	s.sequence.Store(last.sequence)
	*last = resumption{} // an attempt that fails is followed by a new session
	if err := s.connect(ctx); err != nil {
		return err
	}
	connected, end := context.WithCancel(ctx)
	defer end()
	context.AfterFunc(connected, func() {
		code := closeToResume
		if ctx.Err() != nil {
			code = websocket.CloseNormalClosure // which shows the bot as offline at once
		}
		_ = s.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(goodbyeTimeout))
		s.conn.Close()
	})
	err := s.listen(connected)
	if s.readyBy.IsZero() {
		*last = s.resumption
		last.sequence = s.sequence.Load()
	}
	return err
}

func (s *session) connect(ctx context.Context) (err error) {
	address := s.resumption.Address
	if !s.resumption.possible() {
		address, err = s.gatewayAddress(ctx)
		if err != nil {
			return err
		}
	}
	s.conn, err = s.dial(ctx, strings.TrimSuffix(address, "/")+gatewayQuery)
	if err != nil {
		return socketFailure(err)
	}
	s.conn.SetReadLimit(maxFrame)
	s.readyBy = time.Now().Add(s.timing.open)
	return nil
}

func (s *session) listen(ctx context.Context) error {
	for {
		f, err := s.read()
		if websocket.IsCloseError(err, invalidSequence, sessionTimedOut) {
			s.resumption = resumption{}
		}
		if err != nil {
			return socketFailure(err)
		}
		if err := s.handle(ctx, f); err != nil {
			return err
		}
	}
}

// dial opens a socket. The dialer alone would sit out a stalled handshake after ctx has ended.
func (b *Bot) dial(ctx context.Context, address string) (*websocket.Conn, error) {
	stopWatching := func() bool { return false }
	defer func() { stopWatching() }()
	dialer := websocket.Dialer{
		Proxy:            http.ProxyFromEnvironment,
		HandshakeTimeout: b.timing.open,
		NetDialContext: func(dialing context.Context, network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(dialing, network, address)
			if err == nil {
				stopWatching = context.AfterFunc(ctx, func() { conn.Close() })
			}
			return conn, err
		},
	}
	conn, _, err := dialer.DialContext(ctx, address, http.Header{"User-Agent": {userAgent}}) //nolint:bodyclose // the dialer has read it
	return conn, err
}

func (s *session) read() (f frame, err error) {
	deadline := s.readyBy
	if deadline.IsZero() {
		deadline = time.Now().Add(s.timing.silence)
	}
	if err := s.conn.SetReadDeadline(deadline); err != nil {
		return f, err
	}
	err = s.conn.ReadJSON(&f)
	return f, err
}

func (s *session) handle(ctx context.Context, f frame) error {
	switch f.Op {
	case opHello:
		return s.greet(ctx, f.Data)
	case opHeartbeat:
		s.write(opHeartbeat, s.sequence.Load())
	case opReconnect:
		return errors.New("the gateway asked for a new connection")
	case opInvalidSession:
		if resumable := string(f.Data) == "true"; !resumable {
			s.resumption = resumption{}
		}
		return errors.New("the gateway invalidated the session")
	case opDispatch:
		s.dispatch(f)
	}
	return nil
}

// greet resumes or identifies, and starts the heartbeats that the hello asks for.
func (s *session) greet(ctx context.Context, data []byte) error {
	var hello struct {
		Interval float64 `json:"heartbeat_interval"` // milliseconds
	}
	if s.greeted || json.Unmarshal(data, &hello) != nil || hello.Interval < 1 {
		return errors.New("the gateway's hello is repeated or cannot be read")
	}
	s.greeted = true
	if s.resumption.possible() {
		s.write(opResume, resume{Token: s.api.token, SessionID: s.resumption.SessionID, Sequence: s.sequence.Load()})
	} else {
		s.write(opIdentify, identity{Token: s.api.token, Properties: map[string]string{"os": runtime.GOOS, "browser": "benchwatch", "device": "benchwatch"}})
	}
	go s.guarded("the Discord heartbeat", func() {
		for clock.Sleep(ctx, time.Duration(hello.Interval)*time.Millisecond) {
			s.write(opHeartbeat, s.sequence.Load())
		}
	})
	return nil
}

func (s *session) dispatch(f frame) {
	s.sequence.Store(f.Sequence)
	switch f.Event {
	case "READY":
		_ = json.Unmarshal(f.Data, &s.resumption) // if unreadable, the next connection starts afresh
		s.ready("gateway connected")
	case "RESUMED":
		s.ready("gateway resumed")
	case "INTERACTION_CREATE":
		s.receiveFromGateway(f.Data)
	}
}

func (s *session) ready(news string) {
	s.readyBy = time.Time{}
	s.up()
	s.log.Info(news)
}

// write leaves a failure to the reader, which then meets the close code or silence.
func (s *session) write(op int, data any) {
	s.writing.Lock()
	defer s.writing.Unlock()
	_ = s.conn.SetWriteDeadline(time.Now().Add(s.timing.open))
	_ = s.conn.WriteJSON(struct {
		Op   int `json:"op"`
		Data any `json:"d"`
	}{op, data})
}
