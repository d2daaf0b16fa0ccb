package slack_test

import (
	"slices"
	"strings"
	"testing"

	"benchwatch/bot"
	"benchwatch/bot/slack"
	"benchwatch/digest/notify"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/slackfake"
)

func launch() message.Message {
	m := digest(1, "Kettle 5")
	m.Title, m.Gist = "Teapot launches Kettle 5", "Kettle 5: new at #1"
	m.Buttons = []message.Button{{Label: "Compare", Command: "compare a vs b"}, {Label: "Cost", Command: "cost a"}, {Label: "Watch", Command: "watch a"}}
	return m
}

func TestLaunchIsACardWhoseButtonsAnswerPrivately(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport func(*config.Slack)) {
		for cards, o := range []slackfake.Options{{Interval: -1, BasicBlocks: true}, {Interval: -1}} {
			r := newRig(t, o, echo, transport)
			r.serve()
			e := news(1)
			e.Message = launch()
			must(t, r.bot.Send(t.Context(), e))
			p := r.only()
			if p.Cards != cards || p.Plain || len(p.Buttons) != 3 {
				t.Fatalf("want %d cards: %+v", cards, p)
			}
			contains(t, p.Text, "Teapot launches Kettle 5", "story 0")
			if answer := r.click(p, "Cost"); answer.Text != "you said cost a" || answer.PrivateTo != "U1" || r.only().Raw != p.Raw {
				t.Errorf("a click gave %+v", answer)
			}
			r.CheckSpecs(t)
		}
	})
}

func TestNoButtonWhereNothingAnswersAClick(t *testing.T) {
	t.Parallel()
	r, m := newSender(t, slackfake.Options{}), launch()
	m.Buttons = append(m.Buttons, message.Button{Label: "Model page", URL: site + "page"})
	for _, p := range everyForm(r, m, "") {
		if len(p.Buttons) > 0 || !slices.Contains(p.Links, site+"page") || p.Plain == (p.Cards == 1) {
			t.Errorf("%+v", p)
		}
	}
	r.CheckSpecs(t)
}

func TestTheLongestTableIsNativeAndWhole(t *testing.T) {
	t.Parallel()
	m := leaderboard(10)
	m.Blocks[0].Table.Rows[9] = []string{"10", ""}
	m.Blocks = append(leaderboard(2).Blocks, m.Blocks...)
	r := newRig(t, slackfake.Options{}, always(bot.Reply{Message: m, Share: "top"}), overHTTP)
	r.serve()
	p := r.ask("top")
	if len(p.Table) != 11 || !slices.Equal(p.Table[1], []string{"1", "Model 1 Thinking Preview Turbo (high)", "61.5", "$12.50", "Example Lab"}) {
		t.Errorf("table: %q", p.Table)
	}
	r.Script(slackfake.Response, fault{Error: "invalid_blocks"})
	if p = r.ask("top"); p.Table != nil || len(p.Buttons) != 1 || !strings.Contains(p.Text, "$12.50") {
		t.Errorf("after a refusal: %+v", p)
	}
	r.CheckSpecs(t)
}

func TestPostsWithNewerBlocksAreFoundAgain(t *testing.T) {
	t.Parallel()
	for _, m := range []message.Message{launch(), {Title: "A card alone", Gist: "new"}, {Blocks: leaderboard(3).Blocks[:1]}} {
		for _, lost := range []fault{slackfake.LostReply(), {Accept: true, Status: 408}} {
			r, e := newSender(t, slackfake.Options{DropMetadata: true}, overHTTP), news(1)
			e.Message = m
			r.Script(postMessage, lost)
			failsAs(t, r.bot.Send(t.Context(), e), notify.Unknown)
			if found, err := r.bot.Find(t.Context(), e); !found || err != nil {
				t.Errorf("Find = %t, %v for %s", found, err, r.only().Raw)
			}
			r.only()
		}
	}
}

func TestWorkflowAddressIsRefused(t *testing.T) {
	t.Parallel()
	r := newSender(t, slackfake.Options{})
	for _, path := range []string{"/triggers/", "/workflows/"} {
		address := strings.Replace(r.WebhookURL("C1"), "/services/", path, 1)
		hooks := slack.NewWebhooks(map[string]config.Secret{"C1": config.Secret(address)})
		failsAs(t, hooks.Send(t.Context(), news(1)), notify.Gone, "workflow", "incoming webhook")
	}
}
