package bot

import (
	"context"
	"math"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"

	"benchwatch/bot/internal/answer"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const (
	burst     = 40 // commands and clicks at once, well above what a hand can do
	perSecond = 1
	keptUsers = 10_000
)

// userLimits keeps one user's flood from slowing the others.
type userLimits struct {
	byUser *otter.Cache[userID, *userLimit]
}

type userID struct {
	platform bench.Platform
	id       string
}

type userLimit struct {
	allowance *rate.Limiter
	busy      chan struct{} // one command at a time, so that nobody fills the queue for charts
}

func newUserLimits() userLimits {
	return userLimits{otter.Must(&otter.Options[userID, *userLimit]{MaximumSize: keptUsers})}
}

// admit waits for the user's earlier commands, or refuses if there have been too many.
func (l userLimits) admit(ctx context.Context, r Request, now time.Time) (leave func(), refusal *answer.Refusal) {
	u, _ := l.byUser.SetIfAbsent(userID{r.Channel.Platform, r.User}, &userLimit{rate.NewLimiter(perSecond, burst), make(chan struct{}, 1)})
	if !u.allowance.AllowN(now, 1) {
		wait := max(int(math.Ceil((1-u.allowance.TokensAt(now))/perSecond)), 1)
		return nil, answer.Refuse("You are sending commands too quickly. Slow down, and try again in %s.", message.Count(wait, "second"))
	}
	select {
	case u.busy <- struct{}{}:
		return func() { <-u.busy }, nil
	case <-ctx.Done():
		return nil, answer.Refuse("I ran out of time on your earlier commands. Try again in a moment.")
	}
}
