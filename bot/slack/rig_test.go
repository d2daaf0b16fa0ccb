package slack_test

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"benchwatch/bot"
	"benchwatch/bot/slack"
	"benchwatch/digest/notify"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line still overrides it
	m.Run()
}

// answerer is a bot made of one function.
type answerer func(context.Context, bot.Request) bot.Reply

func (a answerer) Answer(ctx context.Context, r bot.Request) bot.Reply { return a(ctx, r) }
func (answerer) Suggest(bot.OptionKind, string) []bot.Choice           { return nil }

func say(text string) bot.Reply { return bot.Reply{Message: message.Say(text)} }

var echo = answerer(func(_ context.Context, r bot.Request) bot.Reply { return say("you said " + r.Text) })

func always(reply bot.Reply) answerer {
	return func(context.Context, bot.Request) bot.Reply { return reply }
}

// rig is a bot and its stand-in. Every test that uses one also fails on a broken limit, or on a
// secret in the log, in Health or in a message.
type rig struct {
	*slackfake.Server
	t    testing.TB
	bot  *slack.Bot
	log  *standin.Log
	user slackfake.User
}

func newRig(t testing.TB, o slackfake.Options, answers bot.Answerer, changes ...func(*config.Slack)) *rig {
	t.Helper()
	r := &rig{Server: slackfake.New(t, o), t: t, log: &standin.Log{}, user: slackfake.User{ID: "U1", Channel: "C1"}}
	cfg := config.Slack{BotToken: slackfake.BotToken, APIURL: r.APIURL}
	for _, change := range changes {
		change(&cfg)
	}
	var err error
	if r.bot, err = slack.New(cfg, answers, slog.New(slog.NewTextHandler(r.log, &slog.HandlerOptions{Level: slog.LevelDebug}))); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for _, v := range r.Violations() {
			t.Errorf("broke a limit: %s", v)
		}
		noSecret(t, r.log.String(), r.bot.Health(), r.Posts("C1"), r.PrivatePosts("C1", "U1"))
	})
	return r
}

// newSender makes a rig that only sends, free of rate limits.
func newSender(t testing.TB, o slackfake.Options, changes ...func(*config.Slack)) *rig {
	t.Helper()
	o.Interval = -1
	r := newRig(t, o, nil, changes...)
	r.bot.Hurry()
	return r
}

func (r *rig) webhooks() *slack.Webhooks {
	return slack.NewWebhooks(map[string]config.Secret{"C1": config.Secret(r.WebhookURL("C1")), "C2": config.Secret(r.WebhookURL("C2"))})
}

func overSocket(c *config.Slack) { c.AppToken = slackfake.AppToken }
func overHTTP(c *config.Slack)   { c.SigningSecret = slackfake.SigningSecret }

// run starts the bot, and returns a function that stops it and waits.
func (r *rig) run() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if err := r.bot.Run(ctx); err != nil {
			r.t.Errorf("Run: %v", err)
		}
	})
	stop = func() { cancel(); running.Wait() }
	r.t.Cleanup(stop)
	return stop
}

// serve starts a hurried bot and waits until it takes commands.
func (r *rig) serve() (stop func()) {
	r.t.Helper()
	r.bot.Hurry()
	stop = r.run()
	standin.Eventually(r.t, "a connection", func() bool { return r.bot.Health().Connected })
	if r.Sockets() == 0 {
		mux := http.NewServeMux()
		r.bot.Routes(mux)
		app := httptest.NewServer(mux)
		r.t.Cleanup(app.Close)
		r.user.AppURL = app.URL
	}
	return stop
}

func onBothTransports(t *testing.T, test func(t *testing.T, transport func(*config.Slack))) {
	t.Run("socket", func(t *testing.T) { t.Parallel(); test(t, overSocket) })
	t.Run("http", func(t *testing.T) { t.Parallel(); test(t, overHTTP) })
}

func (r *rig) ask(text string) slackfake.Post {
	r.t.Helper()
	p, err := r.Type(r.user, text)
	if err != nil {
		r.t.Fatalf("/bench %s: %v\n%s", text, err, r.log)
	}
	return p
}

func (r *rig) click(on slackfake.Post, label string) slackfake.Post {
	r.t.Helper()
	p, err := r.Click(r.user, on, label)
	if err != nil {
		r.t.Fatalf("click on %q: %v\n%s", label, err, r.log)
	}
	return p
}

// only returns the one public message of C1.
func (r *rig) only() slackfake.Post {
	r.t.Helper()
	posts := r.Posts("C1")
	if len(posts) != 1 {
		r.t.Fatalf("the channel has %d messages, want 1", len(posts))
	}
	return posts[0]
}

func news(n int) notify.Envelope {
	return notify.Envelope{ID: fmt.Sprintf("%024x", n), Channel: "C1", Message: message.Say(fmt.Sprint("news ", n)), FirstTry: time.Now()}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func noSecret(t testing.TB, values ...any) {
	t.Helper()
	if text := fmt.Sprintf("%+v", values); strings.Contains(text, slackfake.SecretMark) {
		t.Errorf("a secret shows in: %s", text)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func failsAs(t testing.TB, err error, want notify.Outcome, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want outcome %d", want)
	}
	f := notify.Classify(err)
	if f.Outcome != want {
		t.Errorf("%q has outcome %d, want %d", err, f.Outcome, want)
	}
	contains(t, f.Reason, parts...)
	noSecret(t, err)
}
