package app

import (
	"context"
	"time"

	"benchwatch/internal/bench"
)

const (
	// settleBackup is how long a run's messages get to go out first, so that a restore does not send them again.
	settleBackup = 5 * time.Minute
	retryBackup  = time.Hour
)

// backupKeeper backs up each day that has been run, by this process or another.
type backupKeeper struct {
	*App
	done func(error) // hears how each try ended

	day         bench.Day // the newest that it has seen
	seen, tried time.Time
}

func (b *backupKeeper) tick(ctx context.Context) {
	head, err := b.Store.Head(ctx)
	if err != nil || head.Day == "" {
		return // the monitor tells of a database that cannot be read
	}
	if head.Day != b.day {
		b.day, b.seen, b.tried = head.Day, b.Now(), time.Time{}
	}
	if b.Now().Sub(b.tried).Abs() < retryBackup {
		return
	}
	if b.Now().Sub(b.seen).Abs() < settleBackup && b.sending(ctx) {
		return
	}
	path, err := b.Store.BackUpDay(ctx, b.day)
	b.tried = b.Now()
	b.done(err)
	b.report(ctx, "the daily backup failed", err)
	if path != "" {
		b.Log.Info("backed up the database", "file", path)
	}
}

func (b *backupKeeper) sending(ctx context.Context) bool {
	report, err := b.checkDelivery(ctx, true)
	return err == nil && report.outbox.Waiting > 0
}
