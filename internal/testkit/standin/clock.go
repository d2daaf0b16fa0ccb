package standin

import (
	"context"
	"sync"
	"time"

	"benchwatch/internal/clock"
)

// Clock is a clock that a sleep moves on at once. It is safe for concurrent use.
type Clock struct {
	mu  sync.Mutex
	now time.Time
}

// NewClock starts a clock at a time.
func NewClock(now time.Time) *Clock { return &Clock{now: now} }

// Now tells the time. Each reading is a millisecond after the last, as if work took time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(time.Millisecond)
	return c.now
}

// Advance moves the clock on.
func (c *Clock) Advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
}

// Sleep stands in for clock.Sleep.
func (c *Clock) Sleep(ctx context.Context, d time.Duration) bool {
	c.Advance(max(d, 0))
	return ctx.Err() == nil
}

// SleepFaster stands in for clock.Sleep where a loop must still pause between its turns.
func SleepFaster(times time.Duration) func(context.Context, time.Duration) bool {
	return func(ctx context.Context, d time.Duration) bool { return clock.Sleep(ctx, d/times) }
}
