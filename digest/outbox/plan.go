package outbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"slices"
	"time"

	"benchwatch/digest"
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
		if err := tx.Enqueue(ctx, newDelivery(s.Address, *m, now)); err != nil {
			return err
		}
	}
	if s.Told == was.Told && s.Digested == was.Digested && s.DigestedAt == was.DigestedAt {
		return nil
	}
	return tx.Advance(ctx, &s)
}

func newDelivery(to bench.Address, letter store.PendingDigest, now time.Time) *store.Delivery {
	var id [12]byte
	_, _ = rand.Read(id[:]) // never fails
	return &store.Delivery{ID: hex.EncodeToString(id[:]), Platform: to.Platform, Channel: to.ID, News: letter, Created: store.At(now)}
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

// urgent finds the subscription, if any, under which a channel hears an event without waiting for a digest.
func urgent(c *bench.Channel, e bench.Event) (under *bench.Subscription, ok bool) {
	switch {
	case c.Alerts != nil && digest.Matches(c.Alerts.Filter, e):
		return c.Alerts, true
	case c.Digest != nil && c.Digest.Launches && e.Kind == bench.NewModel && digest.Matches(c.Digest.Filter, e):
		return c.Digest, true
	}
	watched := slices.ContainsFunc(c.Watches, func(w bench.Watch) bool { return w.Covers(e) })
	return &bench.Subscription{}, watched && e.Audience != bench.OtherRanking
}

// atOnce makes one digest of all that a channel hears as soon as it is found, or nil.
func atOnce(c *bench.Channel, digests []bench.Digest) *store.PendingDigest {
	if len(digests) == 0 {
		return nil
	}
	l := newPending(digest.Alert, digests)
	follows := c.Digest != nil && c.Digest.Schedule == nil // its digest follows the daily run
	var events []bench.Event
	anyway := false
	for _, d := range digests {
		if d.Welcome != nil && c.Digest != nil {
			l.Welcome, anyway = d.ID, true
		}
		daily := follows && isDaily(d)
		if daily {
			l.Form, anyway = digest.Daily, anyway || c.Digest.QuietDays
			for _, e := range d.Recap {
				if _, heard := urgent(c, e); !digest.Matches(c.Digest.Filter, e) || slices.Contains(l.Events, e.ID) {
					continue
				} else if heard {
					l.Recap = append(l.Recap, e.ID)
				} else {
					l.Events, l.Ping, events = append(l.Events, e.ID), c.Digest.Ping, append(events, e)
				}
			}
		}
		for _, e := range d.Events {
			under, wanted := urgent(c, e)
			if daily && digest.Matches(c.Digest.Filter, e) {
				wanted, l.Ping = true, cmp.Or(l.Ping, under.Ping, c.Digest.Ping)
			}
			if wanted {
				l.Events, l.Ping, events = append(l.Events, e.ID), cmp.Or(l.Ping, under.Ping), append(events, e)
			}
		}
	}
	if len(digests) > 1 && l.To.Sub(l.From) > 1 {
		l.Form, events = digest.CatchUp, digest.Net(events)
	}
	if len(events)+len(l.Recap) == 0 && !anyway {
		return nil
	}
	return l
}

// scheduled makes a digest that has waited for its local time, or nil.
func scheduled(c *bench.Channel, digests []bench.Digest, today bench.Day) *store.PendingDigest {
	l := &store.PendingDigest{Form: digest.Daily, From: today, To: today}
	if len(digests) > 0 {
		l = newPending(digest.Daily, digests)
	}
	if c.Digest.Schedule.Weekly {
		l.Form = digest.Weekly
	}
	var events []bench.Event
	for _, d := range digests {
		for _, e := range d.Events {
			if _, heard := urgent(c, e); !digest.Matches(c.Digest.Filter, e) {
				continue
			} else if heard {
				l.Recap = append(l.Recap, e.ID)
			} else {
				l.Events, events = append(l.Events, e.ID), append(events, e)
			}
		}
	}
	if events = digest.Net(events); len(events) > 0 {
		l.Ping = c.Digest.Ping
	} else if len(l.Recap) == 0 && !c.Digest.QuietDays {
		return nil
	}
	return l
}
