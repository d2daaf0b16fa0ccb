package slack

import (
	"net/http"
	"time"
)

// Pure parts, for tables of cases.
var (
	Typed  = typed
	Trusts = (*Bot).trusts
)

const MaxAnswersPerUser = maxAnswersPerUser

// Hurry shortens every wait, for tests in real time.
func (b *Bot) Hurry() {
	const short = 10 * time.Millisecond
	b.timing = timing{redial: short, silence: b.timing.silence, refused: short, chart: []time.Duration{short, short, short, short}}
}

// Idle reports whether every answer has finished.
func (b *Bot) Idle() bool {
	b.workers.mu.Lock()
	defer b.workers.mu.Unlock()
	return len(b.workers.byUser) == 0
}

func (b *Bot) SetSilence(d time.Duration)       { b.timing.silence = d }
func (b *Bot) SetRedial(d time.Duration)        { b.timing.redial = d }
func (b *Bot) UseTransport(t http.RoundTripper) { b.client.http.Transport = t }

func (w *Webhooks) UseTransport(t http.RoundTripper) { w.client.http.Transport = t }
