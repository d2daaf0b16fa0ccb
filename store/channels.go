package store

import (
	"context"
	"errors"

	"benchwatch/internal/bench"
)

// Subscriber is a channel with how far its news has been planned.
type Subscriber struct {
	bench.Channel
	Mark       string // tells a webhook's new address from its old one
	Told       int64  // the last digest weighed for news that goes out at once
	Digested   int64  // the last digest weighed for its scheduled digest
	DigestedAt Millis // when that digest was due
}

// Subscribers lists every channel that asks for news.
func (r reader) Subscribers(ctx context.Context) ([]Subscriber, error) {
	return r.subscribers(ctx, `ORDER BY platform, id`)
}

// Channels is what each of the Subscribers asks for.
func (r reader) Channels(ctx context.Context) ([]bench.Channel, error) {
	subscribers, err := r.Subscribers(ctx)
	channels := make([]bench.Channel, len(subscribers))
	for i, s := range subscribers {
		channels[i] = s.Channel
	}
	return channels, err
}

// Paused lists the channels that nothing can be delivered to.
func (r reader) Paused(ctx context.Context) ([]Subscriber, error) {
	return r.subscribers(ctx, `WHERE paused != '' ORDER BY platform, id`)
}

// Subscriber finds one channel. An unknown one is empty, and starts from now.
func (r reader) Subscriber(ctx context.Context, a bench.Address) (Subscriber, error) {
	found, err := r.subscribers(ctx, `WHERE platform = ? AND id = ?`, a.Platform, a.ID)
	if len(found) > 0 {
		return found[0], nil
	}
	last, lastErr := r.LastDigest(ctx)
	return Subscriber{Channel: bench.Channel{Address: a}, Told: last, Digested: last}, errors.Join(err, lastErr)
}

// Channel returns what a channel asks for, which is nothing if it is unknown.
func (r reader) Channel(ctx context.Context, a bench.Address) (bench.Channel, error) {
	s, err := r.Subscriber(ctx, a)
	return s.Channel, err
}

func (r reader) subscribers(ctx context.Context, where string, args ...any) ([]Subscriber, error) {
	var rows []struct {
		Body           asJSON[bench.Channel]
		Paused, Mark   string
		Told, Digested int64
		DigestedAt     Millis `db:"digested_at"`
	}
	if err := r.list(uncut(ctx), &rows, `SELECT body, paused, mark, told, digested, digested_at FROM channels `+where, args...); err != nil {
		return nil, err
	}
	subscribers := make([]Subscriber, len(rows))
	for i, row := range rows {
		subscribers[i] = Subscriber{row.Body.V, row.Mark, row.Told, row.Digested, row.DigestedAt}
		subscribers[i].Paused = row.Paused
	}
	return subscribers, nil
}

// UpdateChannel changes a channel in one transaction.
func (s *Store) UpdateChannel(ctx context.Context, a bench.Address, change func(*bench.Channel) error) error {
	return s.Write(ctx, func(t *Tx) error {
		return t.UpdateSubscriber(ctx, a, func(s *Subscriber) error { return change(&s.Channel) })
	})
}

// UpdateSubscriber changes a channel. One that is left asking for nothing is forgotten, with its
// unsent messages. One that is resumed tries them at once.
func (t *Tx) UpdateSubscriber(ctx context.Context, a bench.Address, change func(*Subscriber) error) error {
	s, err := t.Subscriber(ctx, a)
	if err != nil {
		return err
	}
	wasPaused, hadDigest := s.Paused != "", s.Digest != nil
	if err := change(&s); err != nil {
		return err
	}
	if s.Empty() {
		return t.exec(ctx, `DELETE FROM channels WHERE platform = ? AND id = ?`, a.Platform, a.ID)
	}
	if !hadDigest {
		if s.Digested, err = t.LastDigest(ctx); err != nil {
			return err
		}
	}
	if wasPaused && s.Paused == "" {
		if err := t.exec(ctx, `UPDATE outbox SET next_try = 0, not_before = 0, reason = '' WHERE platform = ? AND channel = ?`, a.Platform, a.ID); err != nil {
			return err
		}
	}
	body := s.Channel
	body.Paused = ""
	return t.exec(ctx, `
		INSERT INTO channels (platform, id, body, paused, mark, told, digested, digested_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
		ON CONFLICT DO UPDATE SET body = ?3, paused = ?4, mark = ?5, told = ?6, digested = ?7, digested_at = ?8`,
		a.Platform, a.ID, asJSON[bench.Channel]{body}, s.Paused, s.Mark, s.Told, s.Digested, s.DigestedAt)
}

// Advance records how far a channel's news has been planned.
func (t *Tx) Advance(ctx context.Context, s *Subscriber) error {
	return t.exec(uncut(ctx), `UPDATE channels SET told = ?, digested = ?, digested_at = ? WHERE platform = ? AND id = ?`,
		s.Told, s.Digested, s.DigestedAt, s.Platform, s.ID)
}
