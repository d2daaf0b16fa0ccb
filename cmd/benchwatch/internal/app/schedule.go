package app

import (
	"context"
	"time"

	"benchwatch/pipeline"
)

const retryRun = 15 * time.Minute

// scheduler starts the daily run and the polls between. It goes by calendar date and by what is
// stored, so a restart, a clock change or a run by another process neither skips nor doubles a day.
type scheduler struct {
	*App
	done func(error) // hears how each run ended

	poller             pipeline.Poller
	lastFail, lastRead time.Time
}

func (s *scheduler) tick(ctx context.Context) {
	now := s.Now()
	// Abs, since a clock that has gone back must not put these off for as long as it went.
	since := func(t time.Time) time.Duration { return now.Sub(t).Abs() }
	head, err := s.Store.Head(ctx)
	switch poll := s.Config.Schedule.Poll; {
	case err != nil:
		s.report(ctx, "cannot read the database", err)
	case head.Day < s.Config.Today(s.Config.Daily().Last(now)) && since(s.lastFail) >= retryRun:
		d, err := s.take(ctx, pipeline.Options{Scheduled: true})
		s.lastRead = now
		if err != nil {
			s.lastFail = now
		}
		if d != nil {
			s.Log.Info("the daily run is stored", "date", d.Date, "events", len(d.Events))
		}
		s.done(err)
		s.report(ctx, "the daily run failed", err)
	case poll > 0 && since(s.lastRead) >= poll:
		s.poller.Pipeline, s.lastRead = s.Pipeline, now
		launches, err := s.poller.Poll(ctx, s.outbox.Plan)
		if err == nil && len(launches) > 0 {
			s.Log.Info("found launches between runs", "models", len(launches))
			err = s.Publish(ctx)
		}
		s.report(ctx, "cannot poll the catalogues", err)
	}
}
