package discord

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"benchwatch/digest/notify"
	"benchwatch/internal/address"
	"benchwatch/internal/config"
)

const maxThreadName = 100

// webhookRoute finds the version in an address. Discord's own "Copy Webhook URL" gives none, which
// means an old one, whose waits may be in milliseconds.
var webhookRoute = regexp.MustCompile(`/api(/v\d+)?/webhooks/`)

// Webhooks delivers to incoming webhooks, at least once.
type Webhooks struct {
	urls map[string]config.Secret
	api  *client
}

// NewWebhooks makes a sender whose channels are the keys of urls.
func NewWebhooks(urls map[string]config.Secret) *Webhooks {
	return &Webhooks{urls: urls, api: newClient("", "")}
}

// Send posts the message once, without the buttons that run commands. In a forum it opens a new post.
func (w *Webhooks) Send(ctx context.Context, e notify.Envelope) error {
	address, err := w.address(e.Channel)
	if err != nil {
		return err
	}
	p := post{Message: e.Message, plain: e.Plain, ping: e.Ping}.render()
	query := address.Query()
	query.Set("wait", "true") // or a message that Discord loses gives no error
	if len(p.Components) > 0 {
		query.Set("with_components", "true")
	}
	address.RawQuery = query.Encode()
	execute := call{method: http.MethodPost, path: address.String(), bucket: address.Host + address.Path, body: p, chart: p.chart, into: new(posted)}
	err = w.api.do(ctx, execute)
	if hasCode(err, forumNeedsThread) { // nothing else tells a webhook that its channel is a forum
		p.ThreadName = cmp.Or(label(e.Message.Title, maxThreadName), "LLM news")
		return w.api.do(ctx, execute)
	}
	return err
}

// Find answers false: a webhook cannot be read back.
func (*Webhooks) Find(context.Context, notify.Envelope) (bool, error) { return false, nil }

// Check asks Discord whether each named webhook exists. It posts nothing.
func (w *Webhooks) Check(ctx context.Context, names []string) []notify.Check {
	var checks []notify.Check
	for _, name := range names {
		c := notify.Check{Name: "Discord webhook " + name, OK: true, Detail: "exists"}
		address, err := w.address(name)
		if err == nil {
			err = w.api.get(ctx, address.String(), new(struct{}))
		}
		if err != nil {
			c = notify.FailedCheck(c.Name, err)
		}
		checks = append(checks, c)
	}
	return checks
}

func (w *Webhooks) address(name string) (*url.URL, error) {
	if u, ok := address.Parse(strings.TrimSpace(string(w.urls[name]))); ok {
		u.Path = webhookRoute.ReplaceAllString(strings.TrimRight(u.Path, "/"), apiPath+"/webhooks/")
		return u, nil
	}
	return nil, &notify.Failure{Outcome: notify.Gone, Reason: fmt.Sprintf("webhook %q has no http or https address: %s", name, webhookFix)}
}
