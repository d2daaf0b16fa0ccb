package discord_test

import (
	"context"
	"flag"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"benchwatch/bot/discord"
	"benchwatch/digest/notify"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	fake "benchwatch/internal/testkit/discordfake"
)

const (
	allowedPerSecond = 50 // Discord's global limit
)

func newSender(t testing.TB, s *fake.Server) *discord.Bot {
	b, err := discord.New(config.Discord{BotToken: fake.BotToken, APIURL: s.APIURL}, nil, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// onFakeClock runs a test at Discord's true rates, over a simulated network of 40 to 70 ms each way.
func onFakeClock(t *testing.T, o fake.Options, test func(t *testing.T, s *fake.Server, sender notify.Sender)) {
	s := fake.New(t, o)
	b := newSender(t, s) // outside the bubble, since its cache has a goroutine
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		random := rand.New(rand.NewPCG(1, 1))
		travel := func() {
			mu.Lock()
			d := time.Duration(40+random.IntN(30)) * time.Millisecond
			mu.Unlock()
			time.Sleep(d)
		}
		b.Carry(func(r *http.Request) (*http.Response, error) {
			w := httptest.NewRecorder()
			travel()
			s.ServeHTTP(w, r.Clone(r.Context()))
			travel()
			return w.Result(), nil
		})
		test(t, s, b)
	})
	if v := s.Violations(); len(v) > 0 {
		t.Errorf("%d limits were broken, first %q", len(v), v[0])
	}
}

// fanOut delivers to each of n channels, and returns how long that took.
func fanOut(t testing.TB, s *fake.Server, sender notify.Sender, m message.Message, n int) time.Duration {
	began := time.Now()
	var sends errgroup.Group
	sends.SetLimit(notify.Concurrency)
	for i := range n {
		e := envelope(m)
		e.Channel = strconv.Itoa(i + 1)
		sends.Go(func() error { return sender.Send(t.Context(), e) })
	}
	if err := sends.Wait(); err != nil {
		t.Fatal(err)
	}
	took := time.Since(began)
	for i := range n {
		if got := len(s.Posts(strconv.Itoa(i + 1))); got != 1 {
			t.Fatalf("channel %d has %d messages", i+1, got)
		}
	}
	return took
}

func TestFanOutUsesTheGlobalLimitWithoutBreakingIt(t *testing.T) {
	t.Parallel()
	const channels = 500
	onFakeClock(t, fake.Options{}, func(t *testing.T, s *fake.Server, sender notify.Sender) {
		if rate := channels / fanOut(t, s, sender, message.Say("news"), channels).Seconds(); rate < 0.9*allowedPerSecond {
			t.Errorf("%.1f messages a second, of %d allowed", rate, allowedPerSecond)
		}
	})
}

func TestBacklogOfOneChannelKeepsToItsBucket(t *testing.T) {
	t.Parallel()
	onFakeClock(t, fake.Options{}, func(t *testing.T, s *fake.Server, sender notify.Sender) {
		for range 23 {
			if err := sender.Send(t.Context(), news()); err != nil {
				t.Fatal(err)
			}
		}
		if n := len(s.Posts(channel)); n != 23 {
			t.Errorf("%d messages", n)
		}
	})
}

func TestRateLimitIsWaitedOut(t *testing.T) {
	t.Parallel()
	for _, global := range []bool{false, true} {
		onFakeClock(t, fake.Options{}, func(t *testing.T, s *fake.Server, sender notify.Sender) {
			s.Script(fake.CreateMessage, fake.Fault{Status: 429, RetryAfter: 30.5, Global: global})
			if after := wantFailure(t, sender.Send(t.Context(), news()), notify.Later, "rate limit"); after != 30500*time.Millisecond {
				t.Errorf("asks for a wait of %v", after)
			}
			wantFailure(t, sender.Send(t.Context(), news()), notify.Later, "rate limit")
			if n := s.Calls(fake.CreateMessage); n != 1 {
				t.Errorf("%d requests during the wait", n-1)
			}
			other := news()
			other.Channel = "7"
			if err := sender.Send(t.Context(), other); (err != nil) != global {
				t.Errorf("global %t: another channel got %v", global, err)
			}

			time.Sleep(26 * time.Second)
			hurried, stop := context.WithTimeout(t.Context(), time.Second)
			defer stop()
			wantFailure(t, sender.Send(hurried, news()), notify.Later, "stopped before sending")
			if err := sender.Send(t.Context(), news()); err != nil {
				t.Errorf("a short wait is not sat out: %v", err)
			}
		})
	}
}

// retrying sends again what did not arrive, as the outbox does. On a real clock, a pause of the process
// can bunch requests into a 429.
type retrying struct{ notify.Sender }

func (r retrying) Send(ctx context.Context, e notify.Envelope) error {
	later := func(err error) bool { return notify.Classify(err).Outcome == notify.Later }
	return notify.Retry(ctx, later, func() error { return r.Sender.Send(ctx, e) })
}

var speedUp = flag.Int("speedup", 5, "how many times Discord's rate BenchmarkFanOut runs at")

// BenchmarkFanOut sends a digest to 10,000 channels over loopback, from a cold start with 2,500
// servers to survey. Both the stand-in's limits and the bot's pace are multiplied by -speedup.
func BenchmarkFanOut(b *testing.B) {
	const channels = 10_000
	scale := *speedUp
	for b.Loop() {
		s := fake.New(b, fake.Options{Interval: time.Second / time.Duration(scale), Servers: 2500})
		sender := newSender(b, s)
		sender.Faster(scale)
		took := fanOut(b, s, retrying{sender}, launchDigest(12), channels)
		b.ReportMetric(100*channels/took.Seconds()/float64(allowedPerSecond*scale), "%-of-allowed")
		b.ReportMetric(float64(len(s.Violations())), "429s")
	}
}
