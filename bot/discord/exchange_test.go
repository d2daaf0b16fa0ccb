package discord_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"benchwatch/bot"
	"benchwatch/bot/discord"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	fake "benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/standin"
)

func TestEveryCommandIsRegistered(t *testing.T) {
	t.Parallel()
	r := serving(t, gateway, echo)
	var want []string
	for _, c := range bot.Commands() {
		want = append(want, c.Name)
	}
	if got := r.Subcommands(); !slices.Equal(got, want) {
		t.Errorf("registered %q, want %q", got, want)
	}
	r.CheckSpecs(t)
}

func TestRegistrationOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, echo)
	r.Script(fake.Register, fake.Fault{Status: 503}, fake.Fault{Drop: true}, fake.RateLimit(0.01))
	r.run()
	r.awaitReady()
}

func TestRefusedRegistrationShowsInHealth(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, echo)
	r.Script(fake.Register, fake.Fault{Status: 400, Code: 50035})
	r.run()
	standin.Eventually(t, "health tells of it", func() bool { return strings.Contains(r.bot.Health().Detail, "could not be registered") })
}

func TestTypedOptionsBecomeTheCommandLanguage(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport string) {
		r := serving(t, transport, answerer(func(ctx context.Context, q bot.Request) bot.Reply {
			if q.Channel != (bench.Address{Platform: bench.Discord, ID: channel}) || q.User != member || q.Guild != fake.Guild {
				t.Errorf("request %+v", q)
			}
			return echo(ctx, q)
		}))
		for typed, want := range map[string]string{
			"top":                                    "top",
			"top open:true all:false board:coding":   "top coding open",
			"compare with:opus 5 model:gpt-5 high":   "compare gpt-5 high vs opus 5",
			"pick under:0.25":                        "pick under $0.25",
			"new days:10000000":                      "new 10000000",
			"subscribe mode:alerts ping:" + role:     "subscribe alerts ping " + role,
			"cost model:m per_day:5k workload:agent": "cost m agent x 5k/day",
		} {
			if p := r.ask(typed); p.Text != want || p.PrivateTo != member {
				t.Errorf("%q gave %q, private to %q", typed, p.Text, p.PrivateTo)
			}
		}
		r.CheckSpecs(t)
	})
}

func TestAutocomplete(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport string) {
		r := serving(t, transport, echo)
		complete := func(text string) []fake.Choice {
			choices, err := r.Complete(r.user, text)
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			return choices
		}
		want := []fake.Choice{{Name: fmt.Sprint("kind ", int(bot.BoardOption)), Value: "gp"}}
		if got := complete("model model:opus on:gp"); !slices.Equal(got, want) {
			t.Errorf("offers %q, want %q", got, want)
		}
		if got := complete("compare with:none"); len(got) != 0 {
			t.Errorf("offers %q, want nothing", got)
		}
		if got := complete("why model:hostile"); len(got) != 25 || got[0].Value != "0" {
			t.Errorf("offers %d choices: %.20q", len(got), got)
		}
		r.CheckSpecs(t)
	})
}

// pages answers "chart" with a picture and "watch nimbus" with a change, and offers both by buttons.
var pages answerer = func(_ context.Context, q bot.Request) bot.Reply {
	reply := bot.Reply{Message: message.Say("answer to " + q.Text), Share: q.Text}
	switch q.Text {
	case "chart":
		reply.Message = withChart(reply.Message)
	case "watch nimbus":
		return bot.Reply{Message: reply.Message, Announce: true}
	}
	reply.Buttons = []message.Button{
		{Label: "Next", Command: "top page:2"}, {Label: "Last", Command: "top page:2"},
		{Label: "Chart", Command: "chart"}, {Label: "Watch", Command: "watch nimbus"},
	}
	return reply
}

// atBothSpeeds runs a test with answers that come in the first response, and with deferred ones.
func atBothSpeeds(t *testing.T, answers answerer, test func(t *testing.T, r *rig)) {
	onBothTransports(t, func(t *testing.T, transport string) {
		t.Run("quick", func(t *testing.T) { test(t, serving(t, transport, answers)) })
		t.Run("slow", func(t *testing.T) {
			slow := answerer(func(ctx context.Context, q bot.Request) bot.Reply {
				time.Sleep(20 * time.Millisecond)
				return answers(ctx, q)
			})
			test(t, serving(t, transport, slow, func(b *discord.Bot) { b.DeferAfter(0) }))
		})
	})
}

