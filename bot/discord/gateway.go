package discord

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"
	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"benchwatch/digest/notify"
	"benchwatch/internal/clock"
)

const (
	// Discord resets the token of a bot that identifies 1,000 times in a day
	// (https://discord.com/developers/docs/events/gateway#identifying). These allow 750.
	identifyEvery = 2 * time.Minute
	identifyBurst = 30
	// identifyReserve is left untouched of the count that Discord keeps across our restarts.
	identifyReserve = 20
	stableAfter     = time.Minute
	goodbye         = 50 * time.Millisecond
	// longestHeartbeat is in bytes, with room for the framing of WebSocket and TLS.
	longestHeartbeat = 200
)

var errInvalidated = errors.New("the gateway invalidated the session")

// fatalCloses are the close codes after which Discord forbids reconnecting.
var fatalCloses = map[int]string{
	4004: "Discord rejects the bot token: " + tokenFix,
	4010: "Discord rejects the shard: " + useHTTP,
	4011: "the bot is in too many servers for one gateway connection: " + useHTTP,
	4012: "Discord no longer speaks this gateway version: " + useHTTP,
	4013: "Discord rejects the gateway intents: " + useHTTP,
	4014: "Discord disallows the gateway intents: " + useHTTP,
}

const useHTTP = "set DISCORD_PUBLIC_KEY to take commands by HTTP"

func (b *Bot) newBackOff() *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{InitialInterval: b.timing.retry, RandomizationFactor: 0.25, Multiplier: 2, MaxInterval: 2 * time.Minute}
}

// superviseGateway connects again and again, until ctx ends or Discord says that it is no use.
func (b *Bot) superviseGateway(ctx context.Context) {
	identifies := rate.NewLimiter(rate.Every(identifyEvery), identifyBurst)
	pause := b.newBackOff()
	for identifies.Wait(ctx) == nil {
		began := time.Now()
		err := b.mayIdentify(ctx)
		if err == nil {
			err = b.listen(ctx)
		}
		if ctx.Err() != nil {
			return
		}
		failure := notify.Classify(err)
		b.down(failure.Reason)
		if failure.Outcome == notify.Unauthorised {
			b.log.Error("gateway given up", "error", err)
			return
		}
		wait := max(pause.NextBackOff(), failure.After)
		if time.Since(began) > stableAfter { // Discord ends good sessions too, and commands are lost meanwhile
			pause.Reset()
			wait = failure.After
		}
		b.log.Warn("gateway down", "error", err, "retry_in", wait.Round(time.Millisecond))
		clock.Sleep(ctx, wait)
	}
}

// mayIdentify objects to a bad token and to a used-up allowance. Other trouble is no reason not to try.
func (b *Bot) mayIdentify(ctx context.Context) error {
	var gateway discordgo.GatewayBotResponse
	if err := b.api.get(ctx, "/gateway/bot", &gateway); is(err, notify.Unauthorised) || hasStatus(err, http.StatusTooManyRequests) {
		return err
	}
	if limit := gateway.SessionStartLimit; limit.Total > 0 && limit.Remaining <= identifyReserve {
		return &notify.Failure{
			Outcome: notify.Later,
			Reason:  "today's gateway connections are nearly used up: look for another program that uses this token, or one that keeps restarting",
			After:   time.Duration(limit.ResetAfter) * time.Millisecond,
		}
	}
	return nil
}

// listen runs one session and returns why it ended. A session is never reused: discordgo's Open
// can block for ever holding its lock, and all that can then be done is to close the socket.
func (b *Bot) listen(ctx context.Context) error {
	socket, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	attempt, end := context.WithCancelCause(ctx)
	defer end(nil)

	var greeted, ready atomic.Bool
	s := b.gatewaySession(socket, func(size int) error {
		// discordgo answers op 9 by identifying again at once, without limit and without an event.
		// After the handshake nothing else that it writes is this long.
		if size > longestHeartbeat && greeted.Load() {
			end(errInvalidated)
			return errInvalidated
		}
		return nil
	})
	s.AddHandler(func(*discordgo.Session, *discordgo.Connect) { greeted.Store(true) })
	s.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) {
		end(errors.New("the gateway connection closed or went silent"))
	})
	s.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		switch e.Type {
		case "READY":
			ready.Store(true)
		case "INTERACTION_CREATE":
			b.receiveFromGateway(e.RawData)
		}
	})

	opened := make(chan error, 1)
	go func() { opened <- s.Open() }()
	select {
	case <-attempt.Done():
		return context.Cause(attempt)
	case <-time.After(b.timing.open):
		return errors.New("the gateway did not become ready in time")
	case err := <-opened:
		if err != nil {
			return openFailure(err)
		}
	}
	if !ready.Load() {
		return errInvalidated
	}
	b.up()
	b.log.Info("gateway connected")
	<-attempt.Done()
	// A goodbye shows the bot as offline at once. Close writes it and then sleeps for a second.
	go s.Close()
	time.Sleep(goodbye)
	return context.Cause(attempt)
}

func openFailure(err error) error {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		if reason, fatal := fatalCloses[closed.Code]; fatal {
			return &notify.Failure{Outcome: notify.Unauthorised, Reason: fmt.Sprintf("%s (close code %d)", reason, closed.Code)}
		}
	}
	return fmt.Errorf("open the gateway: %s", label(notify.TransportFailure(err).Reason, 200))
}

// gatewaySession is a session whose connections last no longer than ctx and write only what mayWrite allows.
func (b *Bot) gatewaySession(ctx context.Context, mayWrite func(size int) error) *discordgo.Session {
	// Its one REST call asks for the gateway's address, at an endpoint fixed in a global.
	s := b.api.session(func(req *http.Request) (resp *http.Response, err error) {
		req = req.Clone(ctx)
		if req.URL, err = url.Parse(b.api.root + "/gateway"); err != nil {
			return nil, err
		}
		req.Host = req.URL.Host
		return b.api.transport.RoundTrip(req)
	})
	s.Identify.Intents, s.StateEnabled = 0, false // interactions need no intent
	s.SyncEvents = true
	s.Dialer = &websocket.Dialer{
		Proxy: http.ProxyFromEnvironment,
		NetDial: func(network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			context.AfterFunc(ctx, func() { conn.Close() })
			return watchedConn{conn, b.timing.silence, mayWrite}, nil
		},
	}
	return s
}

// watchedConn fails a read that waits too long. discordgo alone takes five heartbeats to notice.
type watchedConn struct {
	net.Conn
	silence  time.Duration
	mayWrite func(size int) error
}

func (c watchedConn) Write(p []byte) (int, error) {
	if err := c.mayWrite(len(p)); err != nil {
		return 0, err
	}
	return c.Conn.Write(p)
}

func (c watchedConn) Read(p []byte) (int, error) {
	if err := c.SetReadDeadline(time.Now().Add(c.silence)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}
