package app

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/standin"
	"benchwatch/internal/testkit/testenv"
)

// chatroom takes the place of a platform's client, whose pace of a message a second runs on the real clock.
type chatroom struct {
	down  bool
	mu    sync.Mutex
	posts map[string][]string
}

func (c *chatroom) Send(_ context.Context, e notify.Envelope) error {
	if c.down {
		return &notify.Failure{Outcome: notify.Later, Reason: "down", After: time.Hour}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.posts[e.Channel] = append(c.posts[e.Channel], strings.ToLower(e.Message.Plain(80, false)))
	return nil
}

func (*chatroom) Find(context.Context, notify.Envelope) (bool, error) { return false, nil }

func TestAYearWithOutagesLeavesEveryChannelWithExactlyItsNews(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	stage, dir, rng := benchtest.NewStage(t), t.TempDir(), rand.New(rand.NewPCG(1, 2))
	chat := &chatroom{posts: map[string][]string{}}
	cfg := stage.Config(t, `schedule: {at: "02:30", zone: Europe/Berlin, poll: off}
webhooks:
  - {name: daily, url: "http://127.0.0.1/services/1"}
  - {name: weekly, url: "http://127.0.0.1/services/2", every: friday, kinds: [new_model]}
  - {name: launches, url: "http://127.0.0.1/services/3", mode: alerts, kinds: [new_model]}
  - {name: prices, url: "http://127.0.0.1/services/4", mode: alerts, kinds: [price]}
`)

	var s *scheduler
	var launched, prices []string
	var machineDown, catalogueDown, chatDownFor int
	outage := func(left *int, day int) bool {
		if *left = max(*left-1, 0); *left == 0 && day > 0 && day < 340 && rng.IntN(40) == 0 {
			*left = 1 + rng.IntN(9)
		}
		return *left > 0
	}
	for today := range 365 {
		if stage.Advance(day); today%14 == 3 && today < 340 {
			name := fmt.Sprintf("heron%c", 'a'+len(launched))
			launched = append(launched, name)
			stage.Sell(name, 1)
		}
		if today%60 == 30 { // further apart than any outage is long, so none is netted out
			input := 3 + len(prices)
			prices = append(prices, fmt.Sprintf(": $%d in", input))
			stage.Sell("gpt-9.1", float64(input))
		}
		stage.Break(benchtest.Catalogue, map[bool]http.HandlerFunc{true: benchtest.Down}[outage(&catalogueDown, today)])
		chat.down = outage(&chatDownFor, today)
		if outage(&machineDown, today) {
			s = nil
			continue
		}
		if s == nil {
			s = &scheduler{App: open(t, dir, cfg, stage.Now), done: func(err error) {
				if err != nil {
					t.Fatal(err)
				}
			}}
			s.outbox.Sleep, s.outbox.Senders[bench.SlackWebhook] = standin.SleepFaster(1e6), chat
		}
		s.tick(t.Context())
		s.tick(t.Context())
		if err := s.outbox.Flush(t.Context()); err != nil && !chat.down {
			t.Fatal(err)
		}
	}

	events, err := s.Store.Events(t.Context(), "")
	for _, kind := range []bench.Kind{bench.MissedRun, bench.SourceStale, bench.SourceRecovered} {
		if !slices.ContainsFunc(events, func(e bench.Event) bool { return e.Kind == kind }) {
			t.Errorf("the year had no %s: %v", kind, err)
		}
	}
	for name, c := range map[string]struct{ launches, prices int }{"daily": {1, 1}, "weekly": {1, 0}, "launches": {1, 0}, "prices": {0, 1}} {
		for _, model := range launched {
			if n := count(chat.posts[name], model+" is new"); n != c.launches {
				t.Errorf("%s heard of %s %d times, want %d", name, model, n, c.launches)
			}
		}
		for _, price := range prices {
			if n := count(chat.posts[name], price); n != c.prices {
				t.Errorf("%s heard %q %d times, want %d", name, price, n, c.prices)
			}
		}
	}
}