func TestButtonsReplaceThePrivateAnswer(t *testing.T) {
	t.Parallel()
	atBothSpeeds(t, pages, func(t *testing.T, r *rig) {
		chart := r.click(r.ask("top"), "Chart")
		if len(chart.Images) != 1 || chart.Images[0].Alt == "" {
			t.Errorf("images: %q", chart.Images)
		}
		r.click(chart, "Next")
		seen := r.PrivatePosts(channel, member)
		if len(seen) != 1 || seen[0].Text != "answer to top page:2" || len(seen[0].Images) != 0 || len(r.Posts(channel)) != 0 {
			t.Errorf("the user sees %+v", seen)
		}
		r.CheckSpecs(t)
	})
}

func TestShareToChannel(t *testing.T) {
	t.Parallel()
	atBothSpeeds(t, pages, func(t *testing.T, r *rig) {
		for n, command := range []string{"top", "chart"} {
			shared := r.click(r.ask(command), "Share to channel")
			contains(t, shared.Text, "Shared by <@"+member+">", "answer to "+command)
			if shared.PrivateTo != "" || len(shared.Mentions) > 0 || len(shared.Images) != n || strings.Contains(shared.Raw, "Share to channel") {
				t.Errorf("shared as %+v", shared)
			}
			if next := r.click(shared, "Next"); next.PrivateTo != member {
				t.Errorf("a click on a public message is answered to %q", next.PrivateTo)
			}
			if posts := r.Posts(channel); len(posts) != n+1 || posts[n].Text != shared.Text {
				t.Errorf("the channel sees %+v", posts)
			}
		}
		r.CheckSpecs(t)
	})
}

func TestShareThatFailsStaysPrivate(t *testing.T) {
	t.Parallel()
	var asked atomic.Int32
	once := func(ctx context.Context, q bot.Request) bot.Reply {
		if asked.Add(1)%2 == 0 {
			return bot.Reply{Message: message.Say("slow down"), Failed: true}
		}
		return pages(ctx, q)
	}
	atBothSpeeds(t, once, func(t *testing.T, r *rig) {
		if p := r.click(r.ask("top"), "Share to channel"); p.PrivateTo != member || len(r.Posts(channel)) > 0 {
			t.Errorf("the refusal is %+v", p)
		}
	})
}

func TestChannelIsToldWhoChangedItsNews(t *testing.T) {
	t.Parallel()
	atBothSpeeds(t, pages, func(t *testing.T, r *rig) {
		r.ask("watch model:nimbus")
		r.click(r.ask("top"), "Watch")
		standin.Eventually(t, "the channel is told twice", func() bool { return len(r.Posts(channel)) == 2 })
		for _, p := range r.Posts(channel) {
			contains(t, p.Text, "<@"+member+"> changed", "answer to watch nimbus")
			if len(p.Mentions) > 0 {
				t.Errorf("pings %q", p.Mentions)
			}
		}
	})
}

func TestHostileReplyPingsNobody(t *testing.T) {
	t.Parallel()
	hostile := func(context.Context, bot.Request) bot.Reply {
		m := everywhere(hostileName)
		for range 40 {
			m.Buttons = append(m.Buttons, message.Button{Label: hostileName, Command: "top"})
		}
		return bot.Reply{Message: m, Share: "top"}
	}
	atBothSpeeds(t, hostile, func(t *testing.T, r *rig) {
		private := r.ask("top")
		for _, p := range []fake.Post{private, r.click(private, "Share to channel")} {
			if links := foreignLinks(p); len(p.Mentions)+len(links) > 0 || p.Plain {
				t.Errorf("pings %q, links to %q, plain: %t", p.Mentions, links, p.Plain)
			}
		}
	})
}

func TestRefusedChartFallsBackToText(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport string) {
		r := serving(t, transport, pages)
		for _, faults := range [][]fake.Fault{
			{{Status: 413, Code: 40005}}, {{Status: 403, Code: 50013}}, {{Status: 400}, {Status: 400}},
		} {
			r.Script(fake.Edit, faults...)
			if p := r.ask("chart"); p.Text != "answer to chart" || len(p.Images) > 0 || p.Plain != (len(faults) == 2) {
				t.Errorf("after %+v: %+v", faults, p)
			}
		}
	})
}

func TestReplyOutlastsPassingTrouble(t *testing.T) {
	t.Parallel()
	r := serving(t, gateway, pages)
	r.Script(fake.Callback, fake.Fault{Status: 502}, fake.LostReply())
	r.Script(fake.Edit, fake.Fault{Status: 404, Code: 10015}, fake.RateLimit(0.01))
	if p := r.ask("chart"); len(p.Images) != 1 || len(r.PrivatePosts(channel, member)) != 1 {
		t.Errorf("the user sees %+v", r.PrivatePosts(channel, member))
	}
}

func TestLostReplyIsLoggedWithoutItsToken(t *testing.T) {
	t.Parallel()
	r := serving(t, gateway, pages)
	r.Script(fake.FollowUp, fake.LostReply())
	r.click(r.ask("chart"), "Share to channel")
	standin.Eventually(t, "it is logged", func() bool { return strings.Contains(r.log.String(), "cannot reply") })
	r.only()
}

