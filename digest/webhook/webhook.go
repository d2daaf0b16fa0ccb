// Package webhook sends news to the destinations that have no bot: Microsoft Teams, and any receiver
// of signed JSON. Neither can be read back, so a message arrives at least once.
package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"benchwatch/digest/notify"
	"benchwatch/internal/config"
)

// postInterval keeps within the four requests a second that Teams allows.
const postInterval = 300 * time.Millisecond

// textWidth is that of a table in plain text.
const textWidth = 60

// poster is what both senders share. An Envelope's Channel is a webhook's name.
type poster struct {
	hooks  map[string]config.Webhook
	client *notify.Client
	pacer  *notify.Pacer
}

func newPoster(hooks []config.Webhook) poster {
	p := poster{hooks: map[string]config.Webhook{}, client: notify.NewClient(), pacer: notify.NewPacer(rate.Inf)}
	for _, w := range hooks {
		p.hooks[w.Name] = w
	}
	return p
}

// Find answers false, since a webhook cannot be read back.
func (poster) Find(context.Context, notify.Envelope) (bool, error) { return false, nil }

func (p poster) post(ctx context.Context, name string, body []byte, header http.Header) (*notify.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, string(p.hooks[name].URL), bytes.NewReader(body))
	if err != nil { // which would quote the address
		return nil, &notify.Failure{Outcome: notify.Gone, Reason: "the webhook's address is not a URL: copy it again"}
	}
	maps.Copy(req.Header, header)
	req.Header.Set("Content-Type", "application/json")
	if err := p.pacer.Wait(ctx, name, postInterval); err != nil {
		return nil, err
	}
	return p.client.Do(req)
}

// statusFailure explains an answer that says nothing more than its status. It never quotes the body,
// which may repeat the address.
func statusFailure(resp *notify.Response) *notify.Failure {
	f := &notify.Failure{Outcome: notify.StatusOutcome(resp.Status), Reason: fmt.Sprintf("the answer was HTTP %d", resp.Status)}
	if f.Outcome != notify.Refused {
		f.After = resp.RetryAfter()
	}
	if f.Outcome == notify.Later && resp.Status != http.StatusTooManyRequests {
		f.Reason += ": check the webhook's address and any proxy"
	}
	return f
}

func encode(v any) []byte {
	data, _ := json.Marshal(v) // these types hold nothing that JSON cannot
	return data
}
