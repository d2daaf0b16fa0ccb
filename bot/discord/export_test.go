package discord

import (
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"benchwatch/digest/notify"
	"benchwatch/internal/testkit/standin"
)

// Faster divides the pause between requests, to match a stand-in whose second is shorter.
func (b *Bot) Faster(times int) {
	b.api.pacer = notify.NewPacer(rate.Limit(requestsPerSecond * times))
	b.timing.retry = 5 * time.Millisecond
}

// DeferAfter sets how long an answer may take before the first response goes without it.
func (b *Bot) DeferAfter(d time.Duration) { b.timing.quick = d }

// GiveUpAfter sets how long an answer may take in all.
func (b *Bot) GiveUpAfter(d time.Duration) { b.timing.answer = d }

// Impatient shortens the waits for a gateway that is not ready, or silent.
func (b *Bot) Impatient(d time.Duration) { b.timing.open, b.timing.silence = d, d }

// Carry sends the bot's requests through a transport.
func (b *Bot) Carry(transport func(*http.Request) (*http.Response, error)) {
	b.api.http.Transport = standin.Transport(transport)
}
