package slack_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"benchwatch/bot/slack"
	"benchwatch/digest/notify"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
)

const (
	postMessage = "chat.postMessage"
	history     = "conversations.history"
)

type fault = slackfake.Fault

type faultCase struct {
	fault  fault
	want   notify.Outcome
	reason string
}

// sharedFaults mean the same for a bot and a webhook.
var sharedFaults = map[string]faultCase{
	"429":                 {slackfake.RateLimit(30), notify.Later, "30s"},
	"429 without a wait":  {fault{Status: 429, Body: "<html>"}, notify.Later, "1s"},
	"500":                 {fault{Status: 500}, notify.Unknown, "500"},
	"502 quoting secrets": {fault{Status: 502, Body: "cannot reach /services/" + slackfake.SecretMark}, notify.Unknown, "502"},
	"408":                 {fault{Status: 408}, notify.Unknown, "408"},
	"413":                 {fault{Status: 413}, notify.Refused, "413"},
	"dropped":             {fault{Drop: true}, notify.Unknown, "no answer"},
	"a login page":        {fault{Body: "<html>" + slackfake.SecretMark}, notify.Unknown, ""},
	"not ok, no error":    {fault{Body: `{"ok":false}`}, notify.Unknown, "neither"},
	"invalid_blocks":      {fault{Error: "invalid_blocks"}, notify.Refused, "invalid_blocks"},
	"too long":            {fault{Error: "msg_blocks_too_long"}, notify.Refused, "msg_blocks_too_long"},
}

func testFaults(t *testing.T, method string, sender func(*rig) notify.Sender, own map[string]faultCase) {
	for _, cases := range []map[string]faultCase{sharedFaults, own} {
		for name, c := range cases {
			t.Run(name, func(t *testing.T) {
				r := newSender(t, slackfake.Options{})
				r.Script(method, c.fault)
				failsAs(t, sender(r).Send(t.Context(), news(1)), c.want, c.reason)
				if n := r.Calls(method); n != 1 {
					t.Errorf("%d requests; only the outbox may retry", n)
				}
			})
		}
	}
}

func TestBotFailures(t *testing.T) {
	t.Parallel()
	testFaults(t, postMessage, func(r *rig) notify.Sender { return r.bot }, map[string]faultCase{
		"ok without ts": {fault{Body: `{"ok":true}`}, notify.Unknown, "neither"},
		"fatal_error":   {fault{Error: "fatal_error"}, notify.Unknown, "part-way"},
		"internal":      {fault{Error: "internal_error"}, notify.Unknown, "part-way"},
		"unavailable":   {fault{Error: "service_unavailable"}, notify.Later, "service_unavailable"},
		"message limit": {fault{Error: "message_limit_exceeded"}, notify.Later, "rate limit"},
		"a new error":   {fault{Error: "something_new"}, notify.Later, "something_new"},
		"metadata":      {fault{Error: "metadata_must_be_sent_from_app"}, notify.Refused, "metadata"},
		"read-only":     {fault{Error: "restricted_action_read_only_channel"}, notify.Gone, "Slack admin"},
		"revoked":       {fault{Error: "token_revoked"}, notify.Unauthorised, "SLACK_BOT_TOKEN"},
		"invalid_auth":  {fault{Error: "invalid_auth"}, notify.Unauthorised, "SLACK_BOT_TOKEN"},
		"missing scope": {fault{Body: `{"ok":false,"error":"missing_scope","needed":"chat:write"}`}, notify.Unauthorised, "chat:write"},
		"404":           {fault{Status: 404}, notify.Later, "SLACK_API_URL"},
	})
}

func TestWebhookFailures(t *testing.T) {
	t.Parallel()
	testFaults(t, slackfake.Webhook, func(r *rig) notify.Sender { return r.webhooks() }, map[string]faultCase{
		"200 with an error": {fault{Body: "no_service"}, notify.Gone, "new incoming webhook"},
		"invalid_payload":   {fault{Error: "invalid_payload"}, notify.Refused, "invalid_payload"},
		"invalid_token":     {fault{Status: 403, Error: "invalid_token"}, notify.Gone, "new incoming webhook"},
		"invalid_auth":      {fault{Status: 403, Error: "invalid_auth"}, notify.Gone, "new incoming webhook"},
		"prohibited":        {fault{Status: 403, Error: "action_prohibited"}, notify.Gone, "Slack admin"},
		"redirect":          {fault{Status: 302}, notify.Later, "302"},
		"a proxy's 403":     {fault{Status: 403, Body: "<html>Forbidden</html>"}, notify.Later, "proxy"},
		"a proxy's 404":     {fault{Status: 404, Body: "<html>Not Found</html>"}, notify.Later, "proxy"},
		"a proxy's login":   {fault{Status: 401, Body: `{"error":"invalid_token"}`}, notify.Later, "proxy"},
	})
}

