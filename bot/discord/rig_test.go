package discord_test

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"benchwatch/bot"
	"benchwatch/bot/discord"
	"benchwatch/digest/notify"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	fake "benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/standin"
)

const (
	channel = "400000000000000001"
	role    = "500000000000000001"
	member  = "600000000000000001"

	gateway, signedHTTP = "gateway", "signed HTTP"
)

var hostileName = "@everyone <!channel> [x](http://y) <@&" + role + "> <@" + member + "> ``` discord.gg/z **" + strings.Repeat("@here_🙂", 240)

// rig is a bot and its stand-in. When the test ends, no limit may have been broken and no secret logged.
type rig struct {
	*fake.Server
	t    *testing.T
	bot  *discord.Bot
	log  *standin.Log
	user fake.User
}

// newRig has no rate limits unless o has an interval. change adjusts the bot's configuration.
func newRig(t *testing.T, o fake.Options, answers bot.Answerer, change ...func(*config.Discord)) *rig {
	t.Helper()
	if o.Interval == 0 {
		o.Interval = -1
	}
	r := &rig{Server: fake.New(t, o), t: t, log: new(standin.Log), user: fake.User{ID: member, Channel: channel}}
	cfg := config.Discord{BotToken: fake.BotToken, APIURL: r.APIURL}
	for _, f := range change {
		f(&cfg)
	}
	var err error
	if r.bot, err = discord.New(cfg, inEveryServer(answers), slog.New(slog.NewTextHandler(r.log, &slog.HandlerOptions{Level: slog.LevelDebug}))); err != nil {
		t.Fatal(err)
	}
	if o.Interval < 0 {
		r.bot.Faster(1000)
	}
	t.Cleanup(func() {
		if v := r.Violations(); len(v) > 0 {
			t.Errorf("limits were broken: %q", v)
		}
		noSecret(t, r.log.String())
	})
	return r
}

func withKey(c *config.Discord)    { c.PublicKey = fake.PublicKey }
func wrongToken(c *config.Discord) { c.BotToken += "-revoked" }

// run runs the bot until the test ends.
func (r *rig) run() {
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- r.bot.Run(ctx) }()
	r.t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			r.t.Errorf("Run: %v", err)
		}
	})
}

func (r *rig) awaitReady() {
	r.t.Helper()
	standin.Eventually(r.t, "the bot is ready", func() bool {
		return r.bot.Health().Connected && len(r.Subcommands()) > 0 && (r.user.AppURL != "" || r.Sockets() == 1)
	})
}

// serving is a running bot that takes commands by a transport. tune comes before it starts.
func serving(t *testing.T, transport string, answers bot.Answerer, tune ...func(*discord.Bot)) *rig {
	t.Helper()
	var r *rig
	if transport == gateway {
		r = newRig(t, fake.Options{}, answers)
	} else {
		r = newRig(t, fake.Options{}, answers, withKey)
		mux := http.NewServeMux()
		r.bot.Routes(mux)
		app := httptest.NewServer(mux)
		t.Cleanup(app.Close)
		r.user.AppURL = app.URL
	}
	for _, f := range tune {
		f(r.bot)
	}
	r.run()
	r.awaitReady()
	return r
}

func onBothTransports(t *testing.T, test func(t *testing.T, transport string)) {
	for _, transport := range []string{gateway, signedHTTP} {
		t.Run(transport, func(t *testing.T) { test(t, transport) })
	}
}

func (r *rig) ask(text string) fake.Post {
	r.t.Helper()
	p, err := r.Type(r.user, text)
	if err != nil {
		r.t.Fatalf("/bench %s: %v\n%s", text, err, r.log)
	}
	noSecret(r.t, p.Raw)
	return p
}

func (r *rig) click(on fake.Post, label string) fake.Post {
	r.t.Helper()
	p, err := r.Click(r.user, on, label)
	if err != nil {
		r.t.Fatalf("click %q: %v\n%s", label, err, r.log)
	}
	noSecret(r.t, p.Raw)
	return p
}

// only returns the channel's one public message.
func (r *rig) only() fake.Post {
	r.t.Helper()
	posts := r.Posts(channel)
	if len(posts) != 1 {
		r.t.Fatalf("the channel has %d messages, want 1", len(posts))
	}
	return posts[0]
}

func (r *rig) send(e notify.Envelope) {
	r.t.Helper()
	if err := r.bot.Send(r.t.Context(), e); err != nil {
		r.t.Fatalf("Send: %v", err)
	}
}

func (r *rig) webhooks() *discord.Webhooks {
	return discord.NewWebhooks(map[string]config.Secret{channel: config.Secret(r.WebhookURL(channel))})
}

// onBothSenders runs a test of the bot, then of a webhook. method is the call that posts.
func onBothSenders(t *testing.T, test func(t *testing.T, r *rig, sender notify.Sender, method string)) {
	t.Run("bot", func(t *testing.T) {
		r := newRig(t, fake.Options{}, nil)
		test(t, r, r.bot, fake.CreateMessage)
	})
	t.Run("webhook", func(t *testing.T) {
		r := newRig(t, fake.Options{}, nil)
		test(t, r, r.webhooks(), fake.Webhook)
	})
}

func envelope(m message.Message) notify.Envelope {
	return notify.Envelope{ID: fmt.Sprintf("%024x", rand.Uint64()), Channel: channel, Message: m, FirstTry: time.Now()}
}

func news() notify.Envelope { return envelope(message.Say("Nimbus 3 is out")) }

func withChart(m message.Message) message.Message {
	m.Chart = &message.Image{Name: "frontier.png", Alt: "Nimbus 3 leads at every price", PNG: []byte("\x89PNG picture")}
	return m
}

// answerer answers with a function, and suggests what was typed.
type answerer func(context.Context, bot.Request) bot.Reply

func (a answerer) Answer(ctx context.Context, r bot.Request) bot.Reply { return a(ctx, r) }

func (answerer) Suggest(kind bot.OptionKind, typed string) []bot.Choice {
	switch typed {
	case "none":
		return nil
	case "hostile":
		choices := []bot.Choice{{Label: "too long a value", Value: hostileName}, {Label: " ", Value: "no label"}}
		for n := range 40 {
			choices = append(choices, bot.Choice{Label: hostileName, Value: fmt.Sprint(n)})
		}
		return choices
	}
	return []bot.Choice{{Label: fmt.Sprint("kind ", int(kind)), Value: typed}}
}

var echo answerer = func(_ context.Context, r bot.Request) bot.Reply {
	return bot.Reply{Message: message.Say(r.Text)}
}

func noSecret(t *testing.T, text string) {
	t.Helper()
	if strings.Contains(text, fake.SecretMark) {
		t.Errorf("a secret is in %q", text)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// wantFailure returns the wait that the failure asks for.
func wantFailure(t *testing.T, err error, outcome notify.Outcome, reason string) time.Duration {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want outcome %d", outcome)
	}
	f := notify.Classify(err)
	if f.Outcome != outcome {
		t.Errorf("outcome %d (%v), want %d", f.Outcome, err, outcome)
	}
	contains(t, f.Reason, reason)
	noSecret(t, fmt.Sprintf("%v %+v %#v", err, f, err))
	return f.After
}

func inEveryServer(answers bot.Answerer) func(string) bot.Answerer {
	if answers == nil {
		return nil
	}
	return func(string) bot.Answerer { return answers }
}
