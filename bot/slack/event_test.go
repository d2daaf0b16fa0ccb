package slack_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"benchwatch/bot"
	digests "benchwatch/digest"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
)

type writing = slackfake.Writing

// deliver sends an event, and waits for whatever the bot does about it.
func (r *rig) deliver(e slackfake.Event) {
	r.t.Helper()
	must(r.t, r.Deliver(e))
	standin.Eventually(r.t, "the answer to finish", r.bot.Idle)
}

func TestMentionIsAnsweredOnceInItsThread(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport func(*config.Slack)) {
		r := newRig(t, slackfake.Options{Interval: -1}, answerer(pager), transport)
		r.serve()
		first := r.Write(r.user, writing{Text: "@benchwatch: is z.ai “cheap”?"})
		r.deliver(first)
		r.deliver(first)
		p := r.only()
		if p.Text != `this is is z.ai "cheap"?` || p.Thread != first.TS {
			t.Errorf("%+v", p)
		}
		if next := r.click(p, "Next"); next.Thread != first.TS || next.PrivateTo != "U1" {
			t.Errorf("a click in a thread gave %+v", next)
		}
		r.deliver(r.Write(r.user, writing{Text: "@benchwatch", Thread: first.TS}))
		if posts := r.Posts("C1"); len(posts) != 2 || posts[1].Text != "this is help" || posts[1].Thread != first.TS {
			t.Errorf("%+v", posts)
		}
		r.CheckSpecs(t)
	})
}

func TestDirectMessagesFromPeopleAreAnswered(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport func(*config.Slack)) {
		r := newRig(t, slackfake.Options{Interval: -1}, echo, transport)
		r.serve()
		r.deliver(r.Write(r.user, writing{Text: "@benchwatch top", ByBot: true}))
		r.user.Channel = "D1"
		for _, w := range []writing{{Text: "a", ByBot: true}, {Text: "b", Subtype: "message_changed"}, {Text: "top 5"}} {
			r.deliver(r.Write(r.user, w))
		}
		if posts := r.Posts("D1"); len(posts) != 1 || posts[0].Text != "you said top 5" || posts[0].Thread != "" || len(r.Posts("C1")) > 0 {
			t.Errorf("%+v", posts)
		}
	})
}

func TestMentionWithALostReplyIsNotAnsweredAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{Interval: -1}, always(bot.Reply{Message: leaderboard(3)}), overHTTP)
	r.serve()
	r.Script(postMessage, slackfake.LostReply())
	r.deliver(r.Write(r.user, writing{Text: "@benchwatch top"}))
	r.only()
}

func TestOtherOrganisationsReadNoAnswer(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{Interval: -1}, echo, overHTTP)
	r.serve()
	r.SetChannel("C1", slackfake.Channel{Shared: true})
	r.SetUser("U2", slackfake.Profile{Team: "T2"})
	for _, id := range []string{"U1", "U2"} {
		r.user.ID = id
		r.deliver(r.Write(r.user, writing{Text: "@benchwatch top"}))
	}
	if all, ours, theirs := r.Posts("C1"), r.PrivatePosts("C1", "U1"), r.PrivatePosts("C1", "U2"); len(all) != 0 || len(ours) != 1 || len(theirs) != 0 {
		t.Errorf("%d answers for all, %d for the member, %d for the outsider", len(all), len(ours), len(theirs))
	}
	if log := r.log.String(); strings.Contains(log, "cannot answer") {
		t.Error(log)
	}
	r.CheckSpecs(t)
}

func TestEventsAddressAnswersOnlyASignedChallenge(t *testing.T) {
	t.Parallel()
	r, body := newRig(t, slackfake.Options{}, echo, overHTTP), `{"type":"url_verification","challenge":"abc"}`
	if w := r.handle("/slack/events", signed(body), body); w.Body.String() != "abc" {
		t.Errorf("%d %s", w.Code, w.Body)
	}
	if w := r.handle("/slack/events", http.Header{}, body); w.Code != http.StatusUnauthorized {
		t.Errorf("unsigned: %d", w.Code)
	}
}

func TestHomeGroupsAndLaunchesWithTheRealBot(t *testing.T) {
	t.Parallel()
	w := benchtest.DemoDay(t)
	for channel, transport := range map[string]func(*config.Slack){"CHOME1": overSocket, "CHOME2": overHTTP} {
		r := newRealRig(t, w, transport)
		r.user.Channel = channel
		r.checkHome(channel)

		r.deliver(r.Write(r.user, writing{Text: "@benchwatch subscribe ping @S0TEAM", Thread: "1.000001"}))
		told := r.Posts(channel)[1]
		if !strings.Contains(told.Text, "pings @some-group") || !told.Broadcast || !slices.Equal(told.Mentions, []string{"U1"}) {
			t.Errorf("the channel is told %+v", told)
		}
		restarted := newRealRig(t, w, transport)
		restarted.user.Channel = channel
		contains(t, restarted.ask("subscriptions").Text, "pings @some-group")

		e := news(1)
		e.Channel = channel
		e.Message = digests.View{Form: digests.Alert, Events: []bench.Event{{
			Kind: bench.NewModel, Model: "kettle-5", Subject: "Kettle 5", Text: "Kettle 5 is new.", Brief: "new", Major: true,
			Facts: bench.Facts{Price: "$4/$20", Verdict: bench.Verdict{Predecessor: "Kettle 4"}},
		}}}.Message()
		must(t, r.bot.Send(t.Context(), e))
		card := r.Posts(channel)[2]
		for _, label := range []string{"Compare", "Cost", "Watch"} {
			contains(t, r.faithful(label, r.click(card, label)).Text, "Kettle 5")
		}
		r.CheckSpecs(t)
	}
}

func (r *realRig) checkHome(channel string) {
	r.deliver(r.OpenHome(r.user))
	if home := r.Home("U1"); len(home.Table) < 2 || len(home.Table) > 11 || len(home.Buttons) > 0 {
		r.t.Errorf("the Home tab: %+v", home)
	}
	r.Script("views.publish", fault{Error: "invalid_arguments"})
	r.SetChannel("COUT", slackfake.Channel{Outside: true})
	for _, c := range [][2]string{{"COUT", "not in the channel"}, {channel, "has been told"}, {channel, "already gets"}} {
		must(r.t, r.Choose(r.user, c[0]))
		standin.Eventually(r.t, "the answer to finish", r.bot.Idle)
		contains(r.t, r.Home("U1").Text, "Kettle 5", c[1])
	}
	if posts := r.Posts(channel); len(posts) != 1 || !strings.Contains(posts[0].Text, "Changed by @U1") {
		r.t.Fatalf("the channel is told %+v", posts)
	}
}