func TestDeadChannelIsGoneAndDelaysNoOther(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		state        slackfake.Channel
		bot, webhook string
	}{
		{slackfake.Channel{Outside: true}, "/invite @benchwatch", ""},
		{slackfake.Channel{Outside: true, Private: true}, "/invite @benchwatch", ""},
		{slackfake.Channel{Archived: true}, "unarchive", "unarchive"},
		{slackfake.Channel{Deleted: true}, "channel_not_found", "new incoming webhook"},
	} {
		r := newSender(t, slackfake.Options{})
		r.SetChannel("C1", c.state)
		other := news(2)
		other.Channel = "C2"
		for sender, fix := range map[notify.Sender]string{r.bot: c.bot, r.webhooks(): c.webhook} {
			if fix != "" {
				failsAs(t, sender.Send(t.Context(), news(1)), notify.Gone, fix)
				must(t, sender.Send(t.Context(), other))
			}
		}
	}
}

func TestRefusedPayloadGoesAsPlainText(t *testing.T) {
	t.Parallel()
	r := newSender(t, slackfake.Options{})
	r.Script(postMessage, fault{Error: "invalid_blocks"}, fault{Error: "invalid_blocks"}) // with a native table, and without
	e := news(1)
	e.Message, e.Ping = leaderboard(3), "S0TEAM"
	failsAs(t, r.bot.Send(t.Context(), e), notify.Refused)
	e.Plain = true
	must(t, r.bot.Send(t.Context(), e))
	p := r.only()
	if !p.Plain || !slices.Equal(p.Mentions, []string{"S0TEAM"}) {
		t.Errorf("plain: %v, mentions: %v", p.Plain, p.Mentions)
	}
	contains(t, p.Text, "Top models", "Model 3", "Data: Example Lab")
}

// Slack can accept a post whose reply never comes, and has no idempotency key.
func TestFindSettlesAnUnknownOutcome(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		options slackfake.Options
		plain   bool
		chatter int
	}{
		"at once":                {},
		"metadata dropped":       {options: slackfake.Options{DropMetadata: true}},
		"plain text":             {plain: true},
		"pages of other's talk":  {options: slackfake.Options{HistoryPage: 15}, chatter: 100},
		"Slack's clock is early": {options: slackfake.Options{Skew: -50 * time.Minute}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newSender(t, c.options)
			r.Script(postMessage, slackfake.LostReply(), fault{Drop: true})
			arrived, lost := news(1), news(2)
			arrived.Plain, lost.Plain = c.plain, c.plain
			failsAs(t, r.bot.Send(t.Context(), arrived), notify.Unknown)
			failsAs(t, r.bot.Send(t.Context(), lost), notify.Unknown)
			for range c.chatter {
				r.Chat("C1", "U2", "did anybody see benchwatch:"+lost.ID)
			}
			restarted, err := slack.New(config.Slack{BotToken: slackfake.BotToken, APIURL: r.APIURL}, nil, nil)
			must(t, err)
			for want, e := range map[bool]notify.Envelope{true: arrived, false: lost} {
				if found, err := restarted.Find(t.Context(), e); err != nil || found != want {
					t.Errorf("Find(%s) = %v, %v; want %v", e.ID, found, err, want)
				}
			}
			r.CheckSpecs(t)
		})
	}
}

func TestFindNeverGuesses(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]faultCase{
		"429":              {slackfake.RateLimit(30), notify.Later, ""},
		"503":              {fault{Status: 503}, notify.Unknown, ""},
		"not ok":           {fault{Body: `{"ok":false}`}, notify.Unknown, ""},
		"not JSON":         {fault{Body: `<html>`}, notify.Unknown, ""},
		"more, no cursor":  {fault{Body: `{"ok":true,"has_more":true}`}, notify.Unknown, "as far as"},
		"a bad cursor":     {fault{Error: "invalid_cursor"}, notify.Later, "cannot read"},
		"no history scope": {fault{Error: "missing_scope"}, notify.Gone, "channels:history"},
		"removed":          {fault{Error: "not_in_channel"}, notify.Gone, "/invite"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newSender(t, slackfake.Options{})
			r.Script(history, c.fault)
			_, err := r.bot.Find(t.Context(), news(1))
			failsAs(t, err, c.want, c.reason)
		})
	}
}

