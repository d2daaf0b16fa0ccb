package app

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/hookfake"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
	"benchwatch/pipeline"
)

// fault is what goes wrong with one request, on any platform.
type fault struct {
	status int
	body   string
	wait   int  // seconds, with status 429
	drop   bool // the connection closes without an answer
	accept bool // the request takes effect all the same
}

// receiver is a platform's stand-in, as the contract sees it.
type receiver struct {
	webhookURL func(channel string) string
	posts      func(channel string) (all, plain int)
	remove     func(channel string)
	violations func() []string
}

// A stand-in gives the config its bot's credentials, and asks faults about each post and read-back.
type standIn func(t *testing.T, cfg *config.Config, skew time.Duration, faults func(channel string, isPost bool) fault) receiver

var standIns = map[bench.Platform]standIn{
	bench.Slack: slackStandIn, bench.SlackWebhook: slackStandIn, bench.Discord: discordStandIn, bench.DiscordWebhook: discordStandIn,
	bench.TeamsWebhook: hookStandIn((*hookfake.Server).TeamsURL, func(body string) bool { return !strings.Contains(body, "Bolder") }),
	bench.JSONWebhook:  hookStandIn((*hookfake.Server).JSONURL, func(body string) bool { return strings.Contains(body, `"shortened":true`) }),
}

func hookStandIn(address func(*hookfake.Server, string) string, isPlain func(body string) bool) standIn {
	return func(t *testing.T, _ *config.Config, _ time.Duration, faults func(string, bool) fault) receiver {
		s := hookfake.New(t, slackfake.SecretMark, func(channel string) hookfake.Fault {
			f := faults(channel, true)
			return hookfake.Fault{Status: f.status, Body: f.body, RetryAfter: f.wait, Drop: f.drop, Accept: f.accept}
		})
		return receiver{
			webhookURL: func(channel string) string { return address(s, channel) }, violations: s.Violations, remove: s.Remove,
			posts: func(channel string) (all, plain int) { return countPosts(s.Posts(channel), isPlain) },
		}
	}
}

func slackStandIn(t *testing.T, cfg *config.Config, skew time.Duration, faults func(string, bool) fault) receiver {
	s := slackfake.New(t, slackfake.Options{Interval: -1, Skew: skew, Hook: func(c slackfake.Call) slackfake.Fault {
		f := faults(c.Channel, c.Method != "conversations.history")
		return slackfake.Fault{Status: f.status, Body: f.body, RetryAfter: f.wait, Drop: f.drop, Accept: f.accept}
	}})
	cfg.Slack.BotToken, cfg.Slack.APIURL = slackfake.BotToken, s.APIURL
	return receiver{
		webhookURL: s.WebhookURL, violations: s.Violations,
		remove: func(channel string) { s.SetChannel(channel, slackfake.Channel{Deleted: true}) },
		posts: func(channel string) (all, plain int) {
			return countPosts(s.Posts(channel), func(p slackfake.Post) bool { return p.Plain })
		},
	}
}

// Discord forgets nonces at once here, so that only the read-back can prevent a repeat.
func discordStandIn(t *testing.T, cfg *config.Config, skew time.Duration, faults func(string, bool) fault) receiver {
	s := discordfake.New(t, discordfake.Options{Interval: -1, NonceLife: -1, Skew: skew, Hook: func(c discordfake.Call) discordfake.Fault {
		if c.Method == discordfake.Lookup {
			return discordfake.Fault{}
		}
		f := faults(c.Channel, c.Method != discordfake.History)
		return discordfake.Fault{Status: f.status, Body: f.body, RetryAfter: float64(f.wait), Drop: f.drop, Accept: f.accept}
	}})
	cfg.Discord.BotToken, cfg.Discord.APIURL = discordfake.BotToken, s.APIURL
	return receiver{
		webhookURL: s.WebhookURL, violations: s.Violations,
		remove: func(channel string) { s.SetChannel(channel, discordfake.Channel{Deleted: true}) },
		posts: func(channel string) (all, plain int) {
			return countPosts(s.Posts(channel), func(p discordfake.Post) bool { return p.Plain })
		},
	}
}

func countPosts[P any](posts []P, isPlain func(P) bool) (all, plain int) {
	for _, p := range posts {
		if isPlain(p) {
			plain++
		}
	}
	return len(posts), plain
}

// restarting makes a new sender for each request. No promise may rest on a sender's memory, and a new
// one has no pause between posts to sit out.
type restarting struct {
	app      *App
	platform bench.Platform
}

func (r restarting) sender() notify.Sender {
	a := &App{Options: r.app.Options, Pipeline: r.app.Pipeline}
	_ = a.connect() // Open has accepted this config
	return a.outbox.Senders[r.platform]
}

func (r restarting) Send(ctx context.Context, e notify.Envelope) error {
	return r.sender().Send(ctx, e)
}

