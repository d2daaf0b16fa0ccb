package store

import (
	"context"
	"database/sql/driver"
	"time"

	"benchwatch/internal/bench"
)

// Millis is a time in Unix milliseconds. Zero is never.
type Millis int64

// At converts a time.
func At(t time.Time) Millis { return Millis(t.UnixMilli()) }

// Time converts back, in UTC.
func (m Millis) Time() time.Time { return time.UnixMilli(int64(m)).UTC() }

// DeliveryState is what is known of a message that is still in the outbox.
type DeliveryState string

// The states.
const (
	Pending DeliveryState = "pending" // it has not arrived
	Unknown DeliveryState = "unknown" // it may have arrived
	Refused DeliveryState = "refused" // the platform will not take it, even as plain text
)

// PendingDigest says what a message tells. Its words are made when it is sent, so a row stays small.
type PendingDigest struct {
	Digest  string    `json:"digest,omitempty"` // the digest to link to, if there is just one
	Form    string    `json:"form"`
	From    bench.Day `json:"from"`
	To      bench.Day `json:"to"`
	Events  []string  `json:"events,omitempty"`
	Recap   []string  `json:"recap,omitempty"`   // events that the channel has heard already
	Welcome string    `json:"welcome,omitempty"` // the digest that holds the welcome
	Ping    string    `json:"ping,omitempty"`
}

// Value stores it as JSON.
func (p PendingDigest) Value() (driver.Value, error) { return asJSON[PendingDigest]{p}.Value() }

// Scan undoes Value.
func (p *PendingDigest) Scan(column any) error { return scanJSON(column, p) }

// Delivery is one message on its way to one channel.
type Delivery struct {
	Seq       int64
	ID        string
	Platform  bench.Platform
	Channel   string
	News      PendingDigest `db:"letter"`
	State     DeliveryState
	Plain     bool
	Tries     int
	Reason    string // of the last failure
	Created   Millis
	FirstTry  Millis `db:"first_try"`
	LastTry   Millis `db:"last_try"`
	NotBefore Millis `db:"not_before"` // a wait that must be honoured
	NextTry   Millis `db:"next_try"`   // our own back-off
}

// Address is where the message goes.
func (d *Delivery) Address() bench.Address { return bench.Address{Platform: d.Platform, ID: d.Channel} }

// Enqueue adds a message to the outbox, as pending and in its rich form. Seq is zero for the end of the queue.
func (t *Tx) Enqueue(ctx context.Context, d *Delivery) error {
	return t.exec(uncut(ctx), `
		INSERT INTO outbox (seq, id, platform, channel, letter, state, plain, tries, reason, created, first_try, last_try, not_before, next_try)
		VALUES (nullif(?, 0), ?, ?, ?, ?, 'pending', 0, ?, ?, ?, 0, ?, ?, ?)`,
		d.Seq, d.ID, d.Platform, d.Channel, d.News, d.Tries, d.Reason, d.Created, d.LastTry, d.NotBefore, d.NextTry)
}

// UpdateDelivery records an attempt. It returns ErrNotFound if the channel has unsubscribed meanwhile.
func (t *Tx) UpdateDelivery(ctx context.Context, d *Delivery) error {
	return t.get(ctx, &d.Seq, `
		UPDATE outbox SET state = ?, plain = ?, tries = ?, reason = ?, first_try = ?, last_try = ?, not_before = ?, next_try = ?
		WHERE id = ? RETURNING seq`,
		d.State, d.Plain, d.Tries, d.Reason, d.FirstTry, d.LastTry, d.NotBefore, d.NextTry, d.ID)
}

// Dequeue removes a message from the outbox.
func (t *Tx) Dequeue(ctx context.Context, d *Delivery) error {
	return t.exec(ctx, `DELETE FROM outbox WHERE id = ?`, d.ID)
}

// Queue is a channel's waiting messages, oldest first.
func (r reader) Queue(ctx context.Context, a bench.Address) ([]Delivery, error) {
	return r.deliveries(ctx, `platform = ? AND channel = ? AND state != 'refused'`, a.Platform, a.ID)
}

// Heads is the oldest waiting message of each of a platform's channels that is not paused.
func (r reader) Heads(ctx context.Context, p bench.Platform) ([]Delivery, error) {
	return r.deliveries(ctx, `seq IN (
		SELECT min(seq) FROM outbox o CROSS JOIN channels c ON c.platform = o.platform AND c.id = o.channel
		WHERE o.platform = ? AND state != 'refused' AND paused = '' GROUP BY channel)`, p)
}

// Refusals lists the messages that a platform has refused for good since a time.
func (r reader) Refusals(ctx context.Context, since time.Time) ([]Delivery, error) {
	return r.deliveries(ctx, `state = 'refused' AND last_try >= ?`, At(since))
}

func (r reader) deliveries(ctx context.Context, where string, args ...any) (all []Delivery, err error) {
	err = r.list(uncut(ctx), &all, `
		SELECT seq, id, platform, channel, letter, state, plain, tries, reason, created, first_try, last_try, not_before, next_try
		FROM outbox WHERE `+where+` ORDER BY seq`, args...)
	return all, err
}
