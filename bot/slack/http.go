package slack

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/slack-go/slack"

	"benchwatch/bot/internal/platform"
)

const (
	commandsPath     = "/slack/commands"
	interactionsPath = "/slack/interactions"
	eventsPath       = "/slack/events"
	// A click carries the whole message that was clicked, form-encoded.
	maxRequest = 512 << 10
)

// Routes adds the signed HTTP endpoints, if there is a signing secret.
func (b *Bot) Routes(mux *http.ServeMux) {
	if b.usesHTTP() {
		mux.Handle("POST "+commandsPath, b.signed(b.serveCommand))
		mux.Handle("POST "+interactionsPath, b.signed(b.serveClick))
		mux.Handle("POST "+eventsPath, b.signed(b.serveEvent))
	}
}

// signed lets through only what Slack sent in the last five minutes.
// https://docs.slack.dev/authentication/verifying-requests-from-slack
func (b *Bot) signed(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, ok := platform.ReadBody(w, r, maxRequest)
		if !ok || isCertificateCheck(body) { // which may come unsigned, and asks for nothing
			return
		}
		if b.verify(r.Header, body) != nil {
			b.unsigned.Do(func() {
				b.log.Warn("refused a request that Slack did not sign; if /bench fails, check SLACK_SIGNING_SECRET and this machine's clock")
			})
			http.Error(w, "the signature is missing, wrong or too old", http.StatusUnauthorized)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		next(w, r)
	}
}

func isCertificateCheck(body []byte) bool {
	form, _ := url.ParseQuery(string(body))
	return form.Get("ssl_check") == "1"
}

func (b *Bot) verify(header http.Header, body []byte) error {
	verifier, err := slack.NewSecretsVerifier(header, string(b.cfg.SigningSecret))
	if err != nil {
		return err
	}
	if _, err := verifier.Write(body); err != nil {
		return err
	}
	return verifier.Ensure()
}

// replayKey identifies a verified request. slack-go takes hex in either case, with or without "v0=".
func replayKey(r *http.Request) string {
	return strings.ToLower(strings.TrimPrefix(r.Header.Get("X-Slack-Signature"), "v0="))
}

func (b *Bot) serveCommand(w http.ResponseWriter, r *http.Request) {
	command, err := slack.SlashCommandParse(r)
	if err != nil || command.ResponseURL == "" {
		http.Error(w, "not a slash command", http.StatusBadRequest)
		return
	}
	if note := b.takeCommand(replayKey(r), command); note != nil {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(encode(note)) // if Slack has hung up, there is nobody to tell
	}
}

func (b *Bot) serveClick(w http.ResponseWriter, r *http.Request) {
	var callback slack.InteractionCallback
	if err := json.Unmarshal([]byte(r.PostFormValue("payload")), &callback); err != nil {
		http.Error(w, "not an interaction", http.StatusBadRequest)
		return
	}
	// The acknowledgement of a click cannot carry text, but Slack marks the button when it fails.
	if !b.takeClick(replayKey(r), callback) {
		http.Error(w, "cannot answer now", http.StatusServiceUnavailable)
	}
}

func (b *Bot) serveEvent(w http.ResponseWriter, r *http.Request) {
	var c callback
	switch err := json.NewDecoder(r.Body).Decode(&c); {
	case err != nil:
		http.Error(w, "not an event", http.StatusBadRequest)
	case c.Challenge != "":
		w.Header().Set("Content-Type", "text/plain")
		_, _ = io.WriteString(w, c.Challenge) // if Slack has hung up, there is nobody to tell
	case !b.takeEvent(c):
		http.Error(w, "cannot answer now", http.StatusServiceUnavailable)
	}
}