func TestSilenceIsUnknown(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	r := newSender(t, slackfake.Options{Hook: func(slackfake.Call) fault {
		cancel()
		return fault{Accept: true, Silent: true}
	}})
	failsAs(t, r.bot.Send(ctx, news(1)), notify.Unknown)
	failsAs(t, r.bot.Send(ctx, news(2)), notify.Later, "before sending")
}

// Go's HTTP client prints the address in its errors, and a webhook's address is its secret.
func TestNetworkErrorsHideTheAddress(t *testing.T) {
	t.Parallel()
	r := newSender(t, slackfake.Options{})
	for want, transport := range map[notify.Outcome]standin.Transport{
		notify.Later: func(*http.Request) (*http.Response, error) {
			return nil, &net.OpError{Op: "dial", Net: "tcp", Err: errors.New("connection refused")}
		},
		notify.Unknown: func(req *http.Request) (*http.Response, error) {
			return nil, fmt.Errorf("malformed HTTP status code %q", req.URL.Path)
		},
	} {
		hooks := r.webhooks()
		hooks.UseTransport(transport)
		failsAs(t, hooks.Send(t.Context(), news(1)), want)
	}
	broken := slack.NewWebhooks(map[string]config.Secret{"C1": "://" + slackfake.SecretMark})
	failsAs(t, broken.Send(t.Context(), news(1)), notify.Gone, "not a URL")
	failsAs(t, slack.NewWebhooks(nil).Send(t.Context(), news(1)), notify.Gone, `"C1"`)
}

func TestTokenDoesNotFollowARedirect(t *testing.T) {
	t.Parallel()
	elsewhere := newSender(t, slackfake.Options{})
	proxy := httptest.NewServer(http.RedirectHandler(elsewhere.APIURL+postMessage, http.StatusTemporaryRedirect))
	defer proxy.Close()
	r := newSender(t, slackfake.Options{}, func(c *config.Slack) { c.APIURL = proxy.URL })
	failsAs(t, r.bot.Send(t.Context(), news(1)), notify.Later, "SLACK_API_URL")
	if elsewhere.Calls(postMessage) > 0 {
		t.Error("the redirect was followed")
	}
}

func TestNoTokenSendsNothing(t *testing.T) {
	t.Parallel()
	r := newSender(t, slackfake.Options{}, func(c *config.Slack) { c.BotToken = "" })
	failsAs(t, r.bot.Send(t.Context(), news(1)), notify.Unauthorised, "SLACK_BOT_TOKEN")
	_, err := r.bot.Find(t.Context(), news(1))
	failsAs(t, err, notify.Unauthorised, "SLACK_BOT_TOKEN")
}

func TestRetryAfterMayBeADecimalOrADate(t *testing.T) {
	t.Parallel()
	r := newSender(t, slackfake.Options{})
	synctest.Test(t, func(t *testing.T) {
		date := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
		for header, want := range map[string]time.Duration{"120.5": 120500 * time.Millisecond, date: time.Hour, "soon": time.Second} {
			hooks := r.webhooks()
			hooks.UseTransport(standin.Transport(func(*http.Request) (*http.Response, error) {
				return &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {header}}, Body: http.NoBody}, nil
			}))
			if got := notify.Classify(hooks.Send(t.Context(), news(1))).After; got != want {
				t.Errorf("Retry-After: %s gives %v, want %v", header, got, want)
			}
		}
	})
}

func TestAPostIsEditedByTheIDThatSendAndFindGive(t *testing.T) {
	for _, plain := range []bool{false, true} {
		r := newSender(t, slackfake.Options{})
		var ids []string
		e := news(1)
		e.Plain, e.OnPosted = plain, func(id string) { ids = append(ids, id) }
		must(t, r.bot.Send(t.Context(), e))
		e.Message = news(2).Message
		must(t, r.bot.Edit(t.Context(), ids[0], e))
		contains(t, r.only().Text, "news 2")
		if found, err := r.bot.Find(t.Context(), e); !found || err != nil || ids[1] != ids[0] || r.only().Edits != 1 {
			t.Errorf("found: %t, %v, as %q", found, err, ids)
		}
		if r.bot.Edit(t.Context(), "1.000001", e) == nil {
			t.Error("it edits a message that is not there")
		}
		r.CheckSpecs(t)
	}
}
