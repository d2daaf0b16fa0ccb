package slack

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"benchwatch/digest/notify"
)

const (
	requestTimeout = 20 * time.Second
	idleConns      = 64 // as many as the outbox has senders
	maxRetryAfter  = time.Hour
	maxHookReply   = 4 << 10
)

type doer interface {
	Do(*http.Request) (*http.Response, error)
}

// client makes every HTTP request, slack-go's included. Its errors are Failures without a URL.
type client struct {
	http *http.Client
	held pacer // by path, which is one Web API method or one webhook
}

func newClient() *client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = idleConns
	return &client{http: &http.Client{
		Transport: transport,
		Timeout:   requestTimeout,
		// A redirect would carry the token in the form to wherever it leads.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Do sends the request once, unless a 429 still holds its path back.
func (c *client) Do(req *http.Request) (*http.Response, error) {
	if err := c.held.turn(req.Context(), req.URL.Path, 0); err != nil {
		return nil, err
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, redacted(notify.TransportFailure(err))
	}
	if resp.StatusCode != http.StatusTooManyRequests {
		return resp, nil
	}
	resp.Body.Close()
	seconds, _ := strconv.ParseInt(resp.Header.Get("Retry-After"), 10, 32)
	wait := min(time.Duration(max(seconds, 1))*time.Second, maxRetryAfter)
	c.held.hold(req.URL.Path, wait)
	return nil, rateLimited(wait)
}

// postHook posts to an incoming webhook or a response URL. slack-go's own function ignores the
// body of the reply, which is where Slack says what went wrong.
func (c *client) postHook(ctx context.Context, address string, body any) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(encode(body)))
	if err != nil || req.URL.Host == "" {
		return &notify.Failure{Outcome: notify.Gone, Reason: "the webhook's address is not a URL: " + fixWebhook}
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := c.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(resp.Body, maxHookReply))
	if err != nil {
		return redacted(notify.TransportFailure(err))
	}
	code, ok := readHookReply(reply)
	if ok && resp.StatusCode/100 == 2 {
		return nil
	}
	return hookFailure(resp.StatusCode, code)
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
