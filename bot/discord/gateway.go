package discord

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"benchwatch/digest/notify"
	"benchwatch/internal/clock"
)

const (
	// Discord resets the token of a bot that identifies 1,000 times in a day
	// (https://discord.com/developers/docs/events/gateway#identifying). These allow 750.
	identifyEvery = 2 * time.Minute
	identifyBurst = 30
	// identifyReserve is left untouched of the count that Discord keeps across our restarts.
	identifyReserve = 20
	stableAfter     = time.Minute
	// Resuming has no allowance. These only keep a gateway that always hangs up from being hammered.
	resumeEvery  = 5 * time.Second
	resumeBurst  = 5
	gatewayQuery = "/?v=10&encoding=json"
)

// fatalCloses are the close codes after which Discord forbids reconnecting.
var fatalCloses = map[int]string{
	4004: "Discord rejects the bot token: " + tokenFix,
	4010: "Discord rejects the shard: " + useHTTP,
	4011: "the bot is in too many servers for one gateway connection: " + useHTTP,
	4012: "Discord no longer speaks this gateway version: " + useHTTP,
	4013: "Discord rejects the gateway intents: " + useHTTP,
	4014: "Discord disallows the gateway intents: " + useHTTP,
}

// The close codes after which a session cannot be resumed.
const (
	invalidSequence = 4007
	sessionTimedOut = 4009
)

const useHTTP = "set DISCORD_PUBLIC_KEY to take commands by HTTP"

// superviseGateway connects again and again, until ctx ends or Discord says that it is no use.
func (b *Bot) superviseGateway(ctx context.Context) {
	identifies := rate.NewLimiter(rate.Every(identifyEvery), identifyBurst)
	pause := notify.NewBackOff(b.timing.retry)
	resumes := rate.NewLimiter(rate.Every(resumeEvery), resumeBurst)
	var last resumption
	for attempts := identifies; attempts.Wait(ctx) == nil; {
		began := time.Now()
		err := b.guard("the Discord gateway", func() error { return b.runSession(ctx, &last) })
		if ctx.Err() != nil {
			return
		}
		failure := notify.Classify(err)
		b.down(failure.Reason)
		if failure.Outcome == notify.Unauthorised {
			b.log.Error("gateway given up", "error", err)
			return
		}
		if time.Since(began) > stableAfter {
			pause.Reset()
		}
		if last.possible() { // at once, since a command that waits for it dies after three seconds
			b.log.Info("gateway down, resuming", "reason", failure.Reason)
			attempts = resumes
			continue
		}
		attempts = identifies
		wait := max(pause.NextBackOff(), failure.After)
		b.log.Warn("gateway down", "error", err, "retry_in", wait.Round(time.Millisecond))
		clock.Sleep(ctx, wait)
	}
}

// gatewayAddress asks where to connect, and objects when the day's allowance is nearly used up.
func (b *Bot) gatewayAddress(ctx context.Context) (string, error) {
	var gateway discordgo.GatewayBotResponse
	if err := b.api.get(ctx, "/gateway/bot", &gateway); err != nil {
		return "", err
	}
	if limit := gateway.SessionStartLimit; limit.Total > 0 && limit.Remaining <= identifyReserve {
		return "", &notify.Failure{
			Outcome: notify.Later,
			Reason:  "today's gateway connections are nearly used up: look for another program that uses this token, or one that keeps restarting",
			After:   time.Duration(limit.ResetAfter) * time.Millisecond,
		}
	}
	return gateway.URL, nil
}

// socketFailure explains why a socket did not open, or has closed.
func socketFailure(err error) error {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		if reason, fatal := fatalCloses[closed.Code]; fatal {
			return &notify.Failure{Outcome: notify.Unauthorised, Reason: fmt.Sprintf("%s (close code %d)", reason, closed.Code)}
		}
	}
	return fmt.Errorf("the gateway connection failed: %s", label(notify.TransportFailure(err).Reason, 200))
}
