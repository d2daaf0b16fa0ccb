// Package discordfake is a strict stand-in for Discord, on loopback: the REST API, incoming webhooks,
// the gateway, signed interactions, and users who type and click. It follows Discord's documentation
// and shares no code with the bot, so that it can judge it.
//
// Every channel exists as a text channel of one server, where the bot has what its invite link asks
// for, until a test says otherwise.
package discordfake

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"

	"benchwatch/internal/testkit/standin"
)

// The application's credentials and ids. Every secret, in addresses too, contains SecretMark.
const (
	SecretMark = "s3cr3t"
	BotToken   = "stand-in." + SecretMark
	AppID      = "100000000000000001"
	Guild      = "200000000000000000"
	// QuietRole is the one role that only those with MentionAnyone can notify.
	QuietRole = "300000000000000000"
	botID     = "100000000000000002"
	botRole   = "100000000000000003"
	apiPrefix = "/api/v10"
)

var signingKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// PublicKey is the value for DISCORD_PUBLIC_KEY.
var PublicKey = hex.EncodeToString(signingKey.Public().(ed25519.PublicKey))

// Options tunes the stand-in. The zero value is Discord as documented.
type Options struct {
	// Interval is the second of the rate limits: in it a bot may make 50 requests, and in five of
	// them post five messages to a channel. Negative turns rate limits off.
	Interval time.Duration
	// Hook chooses the fault for each request that Script has none for. It is called concurrently,
	// once the request has been read and before it takes effect.
	Hook        func(Call) Fault
	NonceLife   time.Duration // two minutes by default; negative forgets at once, leaving only read-back
	Heartbeat   time.Duration // asked of gateway clients; 41.25 s by default
	Identifies  int           // used today already, of 1,000
	Endpoint    string        // the application's Interactions Endpoint URL
	Servers     int           // further servers that the bot is in, every tenth a Community server
	Uninvited   bool          // the bot is in no server
	UserInstall bool          // users may install the application to their accounts
	Skew        time.Duration // added to the timestamps of messages
}

// Server is a running stand-in.
type Server struct {
	standin.Referee[Fault] // by Call.Method

	// APIURL is the value for DISCORD_API_URL.
	APIURL string

	opts   Options
	mux    *http.ServeMux
	closed chan struct{}

	mu           sync.Mutex
	lastID       int64
	channels     map[string]*channel
	nonces       map[string]*Post
	commands     []command
	interactions map[string]*interaction // by token
	windows      map[string]*window
	bodies       map[string][][]byte // by Call.Method
	sockets      []*socket
	handshakes   []Handshake
	identifies   int
	session      *session // the newest
}

// New starts a stand-in that stops with the test.
func New(t testing.TB, o Options) *Server {
	o.Interval = cmp.Or(o.Interval, time.Second)
	o.NonceLife = cmp.Or(o.NonceLife, 2*time.Minute)
	o.Heartbeat = cmp.Or(o.Heartbeat, 41250*time.Millisecond)
	s := &Server{
		opts: o, mux: http.NewServeMux(), closed: make(chan struct{}),
		channels: map[string]*channel{}, nonces: map[string]*Post{}, interactions: map[string]*interaction{},
		windows: map[string]*window{}, bodies: map[string][][]byte{},
	}
	s.Hook = o.Hook
	s.routes()
	server := httptest.NewUnstartedServer(s)
	s.APIURL = "http://" + server.Listener.Addr().String()
	server.Start()
	t.Cleanup(func() {
		close(s.closed)
		server.Close()
	})
	return s
}

// ServeHTTP serves a request without the network, as a test on a fake clock must.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// WebhookURL is the address of an incoming webhook that posts to the channel, as Discord gives it: with no
// version. Only version 10 is served.
func (s *Server) WebhookURL(channel string) string {
	return s.APIURL + "/api/webhooks/" + channel + "/" + SecretMark
}

// newID makes a snowflake: https://discord.com/developers/docs/reference#snowflakes
func (s *Server) newID() string {
	const epoch = 1420070400000
	s.lastID = max(s.lastID+1, (time.Now().Add(s.opts.Skew).UnixMilli()-epoch)<<22)
	return strconv.FormatInt(s.lastID, 10)
}

func number(id string) int64 {
	n, _ := strconv.ParseInt(id, 10, 64)
	return n
}
