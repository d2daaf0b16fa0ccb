package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"benchwatch/bot/internal/platform"
)

const (
	interactionsPath = "/discord/interactions"
	maxRequest       = 1 << 20
	// Discord documents no window against replays; this is the one that Slack uses.
	maxAge = 5 * time.Minute
	// maxExchanges bounds the interactions in hand, of which maxWorkers are being answered.
	maxExchanges = 1024
	maxWorkers   = 64
)

var (
	errBusy     = errors.New("too busy, or shutting down")
	errRepeated = errors.New("interaction already received")
)

// Routes serves signed interactions, if a public key is set.
func (b *Bot) Routes(mux *http.ServeMux) {
	if b.key != nil && b.answers != nil {
		mux.HandleFunc("POST "+interactionsPath, b.receiveFromHTTP)
	}
}

// start handles an interaction in the background. The channel closes when that is over.
func (b *Bot) start(i *interaction, respond responder) (<-chan struct{}, error) {
	if !b.exchanges.TryAcquire(1) {
		return nil, errBusy
	}
	if _, isNew := b.seen.SetIfAbsent(i.ID, struct{}{}); !isNew {
		b.exchanges.Release(1)
		return nil, errRepeated
	}
	if i.Channel.ID != "" {
		b.directory.learn(i.Channel.ID, i.Channel.Type)
	}
	done := make(chan struct{})
	go func() {
		defer b.exchanges.Release(1)
		defer close(done)
		x := exchange{b, i, respond}
		if err := b.guard("a reply in Discord", func() error { return x.run(context.Background()) }); err != nil {
			b.log.Warn("cannot reply", "channel", i.ChannelID, "error", err)
		}
	}()
	return done, nil
}

func (b *Bot) receiveFromGateway(data []byte) {
	i := new(interaction)
	err := json.Unmarshal(data, i)
	if err == nil {
		_, err = b.start(i, func(ctx context.Context, r response) error {
			// Discord takes only one first response, so trying again repeats nothing.
			err := b.replies.retry(ctx, call{method: http.MethodPost, path: i.callbackPath(), body: r}, isTemporary)
			if hasCode(err, alreadyAnswered) {
				return nil
			}
			return err
		})
	}
	if err != nil {
		b.log.Warn("interaction dropped", "error", err)
	}
}

func (b *Bot) receiveFromHTTP(w http.ResponseWriter, r *http.Request) {
	body, ok := platform.ReadBody(w, r, maxRequest)
	if !ok {
		return
	}
	i := new(interaction)
	switch {
	case !b.verify(r, body):
		http.Error(w, "invalid request signature", http.StatusUnauthorized)
	case json.Unmarshal(body, i) != nil || i.Type < discordgo.InteractionPing || i.Type > discordgo.InteractionApplicationCommandAutocomplete:
		http.Error(w, "not an interaction that this application handles", http.StatusBadRequest)
	case i.Type == discordgo.InteractionPing:
		writeResponse(w, response{Type: discordgo.InteractionResponsePong})
	default:
		b.answerOverHTTP(w, i)
	}
}

func (b *Bot) verify(r *http.Request, body []byte) bool {
	signed, err := strconv.ParseInt(r.Header.Get("X-Signature-Timestamp"), 10, 64)
	if err != nil || time.Since(time.Unix(signed, 0)).Abs() > maxAge {
		return false
	}
	return discordgo.VerifyInteraction(&http.Request{Header: r.Header, Body: io.NopCloser(bytes.NewReader(body))}, b.key)
}

// answerOverHTTP writes the exchange's first response. The exchange goes on once that has left.
func (b *Bot) answerOverHTTP(w http.ResponseWriter, i *interaction) {
	first, written := make(chan response), make(chan struct{})
	defer close(written)
	done, err := b.start(i, func(_ context.Context, r response) error {
		first <- r
		<-written
		return nil
	})
	switch {
	case errors.Is(err, errRepeated):
		http.Error(w, err.Error(), http.StatusConflict)
	case err != nil:
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	default:
		select {
		case r := <-first:
			writeResponse(w, r)
		case <-done:
			http.Error(w, "no answer", http.StatusInternalServerError)
		}
	}
}

// writeResponse sends a whole response at once. If that fails, Discord tells the user.
func writeResponse(w http.ResponseWriter, r response) {
	body, _ := json.Marshal(r) // of our own types, which all encode
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
	_ = http.NewResponseController(w).Flush()
}