func TestPanicOrHangCostsOneReply(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport string) {
		var panics atomic.Int32
		r := serving(t, transport, answerer(func(ctx context.Context, q bot.Request) bot.Reply {
			switch q.Text {
			case "new":
				panic("bug")
			case "sources":
				<-t.Context().Done()
			}
			return echo(ctx, q)
		}), func(b *discord.Bot) {
			b.DeferAfter(0)
			b.OnPanic = func() { panics.Add(1) }
		})
		contains(t, r.ask("new").Text, "Sorry")
		r.bot.GiveUpAfter(10 * time.Millisecond)
		contains(t, r.ask("sources").Text, "Sorry")
		r.bot.GiveUpAfter(time.Minute)
		contains(t, r.ask("top").Text, "top")
		if panics.Load() != 1 {
			t.Errorf("%d panics were reported", panics.Load())
		}
	})
}

// serverNamer answers and suggests with the id of the server that it was chosen for.
type serverNamer string

func (s serverNamer) Answer(_ context.Context, q bot.Request) bot.Reply {
	reply := bot.Reply{Message: message.Say("chosen for " + string(s) + ", asked in " + q.Guild), Share: "top"}
	reply.Buttons = []message.Button{{Label: "Next", Command: "top page:2"}}
	return reply
}

func (s serverNamer) Suggest(bot.OptionKind, string) []bot.Choice {
	return []bot.Choice{{Label: "server", Value: string(s)}}
}

func TestEveryInteractionIsAnsweredForItsServer(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	var err error
	r.bot, err = discord.New(config.Discord{BotToken: fake.BotToken, APIURL: r.APIURL},
		func(guild string) bot.Answerer { return serverNamer(guild) }, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	r.run()
	r.awaitReady()
	typed := r.ask("top")
	for _, p := range []fake.Post{typed, r.click(typed, "Next"), r.click(typed, "Share to channel")} {
		contains(t, p.Text, "chosen for "+fake.Guild+", asked in "+fake.Guild)
	}
	if choices, err := r.Complete(r.user, "why model:k"); err != nil || len(choices) != 1 || choices[0].Value != fake.Guild {
		t.Errorf("autocomplete offers %q, %v", choices, err)
	}
}

func TestOnlyFreshSignedRequestsAreServed(t *testing.T) {
	t.Parallel()
	r := serving(t, signedHTTP, echo)
	const (
		ping    = `{"type":1}`
		command = `{"type":2,"id":"1","token":"t","data":{"options":[{"name":"help"}]}}`
	)
	now, huge := time.Now(), `{"type":1,"x":"`+strings.Repeat("x", 1<<20)+`"}`
	with := func(name, value string) http.Header {
		h := fake.Sign(now, ping)
		h.Set(name, value)
		return h
	}
	for _, c := range []struct {
		name, body string
		header     http.Header
		status     int
		answer     string
	}{
		{"ping", ping, fake.Sign(now, ping), 200, ping},
		{"unsigned", ping, http.Header{}, 401, ""},
		{"another body", command, fake.Sign(now, ping), 401, ""},
		{"forged", ping, with("X-Signature-Ed25519", strings.Repeat("01", 64)), 401, ""},
		{"not a signature", ping, with("X-Signature-Ed25519", "zz"), 401, ""},
		{"another time", ping, with("X-Signature-Timestamp", fmt.Sprint(now.Unix()+1)), 401, ""},
		{"old", ping, fake.Sign(now.Add(-6*time.Minute), ping), 401, ""},
		{"from the future", ping, fake.Sign(now.Add(10*time.Minute), ping), 401, ""},
		{"oversized", huge, fake.Sign(now, huge), 413, ""},
		{"not JSON", "{", fake.Sign(now, "{"), 400, ""},
		{"command", command, fake.Sign(now, command), 200, `"content":"help"`},
		{"replayed", command, fake.Sign(now, command), 409, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, r.user.AppURL+"/discord/interactions", strings.NewReader(c.body))
			if err != nil {
				t.Fatal(err)
			}
			req.Header = c.header
			resp, err := http.DefaultClient.Do(req)
			if err != nil {
				t.Fatal(err)
			}
			defer resp.Body.Close()
			answer, _ := io.ReadAll(resp.Body)
			if resp.StatusCode != c.status || !strings.Contains(string(answer), c.answer) {
				t.Errorf("answered %d %s, want %d %s", resp.StatusCode, answer, c.status, c.answer)
			}
		})
	}
	if r.Identifies() > 0 {
		t.Error("the gateway was opened as well")
	}
}
