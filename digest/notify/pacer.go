package notify

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/time/rate"

	"benchwatch/internal/clock"
)

// EveryKey is the key whose hold stops all requests.
const EveryKey = "*"

// A longer wait goes back to the outbox, which has other channels to serve.
const longestWait = 6 * time.Second

// Pacer keeps requests within a platform's limits: one rate for all of them, and for each key, such
// as a channel or a route, a time before which none goes out.
type Pacer struct {
	overall *rate.Limiter
	sweep   rate.Sometimes

	mu   sync.Mutex
	held map[string]time.Time // until when
}

// NewPacer makes a pacer that lets perSecond requests through, or any number for rate.Inf.
func NewPacer(perSecond rate.Limit) *Pacer {
	return &Pacer{overall: rate.NewLimiter(perSecond, 1), sweep: rate.Sometimes{Interval: time.Minute}, held: map[string]time.Time{}}
}

// Wait returns when a request may go out, and holds its key for gap. Its error is a Later failure:
// nothing has been sent.
func (p *Pacer) Wait(ctx context.Context, key string, gap time.Duration) error {
	for {
		left := p.take(key, 0)
		if left > longestWait {
			return RateLimited(left)
		}
		if !clock.Sleep(ctx, left) || p.overall.Wait(ctx) != nil {
			return &Failure{Outcome: Later, Reason: "stopped before sending", After: p.take(key, 0)}
		}
		if p.take(key, gap) == 0 { // a 429 may have come meanwhile
			return nil
		}
	}
}

// take returns how long key is still held. If it is free, take holds it for gap.
func (p *Pacer) take(key string, gap time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	left := max(0, time.Until(p.held[key]), time.Until(p.held[EveryKey]))
	if left == 0 && gap > 0 {
		p.extend(key, gap)
	}
	return left
}

// Hold keeps requests with this key back for at least d.
func (p *Pacer) Hold(key string, d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.extend(key, d)
}

func (p *Pacer) extend(key string, d time.Duration) {
	now := time.Now()
	p.sweep.Do(func() {
		maps.DeleteFunc(p.held, func(_ string, until time.Time) bool { return until.Before(now) })
	})
	if until := now.Add(d); until.After(p.held[key]) {
		p.held[key] = until
	}
}

// RateLimited is the failure of a request that must wait.
func RateLimited(wait time.Duration) *Failure {
	shown := max(wait.Round(time.Second), time.Second)
	return &Failure{Outcome: Later, After: wait, Reason: "the rate limit asks for a wait of " + shown.String()}
}

// NewBackOff gives pauses that double, from first up to two minutes.
func NewBackOff(first time.Duration) *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{InitialInterval: first, RandomizationFactor: 0.25, Multiplier: 2, MaxInterval: 2 * time.Minute}
}

// Retry makes a call that no outbox stands behind, such as a reply to a command, and repeats it a
// few times while again says so. It returns the last error.
func Retry(ctx context.Context, again func(error) bool, call func() error) error {
	const tries, firstPause, longestPause = 4, 200 * time.Millisecond, 20 * time.Second
	pause := NewBackOff(firstPause)
	for try := 1; ; try++ {
		err := call()
		if err == nil || try == tries || !again(err) {
			return err
		}
		wait := max(pause.NextBackOff(), Classify(err).After)
		if wait > longestPause || !clock.Sleep(ctx, wait) {
			return err
		}
	}
}
