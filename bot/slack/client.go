package slack

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/slack-go/slack"
	"golang.org/x/time/rate"

	"benchwatch/digest/notify"
)

// One message a second per channel or webhook: https://docs.slack.dev/apis/web-api/rate-limits
const postInterval = time.Second

type doer interface {
	Do(*http.Request) (*http.Response, error)
}

// client makes every request to Slack, slack-go's included.
type client struct {
	http  *notify.Client
	pacer *notify.Pacer // by channel, and by path, which is one Web API method or one webhook
}

func newClient() *client { return &client{http: notify.NewClient(), pacer: notify.NewPacer(rate.Inf)} }

// send makes the request once, unless a 429 still holds its path back.
func (c *client) send(req *http.Request) (*notify.Response, error) {
	if err := c.pacer.Wait(req.Context(), req.URL.Path, 0); err != nil {
		return nil, err
	}
	resp, err := c.http.Do(req)
	if err != nil || resp.Status != http.StatusTooManyRequests {
		return resp, err
	}
	wait := max(resp.RetryAfter(), time.Second)
	c.pacer.Hold(req.URL.Path, wait)
	return nil, notify.RateLimited(wait)
}

// Do is send for slack-go.
func (c *client) Do(req *http.Request) (*http.Response, error) {
	resp, err := c.send(req)
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: resp.Status, Header: resp.Header, Body: io.NopCloser(bytes.NewReader(resp.Body)), Request: req}, nil
}

// postHook posts to an incoming webhook or a response URL. slack-go's own function ignores the
// body of the reply, which is where Slack says what went wrong.
func (c *client) postHook(ctx context.Context, address string, body any) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(encode(body)))
	if err != nil || req.URL.Host == "" {
		return &notify.Failure{Outcome: notify.Gone, Reason: "the webhook's address is not a URL: " + fixWebhook}
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := c.send(req)
	if err != nil {
		return err
	}
	code, ok := readHookReply(resp.Body)
	// A receiver that takes Slack's form has its own word for success, such as "Accepted".
	isOwnWord := !json.Valid(resp.Body) && !resp.IsPage() && namedFailure(code) == nil
	accepted := ok || isOwnWord
	if accepted && resp.OK() {
		return nil
	}
	return hookFailure(resp.Status, code)
}

// readHookReply reads "ok" or an error's name, which a response URL may wrap in JSON.
func readHookReply(body []byte) (code string, ok bool) {
	var reply struct {
		OK    *bool  `json:"ok"`
		Error string `json:"error"`
	}
	if json.Unmarshal(body, &reply) == nil {
		if reply.OK == nil { // not Slack's form, so not Slack's name for an error
			return "", reply.Error == ""
		}
		return reply.Error, *reply.OK && reply.Error == ""
	}
	code = strings.TrimSpace(string(body))
	if code == "" || strings.EqualFold(code, "ok") {
		return "", true
	}
	return code, false
}

// call makes a Web API request whose result slack-go should not decode. Its error is not yet explained.
func (b *Bot) call(ctx context.Context, method string, args url.Values, result interface{ Err() error }) error {
	if b.cfg.BotToken == "" {
		return errNoToken
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, b.apiURL.String()+method, strings.NewReader(args.Encode()))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	req.Header.Set("Authorization", "Bearer "+string(b.cfg.BotToken))
	resp, err := b.client.send(req)
	if err != nil {
		return err
	}
	if resp.Status != http.StatusOK {
		return slack.StatusCodeError{Code: resp.Status}
	}
	if err := json.Unmarshal(resp.Body, result); err != nil {
		return err
	}
	return result.Err()
}