func (r restarting) Find(ctx context.Context, e notify.Envelope) (bool, error) {
	return r.sender().Find(ctx, e)
}

// contract is the real outbox and one real sender, with channels that get a message every day.
type contract struct {
	*App
	receiver
	t        *testing.T
	stage    *benchtest.Stage
	platform bench.Platform
}

func channelID(n int) string { return fmt.Sprint(400_000 + n) }

// newContract calls faults under a lock. At the end no limit may have been broken, and no secret logged.
func newContract(t *testing.T, platform bench.Platform, channels int, faults func(channel string, isPost bool) fault) *contract {
	c := &contract{t: t, stage: benchtest.NewStage(t), platform: platform}
	cfg, log := c.stage.Config(t, ""), new(standin.Log)
	var mu sync.Mutex
	c.receiver = standIns[platform](t, cfg, time.Until(c.stage.Now())+30*day, func(channel string, isPost bool) fault {
		mu.Lock()
		defer mu.Unlock()
		return faults(channel, isPost)
	})
	for n := range channels {
		if id := channelID(n); platform.IsWebhook() {
			name := strings.TrimSuffix(string(platform), "-webhook")
			cfg.Webhooks = append(cfg.Webhooks, config.Webhook{Name: id, Platform: name, URL: config.Secret(c.webhookURL(id)), Secret: hookfake.Secret, QuietDays: true})
		}
	}
	sleep := func(ctx context.Context, d time.Duration) bool {
		c.stage.Advance(max(d, 0))
		return ctx.Err() == nil
	}
	var err error
	c.App, err = Open(t.Context(), Options{Data: t.TempDir(), Config: cfg, Log: slog.New(slog.NewTextHandler(log, nil)), Now: c.stage.Now, Sleep: sleep})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		c.noSecret(log.String())
		if broken := c.violations(); len(broken) > 0 {
			t.Errorf("limits were broken: %q", broken)
		}
		_ = c.Close()
	})
	c.outbox.Senders[platform] = restarting{c.App, platform}
	for n := range channels {
		if !platform.IsWebhook() {
			subscribe(t, c.App, c.address(n))
		}
	}
	return c
}

