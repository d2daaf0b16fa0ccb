// Package app wires the parts into the program: a value that the command line and the tests can
// open, use and close.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"benchwatch/bot"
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
