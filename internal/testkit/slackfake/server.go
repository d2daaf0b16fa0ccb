// Package slackfake is a strict stand-in for one Slack workspace, on loopback: the Web API, incoming
// webhooks, response URLs, uploads, Socket Mode, and users who type and click. It follows Slack's
// documentation and shares no code with the bot, so that it can judge it.
//
// Every channel exists with the bot in it, and every user is a full member, until a test says otherwise.
package slackfake

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"benchwatch/internal/testkit/standin"
)

// The workspace's credentials and ids. Every secret, in addresses too, contains SecretMark.
const (
	SecretMark    = "s3cr3t"
	BotToken      = "xoxb-stand-in-" + SecretMark
	AppToken      = "xapp-stand-in-" + SecretMark
	SigningSecret = "signing-" + SecretMark
	Team          = "T0STANDIN"
	BotUser       = "U0BOT"
	botID         = "B0STANDIN"
)

// Options tunes the stand-in. The zero value is Slack as documented.
type Options struct {
	// Interval is the time between messages to one channel: a second by default, with bursts of
	// three. The limits of the other methods scale with it. Negative turns rate limits off.
	Interval time.Duration
	// WorkspaceLimit caps chat.postMessage across all channels, in each window of sixty Intervals.
	// Slack publishes no figure for it, so by default there is none, and meeting it is no violation.
	WorkspaceLimit int
	// Hook chooses the fault for each request that Script has none for. It is called concurrently,
	// once the request has been read and before it takes effect.
	Hook         func(Call) Fault
	Scopes       []string      // of the bot token; nil grants all
	FileDelay    time.Duration // before an upload may be shown
	Ping         time.Duration // between pings on a socket; five seconds by default
	HistoryPage  int           // caps a page of conversations.history
	DropMetadata bool          // accept metadata but do not keep it
	BasicBlocks  bool          // refuse cards and tables, as a route that lacks them would
	Skew         time.Duration // added to the timestamps of messages
}

// Server is a running stand-in.
type Server struct {
	standin.Referee[Fault] // by Call.Method

	// APIURL is the value for SLACK_API_URL.
	APIURL string

	url    string
	routes http.Handler
	opts   Options
	closed chan struct{}

	mu         sync.Mutex
	serial     int
	channels   map[string]*channel
	users      map[string]Profile
	homes      map[string]Post // by user
	files      map[string]*file
	responses  map[string]*response
	limits     map[string]*rate.Limiter
	args       map[string]map[string]bool // the argument names seen, by method
	tickets    map[string]bool
	sockets    []*socket
	acks       map[string]chan []byte
	windowEnd  time.Time // of the WorkspaceLimit
	windowUsed int
}

// New starts a stand-in that stops with the test.
func New(t testing.TB, o Options) *Server {
	o.Interval = cmp.Or(o.Interval, time.Second)
	o.Ping = cmp.Or(o.Ping, 5*time.Second)
	if o.Scopes == nil {
		o.Scopes = []string{
			"commands", "chat:write", "channels:history", "groups:history", "files:write", "users:read",
			"app_mentions:read", "im:history", "channels:read", "groups:read", "usergroups:read",
		}
	}
	s := &Server{
		opts: o, closed: make(chan struct{}),
		channels: map[string]*channel{}, users: map[string]Profile{}, files: map[string]*file{},
		homes:     map[string]Post{},
		responses: map[string]*response{}, limits: map[string]*rate.Limiter{},
		args: map[string]map[string]bool{}, tickets: map[string]bool{}, acks: map[string]chan []byte{},
	}
	s.Hook = o.Hook
	mux := http.NewServeMux()
	mux.HandleFunc("POST /api/{method}", s.serveAPI)
	mux.HandleFunc("POST /services/{channel}/"+SecretMark, s.serveWebhook)
	mux.HandleFunc("POST /responses/{id}/"+SecretMark, s.serveResponse)
	mux.HandleFunc("POST /upload/{id}/"+SecretMark, s.serveUpload)
	mux.HandleFunc("GET /link/{ticket}/"+SecretMark, s.serveSocket)
	s.routes = mux
	server := httptest.NewUnstartedServer(mux)
	s.url = "http://" + server.Listener.Addr().String()
	s.APIURL = s.url + "/api/"
	server.Start()
	t.Cleanup(func() {
		close(s.closed)
		server.Close()
	})
	return s
}

// RoundTrip serves a request without the network, so that a client inside a testing/synctest bubble
// meets the limits in fake time. Start the stand-in outside the bubble, and use no Drop or Silent.
func (s *Server) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	s.routes.ServeHTTP(w, r.Clone(r.Context()))
	return w.Result(), nil
}

// WebhookURL is the address of an incoming webhook that posts to the channel.
func (s *Server) WebhookURL(channel string) string { return s.secretURL("services", channel) }

func (s *Server) secretURL(kind, id string) string {
	return s.url + "/" + kind + "/" + id + "/" + SecretMark
}

func (s *Server) newID(prefix string) string {
	s.serial++
	return fmt.Sprintf("%s%07d", prefix, s.serial)
}

// allow spends one request of a limit, given in the terms of the documentation.
// https://docs.slack.dev/apis/web-api/rate-limits
func (s *Server) allow(key string, perMinute, burst int) bool {
	if s.opts.Interval < 0 {
		return true
	}
	if s.limits[key] == nil {
		s.limits[key] = rate.NewLimiter(rate.Every(60*s.opts.Interval/time.Duration(perMinute)), burst)
	}
	if s.limits[key].Allow() {
		return true
	}
	s.Violate("%s: over the rate limit", key)
	return false
}

// workspaceWait spends one post of the WorkspaceLimit, or returns the whole seconds until it can.
func (s *Server) workspaceWait() int {
	if s.opts.WorkspaceLimit == 0 || s.opts.Interval < 0 {
		return 0
	}
	now, window := time.Now(), 60*s.opts.Interval
	if s.windowEnd.IsZero() {
		s.windowEnd = now
	}
	if late := now.Sub(s.windowEnd); late >= 0 { // windows follow one another, used or not
		s.windowEnd, s.windowUsed = now.Add(window-late%window), 0
	}
	s.windowUsed++
	if s.windowUsed <= s.opts.WorkspaceLimit {
		return 0
	}
	return int(math.Ceil(s.windowEnd.Sub(now).Seconds()))
}
