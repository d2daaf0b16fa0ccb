package discord_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"benchwatch/bot"
	"benchwatch/bot/discord"
	"benchwatch/digest/notify"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	fake "benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/standin"
)

func launch() notify.Envelope {
	e := news()
	e.Message.Title = "Nimbus 3"
	e.Message.Buttons = []message.Button{{Label: "Cost", Command: "cost nimbus"}, {Label: "Chart", Command: "chart"}, {Label: "Watch", Command: "watch nimbus"}}
	return e
}

func TestNewsShowsNothingButItself(t *testing.T) {
	t.Parallel()
	inBothForms(t, launch(), func(t *testing.T, p fake.Post) {
		if p.Text != "Nimbus 3\nNimbus 3 is out" || len(p.Buttons) > 0 {
			t.Errorf("shows %q, with the buttons %q that nothing would answer", p.Text, p.Buttons)
		}
		if isCard := strings.Contains(p.Raw, `"flags":32768`); isCard == p.Plain {
			t.Errorf("plain %t: %s", p.Plain, p.Raw)
		}
	})
}

func TestClickOnNewsIsAnsweredPrivatelyAndLeavesThePost(t *testing.T) {
	t.Parallel()
	atBothSpeeds(t, pages, func(t *testing.T, r *rig) {
		r.send(launch())
		post := r.only()
		for _, b := range post.Buttons {
			if p := r.click(post, b.Label); p.PrivateTo != member || !strings.HasPrefix(p.Text, "answer to") {
				t.Errorf("%s is answered to %q with %q", b.Label, p.PrivateTo, p.Text)
			}
		}
		standin.Eventually(t, "the channel is told of the watch", func() bool { return len(r.Posts(channel)) == 2 })
		if now := r.Posts(channel)[0]; now.Raw != post.Raw || len(r.PrivatePosts(channel, member)) != 3 {
			t.Errorf("the post is now %q, and the user sees %d answers", now.Text, len(r.PrivatePosts(channel, member)))
		}
		r.CheckSpecs(t)
	})
}

func TestRefusedCardFallsBackToTextThatCanReplaceACard(t *testing.T) {
	t.Parallel()
	r := serving(t, gateway, pages)
	refused := fake.Fault{Status: 400, Code: 50035}
	r.Script(fake.Callback, refused)
	if p := r.ask("top"); !p.Plain || p.Text != "answer to top" || p.PrivateTo != member {
		t.Errorf("the answer is %+v", p)
	}
	card := r.ask("top")
	r.Script(fake.Callback, refused)
	if p := r.click(card, "Next"); !p.Plain || p.Text != "answer to top page:2" {
		t.Errorf("the next page is %+v", p)
	}
	r.CheckSpecs(t)
}

