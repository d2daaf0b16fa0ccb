// Package app wires the parts into the program: a value that the command line and the tests can
// open, use and close.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"benchwatch/bot"
	"benchwatch/bot/discord"
	"benchwatch/bot/slack"
	"benchwatch/digest/notify"
	"benchwatch/digest/outbox"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/pipeline"
	"benchwatch/store"
)

// Options are what an App is opened with. Data, Config and Log are needed.
type Options struct {
	Data     string
	Config   *config.Config
	Log      *slog.Logger
	Progress func(task string, done, of int)
	Now      func() time.Time
	Pace     time.Duration // what the program takes for a second when it waits
}

// ConfigError is a fault in the operator's settings.
type ConfigError struct{ error }

func (e ConfigError) Unwrap() error { return e.error }

// App is benchwatch on one data folder.
type App struct {
	Options
	Store    *store.Store
	Pipeline *pipeline.Pipeline

	answers   *bot.Bot
	platforms map[bench.Platform]platform
	outbox    *outbox.Outbox
	current   atomic.Pointer[bench.Snapshot]
}

// platform is a chat platform's bot.
type platform interface {
	notify.Sender
	Run(ctx context.Context) error
	Routes(mux *http.ServeMux)
	Health() notify.Health
	Check(ctx context.Context, channels []string) []notify.Check
}

// Open checks the settings and opens the data folder. It makes no request.
func Open(ctx context.Context, o Options) (*App, error) {
	p, err := pipeline.New(o.Config)
	if err != nil {
		return nil, ConfigError{fmt.Errorf("config: %w", err)}
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Progress != nil {
		p.Progress = o.Progress
	}
	o.Pace = cmp.Or(o.Pace, time.Second)
	a := &App{Options: o, Pipeline: p}
	if a.Store, err = store.Open(ctx, o.Data); err != nil {
		return nil, err
	}
	p.Store, p.Now = a.Store, o.Now
	a.answers = bot.New(bot.Options{Snapshot: a.current.Load, Store: a.Store, Config: o.Config, Now: o.Now, Log: o.Log})
	if err := a.connect(); err != nil {
		return nil, errors.Join(ConfigError{err}, a.Close())
	}
	return a, nil
}

// connect makes the bots and senders that config switches on.
func (a *App) connect() (err error) {
	cfg := a.Config
	a.platforms = map[bench.Platform]platform{}
	a.outbox = &outbox.Outbox{
		Store: a.Store, BaseURL: cfg.BaseURL, Log: a.Log, Now: a.Now, Pace: a.Pace,
		Senders: map[bench.Platform]notify.Sender{}, Webhooks: map[bench.Address]config.Secret{},
	}
	if cfg.Slack.BotToken+cfg.Slack.AppToken+cfg.Slack.SigningSecret != "" {
		if a.platforms[bench.Slack], err = slack.New(cfg.Slack, a.answers, a.Log); err != nil {
			return err
		}
	}
	if cfg.Discord.BotToken != "" || cfg.Discord.PublicKey != "" {
		if a.platforms[bench.Discord], err = discord.New(cfg.Discord, a.answers, a.Log); err != nil {
			return err
		}
	}
	for p, token := range map[bench.Platform]config.Secret{bench.Slack: cfg.Slack.BotToken, bench.Discord: cfg.Discord.BotToken} {
		if token != "" {
			a.outbox.Senders[p] = a.platforms[p]
		}
	}

	urls := map[bench.Platform]map[string]config.Secret{bench.SlackWebhook: {}, bench.DiscordWebhook: {}}
	for _, w := range cfg.Webhooks {
		if to := w.Address(); w.URL != "" {
			urls[to.Platform][to.ID], a.outbox.Webhooks[to] = w.URL, w.URL
		}
	}
	if hooks := urls[bench.SlackWebhook]; len(hooks) > 0 {
		a.outbox.Senders[bench.SlackWebhook] = slack.NewWebhooks(hooks)
	}
	if hooks := urls[bench.DiscordWebhook]; len(hooks) > 0 {
		a.outbox.Senders[bench.DiscordWebhook] = discord.NewWebhooks(hooks)
	}
	return nil
}

// Close closes the data folder.
func (a *App) Close() error { return a.Store.Close() }

// refresh has commands and pages answer from the newest snapshot, whichever process stored it.
func (a *App) refresh(ctx context.Context) error {
	s, err := a.Pipeline.Snapshot(ctx, "")
	if err == nil {
		a.current.Store(s)
	} else if !errors.Is(err, pipeline.ErrNoSnapshot) {
		return err
	}
	return nil
}

// Ask answers a command.
func (a *App) Ask(ctx context.Context, text string) (bot.Reply, error) {
	if err := a.refresh(ctx); err != nil {
		return bot.Reply{}, err
	}
	return a.answers.Answer(ctx, bot.Request{Text: text}), nil
}
