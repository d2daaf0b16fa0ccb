package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"benchwatch/cmd/benchwatch/internal/limit"
	"benchwatch/internal/bench"
)

// shutdownGrace is how long requests under way may go on once serve is told to stop.
const shutdownGrace = time.Second

// ServeOptions choose what Serve does besides answering.
type ServeOptions struct {
	Schedule bool   // run daily and poll between
	Backups  bool   // keep a backup of each day
	Notice   string // a banner on every page
}

// Serve runs the bots, the outbox, the site and the schedule until ctx ends.
func (a *App) Serve(ctx context.Context, listener net.Listener, o ServeOptions) error {
	defer listener.Close()
	a.Config.Listen = listener.Addr().String()
	pages, err := a.site(ctx, o.Notice)
	if err != nil {
		return err
	}
	stopServing, err := a.startServing(ctx, o.Schedule)
	if err != nil {
		return err
	}
	defer stopServing()
	if addr, ok := listener.Addr().(*net.TCPAddr); ok && (!addr.IP.IsLoopback() || a.Config.BaseURL != "") {
		a.warnOfSharing()
	}

	group, ctx := errgroup.WithContext(ctx)
	monitor := newMonitor(a, o.Schedule)
	mux := http.NewServeMux()
	mux.Handle("/", limit.Pages(pages))
	mux.Handle("GET /healthz", monitor)
	mux.Handle("GET /metrics", monitor.metrics())
	for _, p := range a.platforms {
		p.Routes(mux)
		group.Go(func() error { return p.Run(ctx) })
	}
	server := limit.NewServer(mux)
	server.ErrorLog = slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn)
	group.Go(func() error { return server.Serve(listener) })
	group.Go(func() error {
		<-ctx.Done()
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		if server.Shutdown(grace) != nil {
			return server.Close()
		}
		return nil
	})
	background := func(task func(context.Context)) {
		group.Go(func() error {
			task(ctx)
			return nil
		})
	}
	background(a.outbox.Serve)
	background(a.fillInServers)
	background(a.recompute)
	background(func(ctx context.Context) {
		a.every(ctx, time.Second, func() {
			a.report(ctx, "cannot load the newest snapshot", a.refresh(ctx, bench.Public, bench.Team))
			monitor.noteConnections()
		})
	})
	if o.Backups {
		b := &backupKeeper{App: a, done: monitor.noteBackup}
		background(func(ctx context.Context) { a.every(ctx, 2*time.Second, func() { b.tick(ctx) }) })
	}
	if o.Schedule {
		s := &scheduler{App: a, done: monitor.noteRun}
		background(func(ctx context.Context) { a.every(ctx, 10*time.Second, func() { s.tick(ctx) }) })
	}

	a.Log.Info("serving", "address", "http://"+a.Config.Listen, "schedule", o.Schedule)
	if err := group.Wait(); !errors.Is(err, http.ErrServerClosed) && !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func (a *App) every(ctx context.Context, period time.Duration, step func()) {
	for ctx.Err() == nil {
		_ = a.guard("background work", func() error { // which logs its one error, a panic
			step()
			return nil
		})
		a.Sleep(ctx, period)
	}
}

func (a *App) recompute(ctx context.Context) {
	a.report(ctx, "cannot recompute history", a.guard("the recompute", func() error {
		days, err := a.Pipeline.Recompute(ctx)
		if days > 0 {
			a.Log.Info("recomputed history by the new method", "days", days)
		}
		return err
	}))
}

// report logs a failure of background work, unless a shutdown caused it.
func (a *App) report(ctx context.Context, what string, err error) {
	if err != nil && ctx.Err() == nil {
		a.Log.Error(what, "error", err)
	}
}