// postAsBefore posts a delivery as releases did that used embeds, and marked them with a footer.
func postAsBefore(t *testing.T, r *rig, e notify.Envelope) {
	sum := sha256.Sum256([]byte(e.ID))
	body := fmt.Sprintf(`{"content":"<@&7>","embeds":[{"title":"Model alert","footer":{"text":"ref %x"}}]}`, sum[:5])
	if e.Plain {
		body = fmt.Sprintf(`{"content":"Model alert\n-# ref %x"}`, sum[:5])
	}
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, r.APIURL+"/api/v10/channels/"+channel+"/messages", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header = http.Header{
		"Authorization": {"Bot " + fake.BotToken}, "Content-Type": {"application/json"}, "User-Agent": {"DiscordBot (https://bench.example, 1)"},
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	resp.Body.Close()
}

func TestPostFromBeforeAnUpgradeIsFoundAndEdited(t *testing.T) {
	t.Parallel()
	for _, plain := range []bool{false, true} {
		r := newRig(t, fake.Options{}, nil)
		var id string
		e := launch()
		e.Plain, e.OnPosted = plain, func(posted string) { id = posted }
		postAsBefore(t, r, e)
		for range 2 {
			if found, err := r.bot.Find(t.Context(), e); !found || err != nil {
				t.Fatalf("plain %t: found: %t, %v", plain, found, err)
			}
			if err := r.bot.Edit(t.Context(), id, e); err != nil {
				t.Fatal(err)
			}
			if p := r.only(); p.Text != "Nimbus 3\nNimbus 3 is out" || p.Plain != plain {
				t.Errorf("plain %t: the post is now %+v", plain, p)
			}
		}
		r.CheckSpecs(t)
	}
}

func TestTimesAreInTheReadersZone(t *testing.T) {
	t.Parallel()
	at := message.Moment(time.Unix(1_800_000_000, 0))
	m := message.Message{Blocks: []message.Block{{Lines: []message.Line{
		message.Text("read " + at + ", not 2027-13-45 08:00 UTC or <t:1:R>"), {{Text: at, Code: true}},
	}}}}
	inBothForms(t, envelope(m), func(t *testing.T, p fake.Post) {
		if want := "read <t:1800000000:f>, not 2027-13-45 08:00 UTC or <t:1:R>\n2027-01-15 08:00 UTC"; p.Text != want {
			t.Errorf("shows %q, want %q", p.Text, want)
		}
		if written, _ := json.Marshal(`\<t:1:R>`); !strings.Contains(p.Raw, strings.Trim(string(written), `"`)) {
			t.Errorf("a source's own timestamp is not escaped in %s", p.Raw)
		}
	})
}

func TestWebhookOpensAPostInAForum(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	r.SetChannel(channel, fake.Channel{Type: fake.Forum})
	for n, c := range []struct{ title, name string }{{"Nimbus 3", "Nimbus 3"}, {"", "LLM news"}, {hostileName, "@everyone"}} {
		e := envelope(withChart(message.Message{Title: c.title}))
		if err := r.webhooks().Send(t.Context(), e); err != nil {
			t.Fatal(err)
		}
		if p := r.Posts(channel)[n]; !strings.HasPrefix(p.Thread, c.name) || len(p.Images) != 1 {
			t.Errorf("the post is called %q and has %d images", p.Thread, len(p.Images))
		}
	}
	r.CheckSpecs(t)
}

// The stand-in serves no other version.
func TestWebhookAsPastedGoesToVersion10(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	for _, route := range []string{"/api/", "/api/v6/", "/api/v10/"} {
		address := strings.Replace(r.WebhookURL(channel), "/api/", route, 1) + "/"
		hooks := discord.NewWebhooks(map[string]config.Secret{channel: config.Secret(address)})
		if err := hooks.Send(t.Context(), news()); err != nil {
			t.Errorf("%s: %v", route, err)
		}
		wantFinding(t, hooks.Check(t.Context(), []string{channel}), "", "")
	}
}

func TestUserInstallAnswersButCannotSubscribe(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{UserInstall: true}, answerer(func(ctx context.Context, q bot.Request) bot.Reply {
		return bot.Reply{Message: message.Say(fmt.Sprintf("server %q, %v", q.Guild, q.Reachable(ctx)))}
	}))
	r.run()
	r.awaitReady()
	contains(t, r.ask("subscribe").Text, "<nil>")
	r.user.OwnInstall = true
	contains(t, r.ask("subscribe").Text, `server "`+fake.Guild, "the bot is not in this server")
	r.SetChannel(channel, fake.Channel{Type: fake.Direct})
	contains(t, r.ask("top").Text, `server ""`)
	r.CheckSpecs(t)
}

func TestDoctorNamesWhatAnOlderInstallLacks(t *testing.T) {
	t.Parallel()
	for allowed, advice := range map[bool]string{false: "tick User Install", true: "integration_type=1"} {
		checks := newRig(t, fake.Options{UserInstall: allowed}, nil).bot.Check(t.Context(), []string{channel})
		wantFinding(t, checks, "", "")
		contains(t, fmt.Sprint(checks), advice, "would add Send Messages in Threads", discord.InviteURL(fake.AppID))
	}
}
