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
	"benchwatch/internal/clock"
	"benchwatch/internal/config"
	"benchwatch/internal/guard"
	"benchwatch/pipeline"
	"benchwatch/store"
)

// Options are what an App is opened with. Data, Config and Log are needed.
type Options struct {
	Data     string
	Config   *config.Config
	Origin   Origin
	ReadOnly bool // nothing will be stored, so the disk may be full or read-only
	Log      *slog.Logger
	Progress func(task string, done, of int)
	Now      func() time.Time
	Sleep    func(context.Context, time.Duration) bool // on the same clock as Now
}

// UsageError is a fault in the command line or the config, which only the operator can mend.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }

func (e UsageError) Unwrap() error { return e.Err }

// App is benchwatch on one data folder.
type App struct {
	Options
	Store    *store.Store // in the team's scope
	Pipeline *pipeline.Pipeline

	answers   bench.ByScope[*bot.Bot]
	current   bench.ByScope[atomic.Pointer[bench.Snapshot]]
	platforms map[bench.Platform]platform
	outbox    *outbox.Outbox
	lastPanic atomic.Pointer[time.Time]
}

// Open checks the settings and opens the data folder. It makes no request.
func Open(ctx context.Context, o Options) (*App, error) {
	p, err := pipeline.New(o.Config)
	if err != nil {
		return nil, UsageError{fmt.Errorf("config: %w", err)}
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Sleep == nil {
		o.Sleep = clock.Sleep
	}
	if o.Progress != nil {
		p.Progress = o.Progress
	}
	a := &App{Options: o, Pipeline: p}
	open := store.Open
	if o.ReadOnly {
		open = store.OpenToRead
	}
	public, err := open(ctx, o.Data)
	if err != nil {
		return nil, err
	}
	public.OnWait = func(lock string) { a.Log.Info("waiting for another run or delivery on this data folder", "lock", lock) }
	a.Store = public.For(bench.Team)
	p.Store, p.Now, p.Log, p.OnPanic = a.Store, o.Now, o.Log, a.notePanic
	for scope := range a.answers {
		a.answers[scope] = bot.New(bot.Options{
			Past: func(ctx context.Context, day bench.Day) (*bench.Snapshot, error) {
				return a.Pipeline.SnapshotIfAny(ctx, day, bench.Scope(scope))
			},
			Snapshot: a.current[scope].Load, Store: a.Store.For(bench.Scope(scope)), Config: o.Config, Now: o.Now, Log: o.Log, OnPanic: a.notePanic,
		})
	}
	if backup := a.Store.UpgradeBackup; backup != "" {
		a.Log.Info("upgraded the database", "backup", backup)
		a.report(ctx, "cannot rewrite the feeds", a.Publish(ctx)) // the old files may hold what is now private
	}
	if err := a.connect(); err != nil {
		return nil, errors.Join(UsageError{err}, a.Close())
	}
	return a, nil
}

// Close closes the data folder.
func (a *App) Close() error { return a.Store.Close() }

func (a *App) discordAnswerer(server string) bot.Answerer {
	return a.answers[a.Config.Scope(bench.Discord, server)]
}

// refresh has a scope's commands and pages answer from the newest snapshot, whichever process stored it.
func (a *App) refresh(ctx context.Context, scopes ...bench.Scope) error {
	for _, scope := range scopes {
		s, err := a.Pipeline.Snapshot(ctx, "", scope)
		if errors.Is(err, pipeline.ErrNoSnapshot) {
			return nil
		} else if err != nil {
			return err
		}
		a.current[scope].Store(s)
	}
	return nil
}

// snapshot is the scope's newest as last refreshed. Before the first run it is empty.
func (a *App) snapshot(scope bench.Scope) *bench.Snapshot {
	return cmp.Or(a.current[scope].Load(), &bench.Snapshot{})
}

// guard runs work so that a panic in it is logged, makes benchwatch unwell, and is only an error.
func (a *App) guard(what string, work func() error) error {
	return guard.Do(a.Log, a.notePanic, what, work)
}

func (a *App) notePanic() { a.lastPanic.Store(new(a.Now())) }

// Ask answers a command from the terminal.
func (a *App) Ask(ctx context.Context, r bot.Request) (bot.Reply, error) {
	if err := a.refresh(ctx, bench.Team); err != nil {
		return bot.Reply{}, err
	}
	r.Webhooks = a.webhookStacks
	return a.answers[bench.Team].Answer(ctx, r), nil
}
