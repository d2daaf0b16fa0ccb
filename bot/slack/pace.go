package slack

import (
	"context"
	"maps"
	"sync"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/clock"
)

const (
	// One message a second per channel or webhook: https://docs.slack.dev/apis/web-api/rate-limits
	postInterval = time.Second
	// A longer wait goes back to the caller, who may have other channels to serve.
	longestWait = 2 * time.Second
)

// pacer remembers until when each key is busy, and forgets keys that are free again.
// The zero value is ready to use.
type pacer struct {
	mu      sync.Mutex
	busy    map[string]time.Time
	sweepAt int
}

// turn waits until key is free and keeps it busy for gap.
func (p *pacer) turn(ctx context.Context, key string, gap time.Duration) error {
	wait := p.reserve(key, gap, longestWait)
	if wait > longestWait {
		return rateLimited(wait)
	}
	if !clock.Sleep(ctx, wait) {
		return &notify.Failure{Outcome: notify.Later, Reason: "stopped before sending"}
	}
	return nil
}

// reserve returns how long key stays busy. If that is within patience, it books the gap after it.
func (p *pacer) reserve(key string, gap, patience time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	wait := max(time.Until(p.busy[key]), 0)
	if wait <= patience && gap > 0 {
		p.extend(key, wait+gap)
	}
	return wait
}

// hold keeps key busy for at least d.
func (p *pacer) hold(key string, d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.extend(key, d)
}

func (p *pacer) extend(key string, d time.Duration) {
	now := time.Now()
	if p.busy == nil {
		p.busy = map[string]time.Time{}
	}
	// Sweeping each time the map doubles costs a constant amount per key.
	if len(p.busy) >= p.sweepAt {
		maps.DeleteFunc(p.busy, func(_ string, until time.Time) bool { return !until.After(now) })
		p.sweepAt = 2*len(p.busy) + 64
	}
	if until := now.Add(d); until.After(p.busy[key]) {
		p.busy[key] = until
	}
}
