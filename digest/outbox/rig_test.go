package outbox

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/standin"
	"benchwatch/store"
)

// rig is an outbox on real SQLite, with a clock and a platform that the test controls.
type rig struct {
	*Outbox
	t *testing.T

	mu     sync.Mutex
	clock  *standin.Clock
	posts  map[string][]notify.Envelope
	faults map[string][]fault
	sends  int
}

// fault is what becomes of one send.
type fault struct {
	arrives bool
	*notify.Failure
	stall  chan struct{}
	panics bool
}

func failing(outcome notify.Outcome, n int) []fault {
	return slices.Repeat([]fault{{Failure: &notify.Failure{Outcome: outcome, Reason: "it failed"}}}, n)
}

// newRig starts at 06:00 UTC on Monday 2030-03-25. Sleeps and the test move its clock.
// The store's compressor makes a channel when it is first used, which must not happen in a synctest bubble.
func TestMain(m *testing.M) {
	if err := useCompressor(); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func useCompressor() error {
	dir, err := os.MkdirTemp("", "outbox")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	st, err := store.Open(context.Background(), dir)
	if err != nil {
		return err
	}
	defer st.Close()
	err = st.UpdateSetup(context.Background(), func(*store.Setup) {})
	if err == nil {
		_, err = st.Setup(context.Background())
	}
	return err
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	return newSerialRig(t)
}

func newSerialRig(t *testing.T) *rig {
	st, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = st.Close() })
	r := &rig{t: t, clock: standin.NewClock(time.Date(2030, 3, 25, 6, 0, 0, 0, time.UTC)), posts: map[string][]notify.Envelope{}, faults: map[string][]fault{}}
	r.Outbox = &Outbox{
		Scope: config.Default().Scope,
		Store: st, Log: slog.New(slog.DiscardHandler), Now: r.now, Sleep: r.clock.Sleep,
		Senders:  map[bench.Platform]notify.Sender{bench.Slack: r, bench.SlackWebhook: r},
		Webhooks: map[bench.Address]config.Secret{},
	}
	return r
}

func (r *rig) now() time.Time { return r.clock.Now() }

func (r *rig) advance(d time.Duration) { r.clock.Advance(d) }

func (r *rig) Send(_ context.Context, e notify.Envelope) error {
	r.mu.Lock()
	f := fault{arrives: true}
	if queued := r.faults[e.Channel]; len(queued) > 0 {
		f, r.faults[e.Channel] = queued[0], queued[1:]
	}
	if r.sends++; f.arrives {
		r.posts[e.Channel] = append(r.posts[e.Channel], e)
	}
	r.mu.Unlock()
	if f.panics {
		panic("a bug")
	}
	if f.stall != nil {
		<-f.stall
	}
	if f.Failure != nil {
		return f.Failure
	}
	return nil
}

func (r *rig) Find(_ context.Context, e notify.Envelope) (bool, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(r.posts[e.Channel], func(p notify.Envelope) bool { return p.ID == e.ID }), nil
}

func (r *rig) subscribe(id string, c bench.Channel) {
	r.t.Helper()
	c.Address = bench.Address{Platform: bench.Slack, ID: id}
	for _, s := range c.Subscriptions() {
		s.Since = r.now()
	}
	r.must(r.Store.UpdateChannel(r.t.Context(), c.Address, func(stored *bench.Channel) error {
		*stored = c
		return nil
	}))
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func daily() bench.Channel { return bench.Channel{Digest: &bench.Subscription{}} }

func launch(model string) bench.Event {
	return bench.Event{ID: "new_model:" + model, Kind: bench.NewModel, Model: model, Subject: model, Text: model + " is new.", Brief: "new", Lab: "teapot", Major: true}
}

func repriced(model string, from, to float64) bench.Event {
	return bench.Event{
		ID: fmt.Sprint("price:", model, from, to), Kind: bench.PriceChange, Model: model, Subject: model, Text: fmt.Sprint(model, " costs ", to, "."),
		From: bench.Some(from), To: bench.Some(to), Was: &bench.Rates{Input: from, Output: from}, Now: &bench.Rates{Input: to, Output: to},
	}
}

// store commits a digest of today as a run does.
func (r *rig) store(d bench.Digest, events ...bench.Event) {
	r.t.Helper()
	d.Date, d.Events = bench.DayOf(r.now()), events
	r.must(r.Store.Write(r.t.Context(), func(tx *store.Tx) error {
		if err := tx.PutDigest(r.t.Context(), bench.Scoped(&d)); err != nil {
			return err
		}
		return r.Plan(r.t.Context(), tx)
	}))
}

// day stores a daily digest, delivers, and moves on to the next morning.
func (r *rig) day(events ...bench.Event) error {
	r.t.Helper()
	r.store(bench.Digest{}, events...)
	defer r.advance(24 * time.Hour)
	return r.Flush(r.t.Context())
}

// expect checks a channel's messages so far. Each is described by phrases, between commas, that it
// must have, or with "!" must not.
func (r *rig) expect(channel string, want ...string) []notify.Envelope {
	r.t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	var texts []string
	for _, p := range r.posts[channel] {
		texts = append(texts, p.Message.Plain(200, false))
	}
	if len(texts) != len(want) {
		r.t.Fatalf("%s has %d messages, want %d: %q", channel, len(texts), len(want), texts)
	}
	for i, text := range texts {
		for phrase := range strings.SplitSeq(want[i], ", ") {
			if phrase, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, phrase) == absent {
				r.t.Errorf("message %d to %s is %q, want %q", i+1, channel, text, want[i])
			}
		}
	}
	return r.posts[channel]
}
