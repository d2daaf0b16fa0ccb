package outbox

import (
	"cmp"
	"context"
	"slices"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/store"
)

// runGrace is how long a scheduled digest waits for a daily run that is due at about the same time.
const runGrace = time.Hour

// Plan puts in the outbox every message that has become due. It moves each channel's cursors in the
// same transaction, so news is planned exactly once however often it is called.
func (o *Outbox) Plan(ctx context.Context, tx *store.Tx) error {
	subscribers, err := tx.Subscribers(ctx)
	if err != nil {
		return err
	}
	last, err := tx.LastDigest(ctx)
	if err != nil {
		return err
	}
	now := o.Now()
	var byScope bench.ByScope[[]store.Subscriber]
	for _, s := range subscribers {
		// A paused channel keeps its cursors, and gets one catch-up when it resumes.
		if s.Paused == "" && o.Serves(s.Address) {
			scope := o.Scope(s.Platform, s.Server)
			byScope[scope] = append(byScope[scope], s)
		}
	}
	for scope, subscribers := range byScope {
		news, err := unplanned(ctx, tx.For(bench.Scope(scope)), subscribers, last, now)
		if err != nil {
			return err
		}
		for _, s := range subscribers {
			if err := planChannel(ctx, tx, s, news, last, now); err != nil {
				return err
			}
		}
	}
	return nil
}

// unplanned is the digests that any of the channels has yet to be weighed for, oldest first.
func unplanned(ctx context.Context, tx *store.Tx, subscribers []store.Subscriber, last int64, now time.Time) ([]bench.Digest, error) {
	oldest := last
	for _, s := range subscribers {
		oldest = min(oldest, s.Told)
		if !due(&s, now).IsZero() {
			oldest = min(oldest, s.Digested)
		}
	}
	digests, err := tx.Digests(ctx, store.DigestQuery{After: oldest})
	digests = slices.DeleteFunc(digests, func(d bench.Digest) bool { return d.Replayed })
	slices.Reverse(digests)
	return digests, err
}

func planChannel(ctx context.Context, tx *store.Tx, s store.Subscriber, digests []bench.Digest, last int64, now time.Time) error {
	after := func(seq int64) []bench.Digest {
		i, _ := slices.BinarySearchFunc(digests, seq+1, func(d bench.Digest, seq int64) int { return cmp.Compare(d.Seq, seq) })
		return digests[i:]
	}
	was := s
	messages := []*store.PendingDigest{atOnce(&s.Channel, after(s.Told))}
	s.Told = last
	if at := due(&s, now); !at.IsZero() {
		if news := after(s.Digested); now.Sub(at) >= runGrace || slices.ContainsFunc(news, isDaily) {
			messages = append(messages, scheduled(&s.Channel, news, bench.DayOf(at)))
			s.Digested, s.DigestedAt = last, store.At(at)
		}
	} else if s.Digest == nil || s.Digest.Schedule == nil {
		s.Digested = last
	}
	for _, m := range messages {
		if m == nil {
			continue
		}
		d := &store.Delivery{ID: notify.NewID(), Platform: s.Platform, Channel: s.ID, News: *m, Created: store.At(now)}
		if err := tx.Enqueue(ctx, d); err != nil {
			return err
		}
	}
	if s.Told == was.Told && s.Digested == was.Digested && s.DigestedAt == was.DigestedAt {
		return nil
	}
	return tx.Advance(ctx, &s)
}

func isDaily(d bench.Digest) bool { return !d.Alert }

// due is the scheduled time of a digest that has not been planned yet, or zero.
func due(s *store.Subscriber, now time.Time) time.Time {
	if s.Digest == nil || s.Digest.Schedule == nil {
		return time.Time{}
	}
	at, done := s.Digest.Schedule.Last(now), max(s.DigestedAt, store.At(s.Digest.Since))
	if done.Time().After(now.Add(24 * time.Hour)) { // written by a clock that was ahead
		done = s.DigestedAt
		if done.Time().After(now) {
			done = 0
		}
	}
	if store.At(at) <= done {
		return time.Time{}
	}
	return at
}
