package outbox

import (
	"context"
	"slices"
	"testing"
	"time"

	"benchwatch/digest/notify"
	"benchwatch/internal/bench"
)

// editor is the rig as a bot, which can edit its posts.
type editor struct {
	*rig
	broken bool
}

func (b *editor) Send(ctx context.Context, e notify.Envelope) error {
	e.Posted(e.ID)
	return b.rig.Send(ctx, e)
}

func (b *editor) Edit(_ context.Context, messageID string, e notify.Envelope) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	i := slices.IndexFunc(b.posts[e.Channel], func(p notify.Envelope) bool { return p.ID == messageID })
	if i < 0 || b.broken {
		return &notify.Failure{Outcome: notify.Later, Reason: "the message was deleted"}
	}
	b.posts[e.Channel][i] = e
	return nil
}

func followUp(model, id string, f bench.Facts) bench.Event {
	return bench.Event{ID: id, Kind: bench.FollowUp, Model: model, Subject: model, Text: model + " has more.", Amends: "new_model:" + model, Facts: f}
}

func retraction(model string) bench.Event {
	return bench.Event{
		ID: "retracted:" + model, Kind: bench.Retracted, Model: model, Subject: model, Text: model + " is gone.",
		Amends: "new_model:" + model, Facts: bench.Facts{Claim: bench.NewModel},
	}
}

func launches() bench.Channel {
	return bench.Channel{Alerts: &bench.Subscription{Filter: bench.Filter{Kinds: []bench.Kind{bench.NewModel}}, Ping: "S1"}}
}

func TestAFollowUpUpdatesTheBotsOwnPost(t *testing.T) {
	r := newRig(t)
	bot := &editor{rig: r}
	r.Senders[bench.Slack] = bot
	r.subscribe("C1", launches())
	r.must(r.day(launch("kettle")))
	r.expect("C1", "kettle is new, will update")
	r.must(r.day(followUp("kettle", "f1", bench.Facts{Price: "$1 in / $4 out"})))
	r.expect("C1", "kettle is new, $1 in, will update")
	r.must(r.day(followUp("kettle", "f2", bench.Facts{Price: "$1 in / $4 out", Verdict: bench.Verdict{Rank: 7}})))
	r.expect("C1", "#7 overall, $1 in, !will update")

	bot.broken = true
	r.must(r.day(followUp("kettle", "f3", bench.Facts{})))
	if posts := r.expect("C1", "#7 overall", "kettle has more"); posts[1].Ping != "" {
		t.Error("a follow-up pings")
	}
}

func TestWithoutAPostToEditAFollowUpIsALine(t *testing.T) {
	r := newRig(t)
	r.subscribe("C1", launches())
	r.must(r.day(launch("kettle")))
	r.must(r.day(followUp("kettle", "f1", bench.Facts{})))
	r.expect("C1", "kettle is new, !will update", "kettle has more")
}

func TestARetractionGoesOnlyToThoseWhoHeard(t *testing.T) {
	r := newRig(t)
	r.subscribe("heard", launches())
	r.subscribe("weekly", bench.Channel{Digest: &bench.Subscription{Schedule: &bench.Schedule{Weekly: true, Weekday: time.Friday, Hour: 5, Zone: "UTC"}}})
	r.must(r.day(launch("kettle")))
	r.subscribe("late", launches())
	r.must(r.day(retraction("kettle")))
	for range 4 {
		r.must(r.day())
	}
	r.expect("heard", "kettle is new", "kettle is gone")
	r.expect("late")
	r.expect("weekly")
}

func TestOnlyAMajorLaunchPings(t *testing.T) {
	r := newRig(t)
	r.subscribe("all", bench.Channel{Digest: &bench.Subscription{Ping: "S1"}})
	r.subscribe("prices", bench.Channel{Alerts: &bench.Subscription{Filter: bench.Filter{Kinds: []bench.Kind{bench.PriceChange}}, Ping: "S1"}})
	small := launch("thimble")
	small.Major = false
	r.must(r.day(small, repriced("puddle", 4, 3)))
	r.must(r.day(launch("kettle")))
	if posts := r.expect("all", "thimble", "kettle"); posts[0].Ping != "" || posts[1].Ping != "S1" {
		t.Errorf("the pings are %q and %q", posts[0].Ping, posts[1].Ping)
	}
	if r.expect("prices", "puddle")[0].Ping != "S1" {
		t.Error("a subscription to prices alone does not ping")
	}
}
