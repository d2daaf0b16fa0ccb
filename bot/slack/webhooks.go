package slack

import (
	"context"
	"fmt"

	"benchwatch/digest/notify"
	"benchwatch/internal/config"
)

// Webhooks is a notify.Sender for incoming webhooks. An Envelope's Channel is a webhook's name.
type Webhooks struct {
	urls   map[string]config.Secret
	client *client
}

// NewWebhooks makes a sender for the webhook addresses, by name.
func NewWebhooks(urls map[string]config.Secret) *Webhooks {
	return &Webhooks{urls: urls, client: newClient()}
}

// Send posts the message once.
func (w *Webhooks) Send(ctx context.Context, e notify.Envelope) error {
	address, ok := w.urls[e.Channel]
	if !ok {
		return &notify.Failure{Outcome: notify.Gone, Reason: fmt.Sprintf("the config has no Slack webhook named %q: add it again", e.Channel)}
	}
	if err := w.client.pacer.Wait(ctx, e.Channel, postInterval); err != nil {
		return err
	}
	return w.client.postHook(ctx, string(address), renderNews(e, ""))
}

// Find answers false, since a webhook cannot be read back.
func (w *Webhooks) Find(context.Context, notify.Envelope) (bool, error) { return false, nil }
