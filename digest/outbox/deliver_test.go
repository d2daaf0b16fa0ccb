package outbox

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
	"benchwatch/internal/clock"
)

func TestALostReplyIsReadBackAndNotSentAgain(t *testing.T) {
	r := newRig(t)
	r.subscribe("arrived", daily())
	r.subscribe("lost", daily())
	r.faults["arrived"], r.faults["lost"] = failing(notify.Unknown, 1), failing(notify.Unknown, 1)
	r.faults["arrived"][0].arrives = true
	r.must(r.day(launch("kettle")))
	r.expect("arrived", "kettle")
	r.expect("lost", "kettle")
}

func TestALongRetryAfterIsHonouredByLaterRuns(t *testing.T) {
	r := newRig(t)
	r.subscribe("C1", daily())
	r.faults["C1"] = []fault{{Failure: &notify.Failure{Outcome: notify.Later, Reason: "rate limited", After: time.Hour}}}
	r.store(bench.Digest{}, launch("kettle"))
	for range 2 {
		if err := r.Flush(t.Context()); err == nil || !strings.Contains(err.Error(), "slack:C1 (rate limited): the next run tries again") {
			t.Fatalf("got %v", err)
		}
	}
	r.advance(time.Hour)
	r.must(r.Flush(t.Context()))
	if r.expect("C1", "kettle"); r.sends != 2 {
		t.Errorf("it was sent %d times, want 2", r.sends)
	}
}

func TestARefusedPayloadGoesOnceMoreAsTextAndBlocksNothing(t *testing.T) {
	r := newRig(t)
	r.subscribe("C1", daily())
	r.faults["C1"] = failing(notify.Refused, 3)
	if err := r.day(launch("kettle")); err == nil || !strings.HasSuffix(err.Error(), "that message is given up") {
		t.Errorf("a message that was refused for good gave %v", err)
	}
	r.must(r.day(launch("mitten")))
	if p := r.expect("C1", "mitten, !kettle"); !p[0].Plain || r.sends != 4 {
		t.Errorf("plain is %t after %d sends", p[0].Plain, r.sends)
	}
}

func TestADeadChannelIsPausedAndCatchesUpWhenResumed(t *testing.T) {
	r := newRig(t)
	r.subscribe("dead", daily())
	r.subscribe("live", daily())
	r.faults["dead"] = failing(notify.Gone, 1)
	if err := r.day(launch("a")); err == nil || !strings.Contains(err.Error(), "(paused: it failed): nothing is sent") || strings.Contains(err.Error(), "tries again") {
		t.Errorf("got %v", err)
	}
	for _, model := range []string{"b", "c", "d"} {
		r.must(r.day(launch(model)))
	}
	r.expect("live", "a is", "b is", "c is", "d is")
	r.must(r.Store.UpdateChannel(t.Context(), bench.Address{Platform: bench.Slack, ID: "dead"}, func(c *bench.Channel) error {
		if c.Paused != "it failed" {
			t.Errorf("the reason is %q", c.Paused)
		}
		c.Paused = ""
		return nil
	}))
	r.must(r.Flush(t.Context()))
	r.expect("dead", "a is new", "Catching up, b is new, c is new, d is new")
}

func TestALongOutageEndsInOneCatchUp(t *testing.T) {
	r := newRig(t)
	r.subscribe("C1", daily())
	r.faults["C1"] = failing(notify.Later, 1000)
	for _, model := range []string{"a", "b", "c", "d", "e"} {
		if r.day(launch(model)) == nil {
			t.Fatal("an undelivered message went unreported")
		}
	}
	r.faults["C1"] = nil
	r.must(r.day(launch("f")))
	r.expect("C1", "2030-03-25 to 2030-03-30, a is new, c is new, e (new), f (new)")
}

func TestABadTokenIsNotTriedOnEveryChannel(t *testing.T) {
	r := newRig(t)
	for i := range 3 * notify.Concurrency {
		id := string(rune('A' + i))
		r.subscribe(id, daily())
		r.faults[id] = failing(notify.Unauthorised, 1)
	}
	if err := r.day(launch("kettle")); err == nil || r.sends > notify.Concurrency {
		t.Errorf("%d sends gave %v", r.sends, err)
	}
}

func TestALimitOnTheWholePlatformIsNotMetByEveryChannel(t *testing.T) {
	r := newRig(t)
	for i := range 3 * notify.Concurrency {
		id := string(rune('A' + i))
		r.subscribe(id, daily())
		r.faults[id] = []fault{{Failure: &notify.Failure{Outcome: notify.Later, After: time.Hour, Shared: true}}}
	}
	if err := r.day(launch("kettle")); err == nil || r.sends > notify.Concurrency {
		t.Errorf("%d sends gave %v", r.sends, err)
	}
}

func TestAStalledChannelDelaysNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newSerialRig(t)
		r.Sleep = clock.Sleep
		r.subscribe("slow", daily())
		r.subscribe("quick", daily())
		stall := make(chan struct{})
		r.faults["slow"] = []fault{{arrives: true, stall: stall}}
		ctx, stop := context.WithCancel(t.Context())
		var serving sync.WaitGroup
		serving.Go(func() { r.Serve(ctx) })
		for _, model := range []string{"a", "b"} {
			r.store(bench.Digest{}, launch(model))
			time.Sleep(2 * lookEvery)
		}
		r.expect("quick", "a is new", "b is new")
		r.expect("slow", "a is new")
		close(stall)
		synctest.Wait()
		stop()
		serving.Wait()
		r.expect("slow", "a is new", "b is new")
	})
}

func TestAPanicInASenderIsReportedAndLosesNothing(t *testing.T) {
	r := newRig(t)
	var panics atomic.Int32
	r.OnPanic = func() { panics.Add(1) }
	for _, id := range []string{"always", "after posting", "never"} {
		r.subscribe(id, daily())
	}
	r.faults["always"] = slices.Repeat([]fault{{panics: true}}, 100)
	r.faults["after posting"] = []fault{{panics: true, arrives: true}}
	if err := r.day(launch("kettle")); err == nil || !strings.Contains(err.Error(), "slack:always") || panics.Load() < 2 {
		t.Errorf("%d panics gave %v", panics.Load(), err)
	}
	r.expect("never", "kettle")
	r.faults["always"] = nil
	r.must(r.Flush(t.Context()))
	r.expect("always", "kettle")
	r.expect("after posting", "kettle")
}

func TestTwoProcessesSendEachMessageOnce(t *testing.T) {
	r := newRig(t)
	for i := range 20 {
		r.subscribe(string(rune('A'+i)), daily())
	}
	r.store(bench.Digest{}, launch("kettle"))
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() { _ = r.Flush(t.Context()) })
	}
	if wg.Wait(); r.sends != 20 {
		t.Errorf("%d sends for 20 channels", r.sends)
	}
}