func subscribe(t *testing.T, a *App, to bench.Address) {
	t.Helper()
	err := a.Store.UpdateChannel(t.Context(), to, func(c *bench.Channel) error {
		c.Digest = &bench.Subscription{QuietDays: true}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func (c *contract) address(n int) bench.Address {
	return bench.Address{Platform: c.platform, ID: channelID(n)}
}

func (c *contract) noSecret(text string) {
	if strings.Contains(text, slackfake.SecretMark) || strings.Contains(text, discordfake.SecretMark) {
		c.t.Errorf("a secret is in %q", text)
	}
}

func (c *contract) run() error {
	err := c.Run(c.t.Context(), pipeline.Options{}, func(message.Message) {})
	c.noSecret(fmt.Sprint(err))
	return err
}

// deliver flushes, ten minutes apart, until nothing waits.
func (c *contract) deliver() {
	var err error
	for range 20 {
		c.stage.Advance(10 * time.Minute)
		err = c.outbox.Flush(c.t.Context())
		c.noSecret(fmt.Sprint(err))
		if err == nil {
			return
		}
	}
	c.t.Fatal(err)
}

func onEveryDestination(t *testing.T, test func(t *testing.T, platform bench.Platform)) {
	t.Parallel()
	for _, d := range destinations {
		t.Run(string(d.platform), func(t *testing.T) {
			t.Parallel()
			test(t, d.platform)
		})
	}
}

func TestEverySenderOutlastsPassingErrors(t *testing.T) {
	const page = "<html>cannot serve /" + slackfake.SecretMark + "/" + discordfake.SecretMark + "</html>"
	faults := []fault{{drop: true}, {status: 429, wait: 3}, {status: 403, body: `{"code":40333}`}, {status: 401, body: `{"error":"invalid_token"}`}}
	for _, status := range []int{200, 302, 401, 403, 404, 407, 408, 410, 429, 500, 502, 503} {
		faults = append(faults, fault{status: status, body: page})
	}
	onEveryDestination(t, func(t *testing.T, platform bench.Platform) {
		faults := slices.DeleteFunc(slices.Clone(faults), func(f fault) bool {
			isSpecified := f.status == 200 || f.status == 410 // by Standard Webhooks, whatever the body
			return isSpecified && platform == bench.JSONWebhook
		})
		failing := map[string]fault{}
		for n, f := range faults {
			failing[channelID(n)] = f
		}
		var mended sync.Map
		c := newContract(t, platform, len(faults), func(channel string, isPost bool) fault {
			if _, ok := mended.Load(channel); ok || !isPost {
				return fault{}
			}
			return failing[channel]
		})
		if err := c.run(); err == nil || !strings.HasSuffix(err.Error(), "the next run tries again") {
			t.Errorf("while every post fails: %v", err)
		}
		for channel := range failing {
			mended.Store(channel, true)
		}
		c.deliver()
		for channel, f := range failing {
			if all, plain := c.posts(channel); all != 1 || plain != 0 {
				t.Errorf("after %+v the channel has %d messages, %d plain", f, all, plain)
			}
		}
	})
}

func TestEverySenderSettlesOneFailureInTheSameRun(t *testing.T) {
	cases := []struct {
		fault
		byBot, byWebhook, plain int
	}{
		{fault{}, 1, 1, 0},
		{fault{accept: true, drop: true}, 1, 2, 0},
		{fault{accept: true, status: 502}, 1, 2, 0},
		{fault{accept: true, status: 408}, 1, 2, 0},
		{fault{status: 400}, 1, 1, 1},
		{fault{status: 413}, 1, 1, 1},
	}
	onEveryDestination(t, func(t *testing.T, platform bench.Platform) {
		pending := map[string]fault{}
		for n, want := range cases {
			pending[channelID(n)] = want.fault
		}
		c := newContract(t, platform, len(cases), func(channel string, _ bool) fault {
			defer delete(pending, channel)
			return pending[channel]
		})
		if err := c.run(); err != nil {
			t.Fatal(err)
		}
		for n, want := range cases {
			copies := want.byBot
			if platform == bench.JSONWebhook && want.status == 400 { // which may mean the signature
				want.plain = 0
			}
			if platform.IsWebhook() {
				copies = want.byWebhook
			}
			if all, plain := c.posts(channelID(n)); all != copies || plain != want.plain {
				t.Errorf("after %+v the channel has %d messages, %d plain; want %d and %d", want.fault, all, plain, copies, want.plain)
			}
		}
	})
}

func TestEverySenderPausesOnlyTheChannelThatIsGone(t *testing.T) {
	onEveryDestination(t, func(t *testing.T, platform bench.Platform) {
		c := newContract(t, platform, 2, func(string, bool) fault { return fault{} })
		c.remove(channelID(0))
		if err := c.run(); err == nil || !strings.Contains(err.Error(), "doctor --send") || strings.Contains(err.Error(), "tries again") {
			t.Errorf("got %v", err)
		}
		paused, err := c.Store.Paused(t.Context())
		if all, _ := c.posts(channelID(1)); err != nil || len(paused) != 1 || paused[0].Address != c.address(0) || all != 1 {
			t.Errorf("paused: %+v, %v; the other channel has %d messages", paused, err, all)
		}
	})
}

func TestEverySenderLosesNothingAmidRandomFaults(t *testing.T) {
	channels, days := 20, 3
	if testing.Short() {
		channels, days = 8, 2
	}
	faults := []fault{{drop: true}, {drop: true, accept: true}, {status: 503}, {status: 500, accept: true}, {status: 429, wait: 1}}
	onEveryDestination(t, func(t *testing.T, platform bench.Platform) {
		random, dealt := rand.New(rand.NewPCG(1, 2)), 0
		c := newContract(t, platform, channels, func(string, bool) fault {
			if i := random.IntN(2 * len(faults)); i < len(faults) {
				dealt++
				return faults[i]
			}
			return fault{}
		})
		had := make([]int, channels)
		for today := range days {
			_ = c.run() // deliver sends what it leaves
			c.deliver()
			for n := range channels {
				all, _ := c.posts(channelID(n))
				repeated := all > had[n]+1 && !platform.IsWebhook()
				if all == had[n] || repeated {
					t.Fatalf("day %d: channel %d got %d messages", today, n, all-had[n])
				}
				had[n] = all
			}
			c.stage.Advance(day)
		}
		if dealt < channels {
			t.Errorf("only %d faults were dealt", dealt)
		}
	})
}

func TestServeFindsTheServerOfAChannelStoredWithoutOne(t *testing.T) {
	t.Parallel()
	discord, cfg := discordfake.New(t, discordfake.Options{Interval: -1}), benchtest.NewStage(t).Config(t, "")
	cfg.Discord = config.Discord{BotToken: discordfake.BotToken, APIURL: discord.APIURL, Servers: []string{discordfake.Guild}}
	a := open(t, t.TempDir(), cfg, time.Now)
	gone, live := bench.Address{Platform: bench.Discord, ID: "1"}, bench.Address{Platform: bench.Discord, ID: "2"}
	subscribe(t, a, gone)
	subscribe(t, a, live)
	discord.SetChannel(gone.ID, discordfake.Channel{Deleted: true})
	serve(t, a, ServeOptions{})
	standin.Eventually(t, "the server to be stored", func() bool {
		c, _ := a.Store.Channel(t.Context(), live)
		return c.Server == discordfake.Guild && c.Digest != nil
	})
	if c, err := a.Store.Channel(t.Context(), gone); err != nil || c.Server != "" {
		t.Errorf("a channel that Discord does not know is stored as %+v, %v", c, err)
	}
}
