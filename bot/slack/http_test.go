package slack_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"benchwatch/bot/slack"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/slackfake"
)

func TestOnlySlacksRequestsAreServed(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, echo, overHTTP)
	stop := r.run()
	body := command(r.ResponseURL(r.user))
	huge := body + "&pad=" + strings.Repeat("a", 1<<20)
	at := func(d time.Duration) http.Header {
		return slackfake.Sign(slackfake.SigningSecret, time.Now().Add(d), body)
	}
	for name, c := range map[string]struct {
		header http.Header
		body   string
		want   int
	}{
		"unsigned":          {http.Header{}, body, 401},
		"forged":            {slackfake.Sign("another secret", time.Now(), body), body, 401},
		"altered":           {signed(body), body + "&x=1", 401},
		"not hex":           {http.Header{"X-Slack-Signature": {"v0=zz"}, "X-Slack-Request-Timestamp": {"1"}}, body, 401},
		"old":               {at(-6 * time.Minute), body, 401},
		"from the future":   {at(10 * time.Minute), body, 401},
		"oversized":         {signed(huge), huge, 413},
		"signed nonsense":   {signed("payload=%7B"), "payload=%7B", 400},
		"certificate check": {http.Header{}, body + "&ssl_check=1", 200},
	} {
		for _, path := range []string{"/slack/commands", "/slack/interactions"} {
			w := r.handle(path, c.header, c.body)
			if w.Code != c.want {
				t.Errorf("%s at %s: status %d, want %d", name, path, w.Code, c.want)
			}
			noSecret(t, w.Body.String())
		}
	}
	stop()
	if r.Calls(slackfake.Response) > 0 {
		t.Error("a refused request was answered")
	}
	if n := strings.Count(r.log.String(), "SLACK_SIGNING_SECRET"); n != 1 {
		t.Errorf("the log gives the fix %d times, want once", n)
	}
}

func TestRepeatedRequestIsAnsweredOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, echo, overHTTP)
	stop := r.run()
	body := command(r.ResponseURL(r.user))
	header := signed(body)
	digest := strings.TrimPrefix(header.Get("X-Slack-Signature"), "v0=")
	for _, signature := range []string{"v0=" + digest, "v0=" + digest, "v0=" + strings.ToUpper(digest), digest} {
		header.Set("X-Slack-Signature", signature)
		r.handle("/slack/commands", header, body)
	}
	stop()
	if n := r.Calls(slackfake.Response); n != 1 {
		t.Errorf("%d answers", n)
	}
}

func TestOtherInteractionsAreAcknowledged(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, echo, overHTTP)
	for _, payload := range []string{`{"type":"shortcut"}`, `{"type":"block_actions","actions":[]}`} {
		body := url.Values{"payload": {payload}}.Encode()
		if w := r.handle("/slack/interactions", signed(body), body); w.Code != http.StatusOK {
			t.Errorf("%s: status %d", payload, w.Code)
		}
	}
}

func TestNoRoutesWithoutASigningSecret(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, echo, overSocket)
	body := command(r.ResponseURL(r.user))
	if w := r.handle("/slack/commands", slackfake.Sign("", time.Now(), body), body); w.Code != http.StatusNotFound {
		t.Errorf("status %d", w.Code)
	}
}

func TestAnswersGoOnlyToSlack(t *testing.T) {
	t.Parallel()
	r, elsewhere := newRig(t, slackfake.Options{}, echo, overHTTP), slackfake.New(t, slackfake.Options{})
	stop := r.run()
	body := command(elsewhere.ResponseURL(r.user))
	contains(t, r.handle("/slack/commands", signed(body), body).Body.String(), "cannot answer")
	stop()
	if elsewhere.Calls(slackfake.Response) > 0 {
		t.Error("the answer went to another server")
	}
	// These are only compared, never dialled.
	for address, want := range map[string]bool{
		"https://hooks.slack.com/commands/1":         true,
		"http://hooks.slack.com/commands/1":          false,
		"https://hooks.slack.com.example/commands/1": false,
		"https://hooks.slack.com@other.example/":     false,
	} {
		if slack.Trusts(r.bot, address) != want {
			t.Errorf("trusts %s: want %v", address, want)
		}
	}
}

func TestNewNamesTheBadSetting(t *testing.T) {
	t.Parallel()
	for setting, cfg := range map[string]config.Slack{
		"SLACK_API_URL":  {APIURL: "proxy.example/" + slackfake.SecretMark},
		"slack.managers": {Managers: "everyone"},
	} {
		_, err := slack.New(cfg, nil, nil)
		if err == nil {
			t.Fatalf("%s was accepted", setting)
		}
		contains(t, err.Error(), setting)
		noSecret(t, err)
	}
}
