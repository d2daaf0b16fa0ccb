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
	ofLaunch := e.Kind == bench.NewModel || e.Kind == bench.FollowUp || e.Facts.Claim == bench.NewModel
	switch {
	case c.Alerts != nil && digest.Wants(c.Alerts.Filter, e):
		return c.Alerts, true
	case c.Digest != nil && c.Digest.Launches && ofLaunch && digest.Wants(c.Digest.Filter, e):
		return c.Digest, true
	}
	watched := slices.ContainsFunc(c.Watches, func(w bench.Watch) bool { return w.Covers(e) }) && c.Rules.Allow(e)
	return &bench.Subscription{}, watched && e.Audience != bench.OtherRanking
}

// draft is a message that is being planned.
type draft struct {
	*store.PendingDigest
	events []bench.Event
}

// tell adds an event, with the ping of the first of those subscriptions that it is worth.
func (m *draft) tell(e bench.Event, under ...*bench.Subscription) {
	m.Events, m.events = append(m.Events, e.ID), append(m.events, e)
	for _, s := range under {
		if digest.Pings(s.Filter, e) {
			m.Ping = cmp.Or(m.Ping, s.Ping)
		}
	}
}

// digestOf adds an event that the channel's digest wants: as a recap, if it was sent at once.
func (m *draft) digestOf(c *bench.Channel, e bench.Event) {
	if !digest.Wants(c.Digest.Filter, e) {
		return
	}
	if _, heard := urgent(c, e); heard {
		m.Recap = append(m.Recap, e.ID)
	} else {
		m.tell(e, c.Digest)
	}
}

// atOnce makes one digest of all that a channel hears as soon as it is found, or nil.
func atOnce(c *bench.Channel, digests []bench.Digest) *store.PendingDigest {
	if len(digests) == 0 {
		return nil
	}
	m := draft{PendingDigest: newPending(digest.Alert, digests)}
	follows := c.Digest != nil && c.Digest.Schedule == nil // its digest follows the daily run
	anyway := false
	for _, d := range digests {
		if d.Welcome != nil && c.Digest != nil {
			m.Welcome, anyway = d.ID, true
		}
		daily := follows && isDaily(d)
		if daily {
			m.Form, anyway = digest.Daily, anyway || c.Digest.QuietDays
			for _, e := range d.Recap {
				if !slices.Contains(m.Events, e.ID) {
					m.digestOf(c, e)
				}
			}
		}
		for _, e := range d.Events {
			under, now := urgent(c, e)
			if daily && digest.Wants(c.Digest.Filter, e) {
				m.tell(e, under, c.Digest)
			} else if now {
				m.tell(e, under)
			}
		}
	}
	if len(digests) > 1 && m.To.Sub(m.From) > 1 {
		m.Form, m.events = digest.CatchUp, digest.Net(m.events)
	}
	if len(m.events)+len(m.Recap) == 0 && !anyway {
		return nil
	}
	return m.PendingDigest
}

// scheduled makes a digest that has waited for its local time, or nil.
func scheduled(c *bench.Channel, digests []bench.Digest, today bench.Day) *store.PendingDigest {
	m := draft{PendingDigest: &store.PendingDigest{Form: digest.Daily, From: today, To: today}}
	if len(digests) > 0 {
		m.PendingDigest = newPending(digest.Daily, digests)
	}
	if c.Digest.Schedule.Weekly {
		m.Form = digest.Weekly
	}
	for _, d := range digests {
		for _, e := range d.Events {
			m.digestOf(c, e)
		}
	}
	if len(digest.Net(m.events)) > 0 {
		return m.PendingDigest
	}
	m.Events, m.Ping = nil, ""
	if len(m.Recap) == 0 && !c.Digest.QuietDays {
		return nil
	}
	return m.PendingDigest
}
