package bot_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"benchwatch/bot"
	"benchwatch/internal/bench"
)

// holds checks what the store has for the lobby. Subscriptions must start from now.
func (s session) holds(want bench.Channel) {
	s.Helper()
	got, err := s.store.Channel(s.Context(), lobby)
	want.Address = lobby
	if diff := cmp.Diff(want, got, cmpopts.EquateApproxTime(time.Minute)); err != nil || diff != "" {
		s.Errorf("error %v, -want +got:\n%s", err, diff)
	}
}

func (r reply) announced(want bool) reply {
	r.t.Helper()
	if r.Announce != want || r.Share != "" {
		r.t.Errorf("%q: Announce is %v, Share %q", r.asked, r.Announce, r.Share)
	}
	return r
}

func TestSubscribe(t *testing.T) {
	s := start(t, aviary(t), openStore(t))
	s.chat(s.chat("subscriptions").says("no news yet").button("Subscribe")).says("Digest: all news, daily", "as soon as they are seen", "starts from now").announced(true)
	digest := &bench.Subscription{Launches: true, By: "U1", Since: noon}
	s.holds(bench.Channel{Digest: digest})

	s.chat("subscribe alerts new models, prices lab Marsh, aviary coding open top 5 by:calibrated ping S0TEAM").
		says("Alerts: new models and price changes from", "in coding with open weights in the top 5", "S0TEAM")
	alerts := &bench.Subscription{By: "U1", Since: noon, Ping: "S0TEAM", Filter: bench.Filter{
		Kinds: []bench.Kind{bench.NewModel, bench.PriceChange}, Labs: []string{"aviary", "marsh"},
		Categories: []bench.Category{bench.Coding}, Open: true, Top: 5, Ranking: bench.Calibrated}}
	s.holds(bench.Channel{Digest: digest, Alerts: alerts})

	s.chat("subscribe digest weekly at 09:00 Europe/Berlin").says("weekly on Monday at 09:00 Europe/Berlin", "It replaces: all news, daily")
	digest = &bench.Subscription{By: "U1", Since: noon, Schedule: &bench.Schedule{Weekly: true, Weekday: time.Monday, Hour: 9, Zone: "Europe/Berlin"}}
	s.holds(bench.Channel{Digest: digest, Alerts: alerts})
	s.chat("subscriptions").says("Digest:", "Europe/Berlin", "Alerts:").announced(false).data(map[string]any{"alerts.top": 5})

	s.chat("unsubscribe alerts").says("no longer gets alerts", "still gets").announced(true)
	s.holds(bench.Channel{Digest: digest})
	s.chat("unsubscribe alerts").says("nothing changed").announced(false)
	s.chat("unsubscribe").says("no longer gets the digest")
	s.holds(bench.Channel{})
}

func TestABadSubscriptionChangesNothing(t *testing.T) {
	s := start(t, aviary(t), openStore(t))
	for text, cause := range map[string]string{
		"subscribe lab marhs":      "Do you mean lab marsh?",
		"subscribe fortnightly":    "“fortnightly” is not",
		"subscribe wren 3":         "watch wren-3",
		"subscribe ping @here":     "one user group",
		"subscribe ping U0PERSON":  "one user group",
		"subscribe at 9 Mars/Base": "not a time zone",
	} {
		s.chat(text).refuses(cause).announced(false)
	}
	s.chat("subscribe help").says("For example").lacks("Subscribed")
	s.chat("subscibe").refuses("Do you mean")
	s.ask("subscribe").refuses("webhooks")
	s.holds(bench.Channel{})

	discord := bot.Request{Text: "subscribe ping 777", Channel: bench.Address{Platform: bench.Discord, ID: "5"}, Guild: "777"}
	s.send(discord).refuses("@everyone")
	discord.Text = "subscribe ping 888"
	s.send(discord).says("pings role 888")
}

func TestHelpNamesEveryKindOfNews(t *testing.T) {
	s := start(t, aviary(t), openStore(t))
	_, rest, _ := strings.Cut(s.ask("help subscribe").text, "The kinds are ")
	kinds, _, _ := strings.Cut(rest, ":")
	s.chat("subscribe alerts " + kinds).says("new models, follow-ups, retractions, new versions, rank changes, price changes, retirements, rescored boards and the health of sources,")
	s.holds(bench.Channel{Alerts: &bench.Subscription{By: "U1", Since: noon, Filter: bench.Filter{Kinds: bench.Kinds}}})
}

