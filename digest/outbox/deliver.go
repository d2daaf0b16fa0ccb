package outbox

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/store"
)

const (
	flushTries    = 4                // of one message, before a run leaves it to the next
	patience      = 30 * time.Second // the longest that a channel's turn waits to try again
	badTokenWait  = 5 * time.Minute  // a refused token fails every channel alike
	shutdownGrace = time.Second      // for sends under way; one that is cut off is read back later
)

// platformWorker sends to one platform.
type platformWorker struct {
	*Outbox
	platform bench.Platform
	flush    bool // try each message now, whatever its back-off, and then give up

	mu        sync.Mutex
	heldUntil time.Time // while the platform takes nothing from us
}

// hold keeps every channel waiting for at least d.
func (w *platformWorker) hold(d time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if until := w.Now().Add(d); until.After(w.heldUntil) {
		w.heldUntil = until
	}
}

// held is how long every channel must still wait.
func (w *platformWorker) held() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	return max(0, w.heldUntil.Sub(w.Now()))
}

// wait is how long until a message may be tried.
func (w *platformWorker) wait(d *store.Delivery, backOff bool) time.Duration {
	now, at := w.Now(), d.NotBefore
	if backOff {
		at = max(at, d.NextTry)
	}
	if d.LastTry > store.At(now) { // the clock has gone back
		at = 0
	}
	return max(at.Time().Sub(now), w.held())
}

// due lists the oldest message of each channel that should be worked on now.
func (w *platformWorker) due(ctx context.Context, busy map[string]bool) ([]store.Delivery, error) {
	heads, err := w.Store.Heads(ctx, w.platform)
	return slices.DeleteFunc(heads, func(d store.Delivery) bool {
		tooEarly := !w.flush && w.wait(&d, true) > 0
		return tooEarly || busy[d.Channel] || !w.Serves(d.Address())
	}), err
}

// drain works on every channel with a message that is due, until none is left. It keeps looking for
// more meanwhile, so that a slow channel holds up no other.
func (w *platformWorker) drain(ctx context.Context) error {
	if queue, err := w.due(ctx, nil); err != nil || len(queue) == 0 {
		return err
	}
	unlock, err := w.Store.Lock(ctx, "send-"+string(w.platform))
	if err != nil {
		return err
	}
	defer unlock()
	sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(shutdownGrace, cancel) })()

	type result struct {
		channel string
		err     error
	}
	done, busy := make(chan result, notify.Concurrency), map[string]bool{}
	look := time.NewTicker(lookEvery)
	defer look.Stop()
	queue, err := w.due(ctx, busy)
	for {
		for len(queue) > 0 && len(busy) < notify.Concurrency && err == nil && ctx.Err() == nil {
			to := queue[0].Address()
			queue = queue[1:]
			busy[to.ID] = true
			work := func(ctx context.Context) error { return w.work(ctx, sending, to) }
			go func() { done <- result{to.ID, w.guard(ctx, work)} }()
		}
		if len(busy) == 0 {
			return cmp.Or(err, ctx.Err())
		}
		select {
		case r := <-done:
			delete(busy, r.channel)
			if !errors.Is(r.err, errUnsubscribed) {
				err = cmp.Or(err, r.err)
			}
		case <-look.C:
			if !w.flush && len(queue) == 0 && err == nil {
				queue, err = w.due(ctx, busy)
			}
		}
	}
}

// work sends a channel's messages in order, as far as they will go. When ctx ends it starts no
// more; a send under way goes on until sending ends.
func (w *platformWorker) work(ctx, sending context.Context, to bench.Address) error {
	for failures := 0; failures < flushTries; {
		d, err := w.next(sending, to)
		if err != nil || d == nil {
			return err
		}
		wait := w.wait(d, !w.flush || failures > 0)
		// Under serve a channel that must wait gives way to the others, unless they all must.
		givesWay := wait > 0 && !w.flush && w.held() == 0
		if givesWay || wait > patience || !w.Sleep(ctx, wait) {
			return nil
		}
		failure, err := w.attemptGuarded(sending, d)
		switch {
		case err != nil:
			return err
		case failure == nil || d.State == store.Refused:
			failures = 0
		case failure.Outcome == notify.Gone:
			return nil
		case failure.Outcome == notify.Unauthorised && !w.platform.IsWebhook():
			w.hold(badTokenWait)
			return nil
		case failure.Shared:
			w.hold(failure.After)
			failures++
		default:
			failures++
		}
	}
	return nil
}
