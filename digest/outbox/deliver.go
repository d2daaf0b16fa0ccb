package outbox

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/clock"
	"benchwatch/store"
)

const (
	concurrentChannels = 64
	flushTries         = 4 // of one message, before a run leaves it to the next
)

// Waits, in units of Pace.
const (
	patience      = 30     // the longest that a channel's turn waits to try again
	badTokenWait  = 5 * 60 // a refused token fails every channel alike
	planEvery     = 20
	shutdownGrace = 5 // for sends under way
)

// Flush plans and sends all that is due, for a process that then ends. Its error says what has not gone out.
func (o *Outbox) Flush(ctx context.Context) error {
	start := o.Now()
	if err := o.plan(ctx); err != nil {
		return err
	}
	var lanes errgroup.Group
	for platform := range o.Senders {
		lanes.Go(func() error { return (&platformWorker{Outbox: o, platform: platform, flush: true}).drain(ctx) })
	}
	if err := lanes.Wait(); err != nil {
		return err
	}
	return o.undelivered(ctx, start)
}

func (o *Outbox) plan(ctx context.Context) error {
	return o.Store.Write(ctx, func(tx *store.Tx) error { return o.Plan(ctx, tx) })
}

// Serve plans and sends until ctx ends. It also finds what another process has stored.
func (o *Outbox) Serve(ctx context.Context) {
	var wg sync.WaitGroup
	for platform := range o.Senders {
		l := &platformWorker{Outbox: o, platform: platform}
		wg.Go(func() { o.every(ctx, o.Pace, l.drain) })
	}
	o.every(ctx, planEvery*o.Pace, o.plan)
	wg.Wait()
}

func (o *Outbox) every(ctx context.Context, period time.Duration, step func(context.Context) error) {
	for wait := time.Duration(0); clock.Sleep(ctx, wait); {
		wait = period
		if err := step(ctx); err != nil && ctx.Err() == nil {
			o.Log.Error("the outbox failed, and will try again", "error", err)
			wait = planEvery * o.Pace
		}
	}
}

// platformWorker sends to one platform.
type platformWorker struct {
	*Outbox
	platform bench.Platform
	flush    bool // try each message now, whatever its back-off, and then give up

	mu   sync.Mutex
	hold time.Time // while the platform takes nothing from us
}

// wait is how long until a message may be tried.
func (l *platformWorker) wait(d *store.Delivery, backOff bool) time.Duration {
	now, at := l.Now(), d.NotBefore
	if backOff {
		at = max(at, d.NextTry)
	}
	if d.LastTry > store.At(now) { // the clock has gone back
		at = 0
	}
	return max(at.Time().Sub(now), l.held(0))
}

// held holds every channel for at least d more, and returns how long they are held.
func (l *platformWorker) held(d time.Duration) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	d = max(d, time.Until(l.hold))
	l.hold = time.Now().Add(d)
	return d
}

// drain works on every channel with a message that is due, until none is left. It keeps looking for
// more meanwhile, so that a slow channel holds up no other.
func (l *platformWorker) drain(ctx context.Context) error {
	busy := map[string]bool{}
	due := func() ([]store.Delivery, error) {
		heads, err := l.Store.Heads(ctx, l.platform)
		return slices.DeleteFunc(heads, func(d store.Delivery) bool {
			return busy[d.Channel] || !l.Serves(d.Address()) || !l.flush && l.wait(&d, true) > 0
		}), err
	}
	if queue, err := due(); err != nil || len(queue) == 0 {
		return err
	}
	unlock, err := l.Store.Lock(ctx, "send-"+string(l.platform))
	if err != nil {
		return err
	}
	defer unlock()
	sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(shutdownGrace*l.Pace, cancel) })()

	type outcome struct {
		channel string
		err     error
	}
	done, look := make(chan outcome), time.NewTicker(l.Pace)
	defer look.Stop()
	queue, err := due()
	for {
		for ; len(queue) > 0 && len(busy) < concurrentChannels && err == nil && ctx.Err() == nil; queue = queue[1:] {
			to := queue[0].Address()
			busy[to.ID] = true
			go func() { done <- outcome{to.ID, l.work(ctx, sending, to)} }()
		}
		if len(busy) == 0 {
			return cmp.Or(err, ctx.Err())
		}
		select {
		case o := <-done:
			if delete(busy, o.channel); !errors.Is(o.err, errUnsubscribed) {
				err = cmp.Or(err, o.err)
			}
		case <-look.C:
			if !l.flush && len(queue) == 0 && err == nil {
				queue, err = due()
			}
		}
	}
}

// work sends a channel's messages in order, as far as they will go. When ctx ends it starts no
// more; a send under way goes on until sending ends.
func (l *platformWorker) work(ctx, sending context.Context, to bench.Address) error {
	for failures := 0; failures < flushTries; {
		d, err := l.next(sending, to)
		if err != nil || d == nil {
			return err
		}
		wait := l.wait(d, !l.flush || failures > 0)
		// Under serve a channel that must wait gives way to the others, unless they all must.
		if wait > patience*l.Pace || wait > 0 && !l.flush && l.held(0) == 0 || !clock.Sleep(ctx, wait) {
			return nil
		}
		failure, err := l.attempt(sending, d)
		switch {
		case err != nil:
			return err
		case failure == nil || d.State == store.Refused:
			failures = 0
		case failure.Outcome == notify.Gone:
			return nil
		case failure.Outcome == notify.Unauthorised && !l.platform.IsWebhook():
			l.held(badTokenWait * l.Pace)
		case failure.Shared:
			l.held(failure.After)
			failures++
		default:
			failures++
		}
	}
	return nil
}
