package slack

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"
	"golang.org/x/time/rate"

	"benchwatch/digest/notify"
	"benchwatch/internal/clock"
)

const (
	ackDeadline = 3 * time.Second
	redialBurst = 3
)

// throttled paces apps.connections.open. Told to disconnect, slack-go redials with no delay at all.
type throttled struct {
	doer
	limit *rate.Limiter
}

func (t throttled) Do(req *http.Request) (*http.Response, error) {
	if !clock.Sleep(req.Context(), t.limit.Reserve().Delay()) {
		return nil, req.Context().Err()
	}
	return t.doer.Do(req)
}

// keepSocket runs Socket Mode until ctx ends. slack-go redials by itself, also when Slack's pings
// stop, and gives up only when the token or the address is refused.
func (b *Bot) keepSocket(ctx context.Context) {
	api := b.newAPI(throttled{b.client, rate.NewLimiter(rate.Every(b.timing.redial), redialBurst)})
	for {
		err := b.runSocket(ctx, socketmode.New(api,
			socketmode.OptionPingInterval(b.timing.silence), socketmode.OptionReadLimit(maxRequest)))
		if ctx.Err() == nil {
			b.socketDown(appTokenFailure(err).Reason)
		}
		if !clock.Sleep(ctx, b.timing.refused) {
			b.socket.Store(&notify.Health{Detail: "Socket Mode: stopped", Connects: b.socket.Load().Connects})
			return
		}
	}
}

func (b *Bot) runSocket(ctx context.Context, socket *socketmode.Client) error {
	ctx, cancel := context.WithCancel(ctx) // which ends slack-go's goroutines after a panic too
	defer cancel()
	ended := make(chan error, 1)
	go func() { ended <- b.guard("the Slack socket", func() error { return socket.RunContext(ctx) }) }()
	for {
		select {
		case err := <-ended:
			return err
		case event := <-socket.Events:
			_ = b.guard("a Slack event", func() error { // a panic is logged, and costs this one event
				b.onEvent(ctx, socket, event)
				return nil
			})
		}
	}
}

func (b *Bot) onEvent(ctx context.Context, socket *socketmode.Client, event socketmode.Event) {
	var note *payload
	switch data := event.Data.(type) {
	case *slack.ConnectingEvent:
		if health := *b.socket.Load(); health.Connected { // routine: Slack renews a socket every few hours
			b.socket.Store(&notify.Health{Detail: "Socket Mode: reconnecting", Connects: health.Connects})
		}
	case *slack.ConnectionErrorEvent:
		if ctx.Err() == nil {
			b.socketDown(appTokenFailure(data.ErrorObj).Reason)
		}
	case *socketmode.ErrorBadMessage: // slack-go gives up on an event for one block that it does not know
		var envelope socketmode.Request
		if json.Unmarshal(data.Message, &envelope) == nil && envelope.Type == socketmode.RequestTypeEventsAPI {
			event.Request = &envelope
		} else {
			b.log.Warn("ignored a Socket Mode message that cannot be read") // its text may hold a response URL
		}
	case slack.SlashCommand:
		note = b.takeCommand(event.Request.EnvelopeID, data)
	case slack.InteractionCallback:
		if !b.takeClick(event.Request.EnvelopeID, data) {
			return // without an acknowledgement, Slack marks the button
		}
	}
	if event.Request != nil && event.Request.Type == socketmode.RequestTypeEventsAPI {
		var c callback
		if json.Unmarshal(event.Request.Payload, &c) == nil && !b.takeEvent(c) {
			return // without an acknowledgement, Slack sends it again
		}
	}
	switch {
	case event.Type == socketmode.EventTypeHello:
		b.socket.Store(&notify.Health{Connected: true, Detail: "Socket Mode", Connects: b.socket.Load().Connects + 1})
		b.log.Info("connected to Slack", "transport", "Socket Mode")
	case event.Request != nil && event.Request.EnvelopeID != "":
		b.ack(ctx, socket, event.Request.EnvelopeID, note)
	}
}

// ack has a deadline because slack-go's queue does not drain while it reconnects, and it cannot
// reconnect while nobody reads its events.
func (b *Bot) ack(ctx context.Context, socket *socketmode.Client, envelope string, note *payload) {
	ctx, cancel := context.WithTimeout(ctx, ackDeadline)
	defer cancel()
	response := socketmode.Response{EnvelopeID: envelope}
	if note != nil {
		response.Payload = note
	}
	if err := socket.SendCtx(ctx, response); err != nil {
		b.log.Warn("cannot acknowledge a Slack request", "error", err)
	}
}

// socketDown records why there is no socket, and logs each new reason once.
func (b *Bot) socketDown(reason string) {
	before := b.socket.Load()
	after := notify.Health{Detail: "Socket Mode: " + reason, Connects: before.Connects}
	b.socket.Store(&after)
	if after != *before {
		b.log.Error("not connected to Slack", "reason", reason)
	}
}

// appTokenFailure explains why no socket could be opened. Here the token at fault is the app's.
func appTokenFailure(err error) *notify.Failure {
	f := apiFailure(err)
	if f.Outcome != notify.Unauthorised {
		return f
	}
	cause, _, _ := strings.Cut(f.Reason, ": ")
	return &notify.Failure{Outcome: f.Outcome, Reason: cause + ": " + fixApp}
}