func TestAChannelKeepsItsServer(t *testing.T) {
	s := start(t, aviary(t), openStore(t))
	for _, text := range []string{"subscribe", "watch wren 3"} {
		address := bench.Address{Platform: bench.Discord, ID: text}
		s.send(bot.Request{Text: text, Channel: address, Guild: "777"}).says()
		if c, err := s.store.Channel(t.Context(), address); err != nil || c.Server != "777" {
			t.Errorf("after %q the server is %q, error %v", text, c.Server, err)
		}
	}
}

func TestChangesNeedPermissionAndAChannelThatCanBeReached(t *testing.T) {
	s := start(t, aviary(t), openStore(t))
	s.chat("watch wren 3")
	no := func(why string) func(context.Context) error {
		return func(context.Context) error { return errors.New(why) }
	}
	for _, text := range []string{"subscribe", "subscribe resume", "unsubscribe all", "watch heron 2", "unwatch wren 3"} {
		s.send(bot.Request{Text: text, Channel: lobby, Authorise: no("only admins may")}).refuses("Only admins may.").announced(false)
	}
	for _, text := range []string{"subscribe", "subscribe resume", "watch heron 2"} {
		s.send(bot.Request{Text: text, Channel: lobby, Reachable: no("invite me first")}).refuses("Invite me first.")
	}
	s.holds(bench.Channel{Watches: []bench.Watch{{Model: "wren-3"}}})
	s.send(bot.Request{Text: "subscriptions", Channel: lobby, Authorise: no("no")}).says("Wren 3")
	s.send(bot.Request{Text: "unsubscribe all", Channel: lobby, Reachable: no("no")}).says("1 watched model")
	s.holds(bench.Channel{})
}

func TestAPausedChannelSaysWhyAndResumes(t *testing.T) {
	s := start(t, aviary(t), openStore(t))
	s.chat("subscribe alerts")
	s.chat("subscribe resume").says("not paused").announced(false)
	if err := s.store.UpdateChannel(t.Context(), lobby, func(c *bench.Channel) error { c.Paused = "the bot was removed"; return nil }); err != nil {
		t.Fatal(err)
	}
	s.chat(s.chat("subscriptions").says("Paused: the bot was removed").button("Resume")).says("Resumed").announced(true)
	s.holds(bench.Channel{Alerts: &bench.Subscription{By: "U1", Since: noon}})
}

func TestWatch(t *testing.T) {
	s := start(t, aviary(t), openStore(t))
	s.chat("watch wren 3 x 1000/day").says("Watching Wren 3", "$105 a month").announced(true)
	s.chat("watch wren 3 agent x 5k/day").says("$17,250 a month")
	s.chat("watch heron").refuses("Which model")
	s.chat("watch heron 2").says("give a volume")
	wren := bench.Watch{Model: "wren-3", Workload: bench.Workload{ID: "agent", In: 60_000, Out: 4_000}, PerDay: 5000}
	s.holds(bench.Channel{Watches: []bench.Watch{wren, {Model: "heron-2"}}})
	s.chat("subscriptions").says("Watching", "Wren 3: $17,250 a month", "Heron 2")
	s.chat("unsubscribe").says("still watches 2 models")

	s.chat("unwatch heron 1").refuses("does not watch")
	s.chat("unwatch heron").says("no longer watches Heron 2").announced(true)
	s.holds(bench.Channel{Watches: []bench.Watch{wren}})
	s.chat("unwatch all").says("Wren 3")
	s.chat("unwatch wren 3").says("watches no model").announced(false)
}

func TestWatchesAreLimitedAndOutliveTheirModels(t *testing.T) {
	s := start(t, aviary(t), openStore(t))
	if err := s.store.UpdateChannel(t.Context(), lobby, func(c *bench.Channel) error {
		for i := range 30 {
			c.Watches = append(c.Watches, bench.Watch{Model: fmt.Sprint("dodo-", i)})
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	s.chat("watch wren 3").refuses("30 models")
	s.chat("subscriptions").says("dodo-7: no source lists it today")
	s.chat("unwatch dodo 7").says("no longer watches dodo-7.")
	s.chat("watch wren 3").says("Watching")
}
