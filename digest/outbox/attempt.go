package outbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"benchwatch/digest"
	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/guard"
	"benchwatch/store"
)

const (
	settle       = 5 * time.Second // for a request that was cut off to take effect or fail
	firstBackOff = time.Second     // between tries; it doubles
	maxBackOff   = 450 * time.Second
	mergeAt      = 3 // waiting messages become one catch-up
)

// next is a channel's oldest waiting message, or nil.
func (o *Outbox) next(ctx context.Context, to bench.Address) (*store.Delivery, error) {
	queue, err := o.Store.Queue(ctx, to)
	if err != nil || len(queue) == 0 {
		return nil, err
	}
	head := queue[0]
	worthMerging := len(queue) >= mergeAt || head.News.Form == digest.CatchUp
	if head.State != store.Pending || len(queue) == 1 || !worthMerging {
		return &head, nil
	}
	merged := head // whose place and back-off it keeps
	merged.ID, merged.News, merged.Plain, merged.FirstTry = notify.NewID(), catchUp(queue), false, 0
	return &merged, o.Store.Write(ctx, func(tx *store.Tx) error {
		for _, d := range queue {
			if err := tx.Dequeue(ctx, &d); err != nil {
				return err
			}
		}
		return tx.Enqueue(ctx, &merged)
	})
}

// attemptGuarded makes a panic a failure of this one message, which backs off while the other channels go on.
func (o *Outbox) attemptGuarded(ctx context.Context, d *store.Delivery) (failure *notify.Failure, err error) {
	err = o.guard(ctx, func(ctx context.Context) (err error) {
		failure, err = o.attempt(ctx, d)
		return err
	})
	if _, panicked := errors.AsType[guard.Panic](err); panicked {
		d.Tries++
		return o.fail(ctx, d, notify.Classify(err))
	}
	return failure, err
}

// attempt takes a message one step on, and returns why it has not arrived, if it has not.
func (o *Outbox) attempt(ctx context.Context, d *store.Delivery) (*notify.Failure, error) {
	view, err := o.view(ctx, d.Address(), d.News)
	if err != nil {
		return nil, err
	}
	dealtWith, err := o.amend(ctx, d, view.Events)
	if err != nil {
		return nil, err
	}
	view.Events = slices.DeleteFunc(view.Events, func(e bench.Event) bool { return dealtWith[e.ID] })
	if len(d.News.Events) > 0 && view.Empty() { // its news has cancelled out, or gone into earlier posts
		return nil, o.record(ctx, d, (*store.Tx).Dequeue)
	}
	envelope := notify.Envelope{
		ID: d.ID, Channel: d.Channel, Message: view.Message(), Events: view.Events, Ping: d.News.Ping, Plain: d.Plain, FirstTry: d.FirstTry.Time(),
	}
	var post *store.Post
	if amendable(view.Events) {
		post = &store.Post{ID: d.ID, News: d.News, Plain: d.Plain, Created: d.Created}
		post.News.Events = slices.DeleteFunc(slices.Clone(d.News.Events), func(id string) bool { return dealtWith[id] })
		envelope.OnPosted = func(messageID string) { post.Message = messageID }
	}
	if d.State == store.Unknown && !d.Platform.IsWebhook() {
		asked := o.Now()
		found, err := o.Senders[d.Platform].Find(ctx, envelope)
		settled := d.LastTry.Time().Add(settle)
		switch {
		case err != nil:
			return o.fail(ctx, d, notify.Classify(err))
		case found:
			return nil, o.recordArrival(ctx, d, post)
		case asked.Before(settled) && store.At(asked) >= d.LastTry: // unless the clock has gone back
			d.NotBefore = store.At(settled) + 1
			return &notify.Failure{Outcome: notify.Unknown, Reason: "waiting to see whether it arrived"}, o.record(ctx, d, (*store.Tx).UpdateDelivery)
		}
	}
	return o.send(ctx, d, envelope, post)
}

// send posts a message once, and records what became of it. It is marked unknown first, so a crash
// at any point leads to a read-back.
func (o *Outbox) send(ctx context.Context, d *store.Delivery, envelope notify.Envelope, post *store.Post) (*notify.Failure, error) {
	now := o.Now()
	if d.FirstTry == 0 || d.FirstTry > store.At(now) {
		d.FirstTry = store.At(now)
	}
	d.State, d.Tries, d.LastTry, d.NotBefore, d.NextTry = store.Unknown, d.Tries+1, store.At(now), 0, 0
	if err := o.record(ctx, d, (*store.Tx).UpdateDelivery); err != nil {
		return nil, err
	}
	envelope.FirstTry = d.FirstTry.Time()
	err := o.Senders[d.Platform].Send(ctx, envelope)
	if err == nil {
		return nil, o.recordArrival(ctx, d, post)
	}
	failure := notify.Classify(err)
	d.LastTry = store.At(o.Now())
	switch {
	case failure.Outcome == notify.Refused && d.Plain:
		d.State = store.Refused
	case failure.Outcome == notify.Refused:
		d.State, d.Plain = store.Pending, true
	case failure.Outcome != notify.Unknown:
		d.State = store.Pending
	}
	return o.fail(ctx, d, failure)
}

// recordArrival takes a message out of the outbox, and keeps its post unless that is nil.
func (o *Outbox) recordArrival(ctx context.Context, d *store.Delivery, post *store.Post) error {
	err := o.record(ctx, d, func(tx *store.Tx, ctx context.Context, d *store.Delivery) error {
		if err := tx.Dequeue(ctx, d); err != nil || post == nil {
			return err
		}
		return tx.PutPost(ctx, d.Address(), *post)
	})
	switch {
	case err == nil:
		return nil
	case d.Platform.IsWebhook():
		return fmt.Errorf("a message that was posted to %s could not be recorded, and will be posted again: %w", d.Address(), err)
	}
	return fmt.Errorf("a message that was posted to %s could not be recorded: %w", d.Address(), err)
}

// backOff is the wait after so many tries. It comes from the stored count, so it outlasts a restart.
func backOff(tries int) time.Duration {
	const mostDoublings = 20 // far past maxBackOff, and short of an overflow
	return min(firstBackOff<<min(max(tries-1, 0), mostDoublings), maxBackOff)
}

// fail records a failure with the time of the next try, and pauses a channel that is gone.
func (o *Outbox) fail(ctx context.Context, d *store.Delivery, f *notify.Failure) (*notify.Failure, error) {
	now := o.Now()
	d.Reason, d.NotBefore = f.Reason, store.At(now.Add(min(f.After, notify.MaxWait)))
	if d.State == store.Unknown && f.Outcome != notify.Unknown {
		d.Tries++ // the read-back failed, and backs off like a send
	}
	goesAsPlainText := f.Outcome == notify.Refused && d.State != store.Unknown
	if f.After == 0 && !goesAsPlainText {
		d.NextTry = store.At(now.Add(backOff(d.Tries)))
	}
	what := "a message has not gone out yet"
	if f.Outcome == notify.Gone {
		what = "a channel is paused until `benchwatch doctor --send` resumes it"
	} else if d.State == store.Refused {
		what = "a message is given up"
	}
	o.Log.Warn(what, "channel", d.Address().String(), "state", d.State, "reason", f.Reason)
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
