package slack_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"benchwatch/digest/notify"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/slackfake"
)

func TestOneMessageASecondPerChannel(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, nil)
	r.bot.UseTransport(r)
	hooks := r.webhooks()
	hooks.UseTransport(r)
	synctest.Test(t, func(t *testing.T) {
		for channel, sender := range map[string]notify.Sender{"C1": r.bot, "C2": hooks} {
			start := time.Now()
			for n := range 20 {
				e := news(n)
				e.Channel = channel
				must(t, sender.Send(t.Context(), e))
			}
			if took := time.Since(start); took != 19*time.Second {
				t.Errorf("20 messages to %s took %v, want 19s", channel, took)
			}
		}
	})
}

func TestRetryAfterHoldsOneMethod(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, nil)
	r.bot.UseTransport(r)
	r.Script(postMessage, slackfake.RateLimit(30))
	synctest.Test(t, func(t *testing.T) {
		failsAs(t, r.bot.Send(t.Context(), news(1)), notify.Later)
		time.Sleep(10 * time.Second)
		other := news(2)
		other.Channel = "C2"
		held := r.bot.Send(t.Context(), other)
		failsAs(t, held, notify.Later)
		f := notify.Classify(held)
		if f.After != 20*time.Second || r.Calls(postMessage) != 1 {
			t.Errorf("asked for %v after %d requests, want 20s after 1", f.After, r.Calls(postMessage))
		}
		_, err := r.bot.Find(t.Context(), other)
		must(t, err)
		time.Sleep(f.After)
		must(t, r.bot.Send(t.Context(), other))
	})
}

func TestRetryAfterHoldsOneWebhook(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, nil)
	r.Script(slackfake.Webhook, slackfake.RateLimit(600))
	hooks, other := r.webhooks(), news(2)
	other.Channel = "C2"
	failsAs(t, hooks.Send(t.Context(), news(1)), notify.Later)
	must(t, hooks.Send(t.Context(), other))
}

// fanOut delivers one digest to every channel, 64 at a time like the outbox, and returns how long that took.
func fanOut(t testing.TB, r *rig, m message.Message, channels int) time.Duration {
	var senders errgroup.Group
	senders.SetLimit(notify.Concurrency)
	start := time.Now()
	for n := range channels {
		e := news(n)
		e.Channel, e.Message = fmt.Sprint("C", n), m
		senders.Go(func() error {
			err := r.bot.Send(t.Context(), e)
			for ; notify.Is(err, notify.Later); err = r.bot.Send(t.Context(), e) {
				time.Sleep(notify.Classify(err).After)
			}
			return err
		})
	}
	must(t, senders.Wait())
	took := time.Since(start)
	for n := range channels {
		if got := len(r.Posts(fmt.Sprint("C", n))); got != 1 {
			t.Fatalf("channel %d has %d messages", n, got)
		}
	}
	return took
}

func TestFanOutUsesTheWholeWorkspaceLimit(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{WorkspaceLimit: 100}, nil)
	r.bot.UseTransport(r)
	synctest.Test(t, func(t *testing.T) {
		// The fourth window of a minute opens after three.
		if took := fanOut(t, r, message.Say("news"), 400); took < 3*time.Minute || took > 3*time.Minute+2*time.Second {
			t.Errorf("400 channels at 100 a minute took %v, want 3m", took)
		}
	})
}

// BenchmarkFanOut sends a digest to 10,000 channels over loopback HTTP. The limited stand-in takes
// 1,000 posts in each window, and its clock runs twenty times as fast, so a window lasts 3 s and
// the tenth opens after 27 s. Retry-After still comes in whole seconds, which counts against the bot.
func BenchmarkFanOut(b *testing.B) {
	const channels, limit, window = 10_000, 1000, 3 * time.Second
	run := func(b *testing.B, o slackfake.Options) time.Duration {
		var total time.Duration
		for b.Loop() {
			total += fanOut(b, newRig(b, o, nil), digest(12, "Example 2"), channels)
		}
		b.ReportMetric(float64(channels*b.N)/total.Seconds(), "posts/s")
		return total / time.Duration(b.N)
	}
	b.Run("limited", func(b *testing.B) {
		took := run(b, slackfake.Options{Interval: window / 60, WorkspaceLimit: limit})
		b.ReportMetric(100*float64((channels/limit-1)*window)/float64(took), "%-of-allowed")
	})
	b.Run("unlimited", func(b *testing.B) { run(b, slackfake.Options{}) })
}
