package outbox

import (
	"context"
	"errors"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/store"
)

// Waits, in units of Pace.
const (
	settle     = 5       // for a request that was cut off to take effect or fail
	maxBackOff = 15 * 60 // between tries
)

const (
	mergeAt = 3 // waiting messages become one catch-up
	maxWait = 24 * time.Hour
)

// next is a channel's oldest waiting message, or nil.
func (o *Outbox) next(ctx context.Context, to bench.Address) (*store.Delivery, error) {
	queue, err := o.Store.Queue(ctx, to)
	if err != nil || len(queue) == 0 {
		return nil, err
	}
	head := queue[0]
	if head.State != store.Pending || len(queue) == 1 || len(queue) < mergeAt && head.News.Form != formCatchUp {
		return &head, nil
	}
	merged := newDelivery(to, catchUp(queue), head.Created.Time())
	merged.Seq, merged.State, merged.Tries, merged.Reason = head.Seq, store.Pending, head.Tries, head.Reason
	merged.LastTry, merged.NotBefore, merged.NextTry = head.LastTry, head.NotBefore, head.NextTry
	return merged, o.Store.Write(ctx, func(tx *store.Tx) error {
		for _, d := range queue {
			if err := tx.Dequeue(ctx, &d); err != nil {
				return err
			}
		}
		if err := tx.Enqueue(ctx, merged); err != nil {
			return err
		}
		return tx.UpdateDelivery(ctx, merged)
	})
}

// attempt takes a message one step on, and returns why it has not arrived, if it has not. The
// message is marked unknown before it is sent, so a crash at any point leads to a read-back.
func (o *Outbox) attempt(ctx context.Context, d *store.Delivery) (*notify.Failure, error) {
	m, err := o.compose(ctx, d)
	if err != nil {
		return nil, err
	}
	sender := o.Senders[d.Platform]
	envelope := notify.Envelope{ID: d.ID, Channel: d.Channel, Message: m, Ping: d.News.Ping, Plain: d.Plain, FirstTry: d.FirstTry.Time()}
	if d.State == store.Unknown && !d.Platform.IsWebhook() {
		asked := o.Now()
		found, err := sender.Find(ctx, envelope)
		settled := d.LastTry.Time().Add(settle * o.Pace)
		switch {
		case err != nil:
			return o.fail(ctx, d, notify.Classify(err))
		case found:
			return nil, o.record(ctx, d, (*store.Tx).Dequeue)
		case asked.Before(settled) && store.At(asked) >= d.LastTry:
			d.NotBefore = store.At(settled) + 1
			return &notify.Failure{Outcome: notify.Unknown, Reason: "waiting to see whether it arrived"}, o.record(ctx, d, (*store.Tx).UpdateDelivery)
		}
	}

	now := o.Now()
	if d.FirstTry == 0 || d.FirstTry > store.At(now) {
		d.FirstTry = store.At(now)
	}
	d.State, d.Tries, d.LastTry, d.NotBefore, d.NextTry = store.Unknown, d.Tries+1, store.At(now), 0, 0
	if err := o.record(ctx, d, (*store.Tx).UpdateDelivery); err != nil {
		return nil, err
	}
	envelope.FirstTry = d.FirstTry.Time()
	if err = sender.Send(ctx, envelope); err == nil {
		return nil, o.record(ctx, d, (*store.Tx).Dequeue)
	}
	failure := notify.Classify(err)
	switch d.LastTry = store.At(o.Now()); {
	case failure.Outcome == notify.Unknown:
	case failure.Outcome != notify.Refused:
		d.State = store.Pending
	case d.Plain:
		d.State = store.Refused
	default:
		d.State, d.Plain = store.Pending, true
	}
	return o.fail(ctx, d, failure)
}

// fail records a failure with the time of the next try, and pauses a channel that is gone.
func (o *Outbox) fail(ctx context.Context, d *store.Delivery, f *notify.Failure) (*notify.Failure, error) {
	now := o.Now()
	d.Reason, d.NotBefore = f.Reason, store.At(now.Add(min(f.After, maxWait)))
	if d.State == store.Unknown && f.Outcome != notify.Unknown {
		d.Tries++ // the read-back failed, and backs off like a send
	}
	if f.After == 0 && (f.Outcome != notify.Refused || d.State == store.Unknown) {
		d.NextTry = store.At(now.Add(time.Duration(min(1<<min(d.Tries, 20), maxBackOff)) * o.Pace / 2))
	}
	o.Log.Warn("a message has not gone out yet", "channel", d.Address().String(), "state", d.State, "reason", f.Reason)
	return f, o.record(ctx, d, func(tx *store.Tx, ctx context.Context, d *store.Delivery) error {
		if err := tx.UpdateDelivery(ctx, d); err != nil || f.Outcome != notify.Gone {
			return err
		}
		return tx.UpdateSubscriber(ctx, d.Address(), func(s *store.Subscriber) error {
			s.Paused = f.Reason
			return nil
		})
	})
}

// errUnsubscribed means that a message's channel has stopped asking for it.
var errUnsubscribed = errors.New("unsubscribed")

// record writes what has happened to a message, even during a shutdown.
func (o *Outbox) record(ctx context.Context, d *store.Delivery, write func(*store.Tx, context.Context, *store.Delivery) error) error {
	ctx = context.WithoutCancel(ctx)
	err := o.Store.Write(ctx, func(tx *store.Tx) error { return write(tx, ctx, d) })
	if errors.Is(err, store.ErrNotFound) {
		return errUnsubscribed
	}
	return err
}
