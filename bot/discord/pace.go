package discord

import (
	"context"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"benchwatch/digest/notify"
	"benchwatch/internal/clock"
)

const (
	// Discord allows 50 requests a second (https://discord.com/developers/docs/topics/rate-limits).
	// The rest is room for requests that the network bunches together.
	requestsPerSecond = 48
	// A longer wait goes back to the outbox, which has other channels to serve.
	longestWait = 6 * time.Second
	// everyRoute is the bucket of a global limit.
	everyRoute = "*"
)

// pacer spaces requests out and keeps them from buckets that are used up. discordgo's own limiter
// cannot be cancelled and remembers every bucket for ever.
type pacer struct {
	global *rate.Limiter

	mu     sync.Mutex
	closed map[string]time.Time // until when, by bucket
}

func newPacer() *pacer {
	return &pacer{global: rate.NewLimiter(requestsPerSecond, 1), closed: map[string]time.Time{}}
}

// wait returns when a request may go out. Its error is a Later failure: nothing has been sent.
func (p *pacer) wait(ctx context.Context, bucket string) error {
	for {
		left := p.left(bucket)
		if left > longestWait {
			return rateLimited(left)
		}
		if !clock.Sleep(ctx, left) || p.global.Wait(ctx) != nil {
			return &notify.Failure{Outcome: notify.Later, Reason: "stopped while waiting for Discord's rate limit", After: p.left(bucket)}
		}
		if p.left(bucket) == 0 { // a 429 may have come meanwhile
			return nil
		}
	}
}

func (p *pacer) left(bucket string) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(0, time.Until(p.closed[bucket]), time.Until(p.closed[everyRoute]))
}

// hold closes a bucket for a time, and forgets those that have opened again.
func (p *pacer) hold(bucket string, d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(p.closed, func(_ string, until time.Time) bool { return until.Before(now) })
	if until := now.Add(d); until.After(p.closed[bucket]) {
		p.closed[bucket] = until
	}
}
