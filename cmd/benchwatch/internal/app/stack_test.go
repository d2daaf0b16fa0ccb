package app

import (
	"fmt"
	"strings"
	"testing"

	"benchwatch/bot"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
	"benchwatch/pipeline"
)

// newStacks has two days behind it. On the first, three Slack channels and a webhook began to watch GPT-9.1. On
// the second, its equals GPT-9.2 and GPT-9.3 became cheaper. C1 and the webhook may not use GPT-9.3, and C3 may use neither.
func newStacks(t *testing.T) (tm team) {
	tm = team{stage: benchtest.NewStage(t), slack: slackfake.New(t, slackfake.Options{Interval: -1})}
	for b := range 6 {
		for i, model := range []string{"gpt-9.1", "gpt-9.2", "gpt-9.3"} {
			tm.stage.Score(fmt.Sprint("/b", b), model, 70.5+float64(i)/10)
		}
	}
	cfg := tm.stage.Config(t, fmt.Sprintf(`webhooks:
  - {name: ours, platform: slack, url: %q, mode: alerts, kinds: retiring, watch: [{model: gpt-9.1, monthly_input: 555M}], rules: {never: GPT-9.3}}
`, tm.slack.WebhookURL("CHOOK")))
	cfg.Slack.BotToken, cfg.Slack.AppToken, cfg.Slack.APIURL = slackfake.BotToken, slackfake.AppToken, tm.slack.APIURL
	tm.App = open(t, t.TempDir(), cfg, tm.stage.Now)
	run := func() {
		if err := tm.Run(t.Context(), pipeline.Options{}, func(message.Message) {}); err != nil {
			t.Fatal(err)
		}
		if err := tm.refresh(t.Context(), bench.Public, bench.Team); err != nil {
			t.Fatal(err)
		}
	}
	ask := func(channel, text string) {
		request := bot.Request{Text: text, Channel: bench.Address{Platform: bench.Slack, ID: channel}, User: channel}
		if reply := tm.answers[bench.Team].Answer(t.Context(), request); reply.Failed {
			t.Fatal(reply.Plain(100, false))
		}
	}
	run()
	ask("C1", "watch gpt-9.1 777M in 0 out per month")
	ask("C1", "rules never gpt-9.3")
	ask("C2", "watch gpt-9.1")
	ask("C3", "watch gpt-9.1")
	ask("C3", "rules only open")
	tm.stage.Sell("gpt-9.2", 1.4)
	tm.stage.Sell("gpt-9.3", 1.2)
	tm.stage.Advance(day)
	run()
	return tm
}

func TestNewsOfCheaperModelsObeysEachChannelsRules(t *testing.T) {
	t.Parallel()
	tm := newStacks(t)
	for channel, want := range map[string][3]bool{"C1": {true, false, true}, "CHOOK": {true, false, true}, "C2": {false, true, false}, "C3": {}} {
		news := strings.Join(slackTexts(tm.slack, channel), "\n")
		got := [3]bool{strings.Contains(news, "GPT-9.2"), strings.Contains(news, "GPT-9.3"), strings.Contains(news, "rules")}
		if got != want {
			t.Errorf("%s heard %q", channel, news)
		}
	}
	reply, err := tm.Ask(t.Context(), bot.Request{Text: "stack"})
	if text := reply.Plain(120, false); err != nil || !strings.Contains(text, "$1,110 a month") || !strings.Contains(text, "never GPT-9.3") {
		t.Errorf("the webhook's stack is %q: %v", text, err)
	}
}

func TestAStackAndItsRulesStayInTheirChannel(t *testing.T) {
	t.Parallel()
	tm := newStacks(t)
	url := serve(t, tm.App, ServeOptions{})
	standin.Eventually(t, "Slack's socket", func() bool {
		_, metrics := get(t, url+"/metrics")
		return strings.Contains(metrics, `benchwatch_connected{platform="slack"} 1`)
	})
	say := func(channel, text string) slackfake.Post {
		t.Helper()
		post, err := tm.slack.Type(slackfake.User{ID: "U" + channel, Channel: channel}, text)
		if err != nil {
			t.Fatal(err)
		}
		return post
	}
	private := []string{"777M", "777000000", "$1,554", "555M", "$1,110", "never GPT", "channel's rules:", "cheaper equal:"}

	ours := say("C1", "stack")
	if _, err := tm.slack.Click(slackfake.User{ID: "UC1", Channel: "C1"}, ours, "Share to channel"); err != nil {
		t.Fatal(err)
	}
	standin.Eventually(t, "the shared stack", func() bool { return count(slackTexts(tm.slack, "C1"), "channel's rules: never GPT-9.3") == 1 })

	outside := tm.published(t)
	for _, path := range []string{"/", "/healthz", "/api/export.json", "/api/events.json", "/feed.json", "/feed.atom", "/digests/2030-01-08/"} {
		_, outside["GET "+path] = get(t, url+path)
	}
	for _, text := range []string{"stack", "stack C1", "stack ours", "rules", "subscriptions", "digest", "digest 2030-01-08", "cheaper gpt-9.1"} {
		outside[text] = say("C4", text).Text
	}
	// The button of a message that was forwarded answers for the channel that it is clicked in.
	forwarded, err := tm.slack.Click(slackfake.User{ID: "UC1", Channel: "C4"}, ours, "Share to channel")
	if err != nil {
		t.Fatal(err)
	}
	outside["C4"] = forwarded.Text + strings.Join(slackTexts(tm.slack, "C4"), "\n")
	outside["C2"] = strings.ReplaceAll(strings.Join(slackTexts(tm.slack, "C2"), "\n"), "cheaper equal:", "") // its own news
	for where, text := range outside {
		for _, secret := range private {
			if strings.Contains(text, secret) {
				t.Errorf("%s shows %q", where, secret)
			}
		}
	}
	if !strings.Contains(ours.Text, "$1,554") {
		t.Errorf("its own channel is shown %q", ours.Text)
	}
}

func TestAChannelWithRulesHearsOfACheaperModelOnTheDayOfARename(t *testing.T) {
	t.Parallel()
	stage, dir, slack := benchtest.NewStage(t), t.TempDir(), slackfake.New(t, slackfake.Options{Interval: -1})
	for b := range 6 {
		stage.Score(fmt.Sprint("/b", b), "gpt-9.1", 70.5)
		stage.Score(fmt.Sprint("/b", b), "gpt-9.2", 70.6)
	}
	run := func(more string) *App {
		cfg := stage.Config(t, more)
		cfg.Slack.BotToken, cfg.Slack.APIURL = slackfake.BotToken, slack.APIURL
		a := open(t, dir, cfg, stage.Now)
		if err := a.Run(t.Context(), pipeline.Options{}, func(message.Message) {}); err != nil {
			t.Fatal(err)
		}
		return a
	}
	err := run("").Store.UpdateChannel(t.Context(), bench.Address{Platform: bench.Slack, ID: "C1"}, func(c *bench.Channel) error {
		c.Watches, c.Rules = []bench.Watch{{Model: "gpt-9.1"}}, bench.Rules{NeverModels: []string{"gpt-9.3"}}
		return nil
	})
	stage.Sell("gpt-9.2", 1)
	stage.Advance(day)
	run("models: {heron: {aliases: [gpt-9.1]}}\n")
	if news := slackTexts(slack, "C1"); err != nil || count(news, "cheaper equal: GPT-9.2") != 1 {
		t.Errorf("it heard %q: %v", news, err)
	}
}
