package webhook

import (
	"context"
	"net/http"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// Signed is a notify.Sender of JSON, signed as https://www.standardwebhooks.com specifies.
type Signed struct{ poster }

// NewSigned makes a sender for the webhooks.
func NewSigned(hooks []config.Webhook) notify.Sender { return Signed{newPoster(hooks)} }

type payload struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      news      `json:"data"`
}

type news struct {
	Title     string              `json:"title"`
	Text      string              `json:"text"`
	URL       string              `json:"url,omitempty"`
	Events    []bench.PublicEvent `json:"events"`
	Shortened bool                `json:"shortened,omitempty"` // to the text alone, after the receiver has refused the size
}

func newPayload(e notify.Envelope) payload {
	m := e.Message
	data := news{Title: plaintext.Clean(m.Title), Text: m.Plain(textWidth, !e.Plain), URL: message.SafeURL(m.More.URL), Events: []bench.PublicEvent{}}
	data.Shortened = e.Plain
	if !e.Plain {
		for _, event := range e.Events {
			data.Events = append(data.Events, event.Public())
		}
	}
	return payload{Type: "digest.published", Timestamp: e.FirstTry.UTC(), Data: data}
}

// Send posts the message once. A receiver drops a repeat by its id, which is the same on every try.
func (s Signed) Send(ctx context.Context, e notify.Envelope) error {
	signer, err := standardwebhooks.NewWebhook(string(s.hooks[e.Channel].Secret))
	if err != nil {
		return &notify.Failure{Outcome: notify.Later, Reason: "the webhook's secret is not whsec_ and base64: copy it again"}
	}
	body, now := encode(newPayload(e)), time.Now()
	signature, err := signer.Sign(e.ID, now, body)
	if err != nil {
		return err
	}
	header := http.Header{}
	header.Set(standardwebhooks.HeaderWebhookID, e.ID)
	header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	resp, err := s.post(ctx, e.Channel, body, header)
	switch {
	case err != nil:
		return err
	case resp.OK():
		return nil
	case resp.Status == http.StatusGone:
		return &notify.Failure{Outcome: notify.Gone, Reason: "the receiver wants no more (HTTP 410): give the webhook a new address, or remove it"}
	case resp.Status == http.StatusBadRequest: // as many receivers answer a wrong signature, so the news must wait
		return &notify.Failure{Outcome: notify.Later, Reason: "the answer was HTTP 400: check the secret, both clocks and the receiver's log"}
	}
	return statusFailure(resp)
}
