package slack

import (
	"context"
	"fmt"
	"regexp"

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
	if workflowAddress.MatchString(string(address)) {
		return &notify.Failure{Outcome: notify.Gone, Reason: "the address starts a Slack workflow, which takes anything and shows only its own variables: " + fixWebhook}
	}
	return sendNews(frame{ping: groupPing(e.Ping)}, e, func(p payload) error {
		if err := w.client.pacer.Wait(ctx, e.Channel, postInterval); err != nil {
			return err
		}
		return w.client.postHook(ctx, string(address), p)
	})
}

// workflowAddress matches those that Workflow Builder gives, now and formerly.
var workflowAddress = regexp.MustCompile(`^[^/]*//[^/]*/(triggers|workflows)/`)

// Find answers false, since a webhook cannot be read back.
func (w *Webhooks) Find(context.Context, notify.Envelope) (bool, error) { return false, nil }
