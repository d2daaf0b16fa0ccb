package discord_test

import (
	"context"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"benchwatch/bot/discord"
	"benchwatch/digest/notify"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	fake "benchwatch/internal/testkit/discordfake"
)

func TestEachFailureHasItsOutcomeAndHidesSecrets(t *testing.T) {
	t.Parallel()
	onBothSenders(t, func(t *testing.T, r *rig, sender notify.Sender, method string) {
		page := "<html>cannot serve " + r.WebhookURL(channel) + " for " + fake.BotToken + "</html>"
		for _, c := range []struct {
			name    string
			fault   fake.Fault
			outcome notify.Outcome
			reason  string
		}{
			{"500", fake.Fault{Status: 500}, notify.Unknown, "HTTP 500"},
			{"502 that quotes the request", fake.Fault{Status: 502, Body: page}, notify.Unknown, "HTTP 502"},
			{"dropped", fake.Fault{Drop: true}, notify.Unknown, "no answer"},
			{"invalid form", fake.Fault{Status: 400, Code: 50035}, notify.Refused, "50035"},
			{"400 without a code", fake.Fault{Status: 400, Body: `{"embeds":["0"]}`}, notify.Refused, "refused"},
			{"too large", fake.Fault{Status: 413, Code: 40005}, notify.Refused, "refused"},
			{"filtered", fake.Fault{Status: 403, Code: 200000}, notify.Refused, "AutoMod"},
			{"barred by a proxy", fake.Fault{Status: 403, Body: page}, notify.Later, "proxy"},
			{"not found by a proxy", fake.Fault{Status: 404, Body: page}, notify.Later, "proxy"},
			{"a proxy's login", fake.Fault{Status: 401, Body: `{"error":"login"}`}, notify.Later, "proxy"},
			{"blocked by Cloudflare", fake.Fault{Status: 403, Code: 40333}, notify.Later, "40333"},
			{"429", fake.RateLimit(0.001), notify.Later, "rate limit"},
			{"429 from a proxy", fake.Fault{Status: 429, Body: page, RetryAfter: 60}, notify.Later, "rate limit"},
		} {
			t.Run(c.name, func(t *testing.T) {
				before := r.Calls(method)
				r.Script(method, c.fault)
				wantFailure(t, sender.Send(t.Context(), news()), c.outcome, c.reason)
				if n := r.Calls(method) - before; n != 1 {
					t.Errorf("made %d requests: only the outbox may retry", n)
				}
			})
		}
	})
}

func TestSilenceIsAnUnknownOutcome(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r := newRig(t, fake.Options{Hook: func(fake.Call) fake.Fault {
		stop()
		return fake.Fault{Silent: true}
	}}, nil)
	wantFailure(t, r.webhooks().Send(ctx, news()), notify.Unknown, "no answer")
}

// Others print the webhook's address in this error: https://github.com/Higangssh/homebutler/pull/178
func TestNoConnectionMeansNotSent(t *testing.T) {
	t.Parallel()
	closed := httptest.NewServer(nil)
	closed.Close()
	r := newRig(t, fake.Options{}, nil, func(c *config.Discord) { c.APIURL = closed.URL })
	hooks := discord.NewWebhooks(map[string]config.Secret{channel: config.Secret(closed.URL + "/api/webhooks/1/" + fake.SecretMark)})
	wantFailure(t, r.bot.Send(t.Context(), news()), notify.Later, "cannot connect")
	wantFailure(t, hooks.Send(t.Context(), news()), notify.Later, "cannot connect")
}

func TestDeadChannelIsGone(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	for reason, state := range map[string]fake.Channel{
		"no longer exists":     {Deleted: true},
		"View Channel":         {Deny: fake.ViewChannel},
		"Send Messages":        {Deny: fake.SendMessages},
		"Embed Links":          {Deny: fake.EmbedLinks},
		"announcement channel": {Type: fake.Forum},
		"unlock":               {Type: fake.Thread, Parent: "7", Locked: true},
	} {
		r.SetChannel(channel, state)
		wantFailure(t, r.bot.Send(t.Context(), news()), notify.Gone, reason)
	}
	r.SetChannel(channel, fake.Channel{})
	r.send(news())
	r.only()
}

func TestDeadWebhookIsGone(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	r.SetChannel("1", fake.Channel{Deleted: true})
	r.SetChannel("2", fake.Channel{Type: fake.Forum, NeedsTag: true})
	send := func(address string) error {
		return discord.NewWebhooks(map[string]config.Secret{channel: config.Secret(address)}).Send(t.Context(), news())
	}
	wantFailure(t, send(r.WebhookURL("1")), notify.Gone, "create a new one")
	wantFailure(t, send(r.WebhookURL("3")+"x"), notify.Gone, "address is wrong")
	wantFailure(t, send("%"+fake.SecretMark), notify.Gone, "no http or https address")
	wantFailure(t, send(r.WebhookURL("2")), notify.Gone, "thread_id")
	r.Script(fake.Webhook, fake.Fault{Body: "<!DOCTYPE html><title>Discord</title>"})
	wantFailure(t, send(r.WebhookURL("3")), notify.Unknown, "not from Discord")

	if err := send(" " + r.WebhookURL("2") + "?thread_id=9\n"); err != nil || len(r.Posts("9")) != 1 {
		t.Errorf("posting to a forum's thread: %v, %d messages", err, len(r.Posts("9")))
	}
}

func TestBadTokenStopsThePlatformNotTheChannel(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil, wrongToken)
	wantFailure(t, r.bot.Send(t.Context(), news()), notify.Unauthorised, "DISCORD_BOT_TOKEN")
	_, err := r.bot.Find(t.Context(), news())
	wantFailure(t, err, notify.Unauthorised, "DISCORD_BOT_TOKEN")
}

func TestRefusedPayloadGoesAsPlainText(t *testing.T) {
	t.Parallel()
	onBothSenders(t, func(t *testing.T, r *rig, sender notify.Sender, method string) {
		e := news()
		r.Script(method, fake.Fault{Status: 400, Code: 50035})
		wantFailure(t, sender.Send(t.Context(), e), notify.Refused, "refused")
		e.Plain = true
		if err := sender.Send(t.Context(), e); err != nil || !r.only().Plain {
			t.Fatalf("%v: %s", err, r.only().Raw)
		}
		contains(t, r.only().Text, "Nimbus 3 is out")
		r.CheckSpecs(t)
	})
}

func TestChartIsAttachedWithAltText(t *testing.T) {
	t.Parallel()
	onBothSenders(t, func(t *testing.T, r *rig, sender notify.Sender, _ string) {
		m := withChart(message.Say("The frontier"))
		m.Buttons = []message.Button{{Label: "Site", URL: "https://bench.example/"}, {Label: "Next", Command: "top"}}
		if err := sender.Send(t.Context(), envelope(m)); err != nil {
			t.Fatal(err)
		}
		p := r.only()
		if len(p.Images) != 1 || p.Images[0].Alt != m.Chart.Alt || !slices.Equal(p.Images[0].Data, m.Chart.PNG) {
			t.Errorf("images: %q", p.Images)
		}
		if want := []fake.Button{{Label: "Site", URL: "https://bench.example/"}}; !slices.Equal(p.Buttons, want) {
			t.Errorf("news has the buttons %q, want only the link", p.Buttons)
		}
		r.CheckSpecs(t)
	})
}

func TestChannelThatForbidsFilesGetsTheText(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	r.SetChannel(channel, fake.Channel{Deny: fake.AttachFiles})
	r.send(envelope(withChart(message.Say("The frontier"))))
	contains(t, r.only().Text, "The frontier")
}

func TestAnnouncementChannelPublishesOnce(t *testing.T) {
	t.Parallel()
	for name, faults := range map[string][]fake.Fault{"at once": nil, "after a 500": {{Status: 500}}, "with its reply lost": {fake.LostReply()}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, fake.Options{Servers: 450}, nil)
			r.SetChannel(channel, fake.Channel{Type: fake.Announcement})
			r.Script(fake.Crosspost, faults...)
			e, ordinary := news(), news()
			ordinary.Channel = "7"
			r.send(e)
			r.send(e)
			r.send(ordinary)
			if !r.only().Published || r.Calls(fake.Crosspost) != 1+len(faults) || r.log.String() != "" {
				t.Errorf("published: %t, in %d requests\n%s", r.only().Published, r.Calls(fake.Crosspost), r.log)
			}
		})
	}
}

func TestMessageFoundAfterACrashIsPublished(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	r.SetChannel(channel, fake.Channel{Type: fake.Announcement})
	r.Script(fake.CreateMessage, fake.LostReply())
	r.Script(fake.Lookup, fake.Fault{Status: 404, Code: 10004}) // nor does a failed survey of the servers matter
	e := news()
	wantFailure(t, r.bot.Send(t.Context(), e), notify.Unknown, "no answer")
	if found, err := r.bot.Find(t.Context(), e); !found || err != nil || !r.only().Published {
		t.Errorf("found: %t, %v; published: %t", found, err, r.only().Published)
	}
}

func TestFailureToPublishIsNotAFailureToDeliver(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	r.SetChannel(channel, fake.Channel{Type: fake.Announcement})
	r.Script(fake.Crosspost, fake.RateLimit(3000))
	r.send(news())
	contains(t, r.log.String(), "not published")
}

// Others post again when the reply is lost: https://github.com/gastownhall/gascity-packs/pull/69
func TestNonceStopsASecondCopy(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	r.Script(fake.CreateMessage, fake.LostReply())
	e := news()
	wantFailure(t, r.bot.Send(t.Context(), e), notify.Unknown, "no answer")
	r.send(e)
	r.only()
}

// Others repeat news after a restart (https://github.com/progval/Limnoria/issues/489), or know an item
// by its time (https://github.com/Qolors/FeedCord/issues/67).
func TestFindReadsBackAfterARestart(t *testing.T) {
	t.Parallel()
	for _, plain := range []bool{false, true} {
		r := newRig(t, fake.Options{NonceLife: -1, Skew: -20 * time.Minute}, nil)
		sent, unsent := news(), news()
		sent.Plain = plain
		r.send(sent)
		for range 250 {
			r.Chat(channel, member, "Nimbus 3 is out")
		}
		sent.FirstTry = sent.FirstTry.Add(5 * time.Minute)
		restarted := newRig(t, fake.Options{}, nil, func(c *config.Discord) { c.APIURL = r.APIURL }).bot
		if found, err := restarted.Find(t.Context(), sent); !found || err != nil {
			t.Errorf("plain %t: a message three pages back: %t, %v", plain, found, err)
		}
		if found, err := restarted.Find(t.Context(), unsent); found || err != nil {
			t.Errorf("plain %t: another delivery of the same text: %t, %v", plain, found, err)
		}
	}
}

func TestFindStopsAtTheFirstAttempt(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{Skew: -24 * time.Hour}, nil)
	for range 500 {
		r.Chat(channel, member, "yesterday")
	}
	if found, err := r.bot.Find(t.Context(), news()); found || err != nil || r.Calls(fake.History) != 1 {
		t.Errorf("found: %t, %v, in %d requests", found, err, r.Calls(fake.History))
	}
}

func TestHiddenHistoryIsNotTakenForAnEmptyOne(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	r.SetChannel(channel, fake.Channel{Deny: fake.ReadHistory})
	fresh, old := news(), news()
	old.FirstTry = time.Now().Add(-10 * time.Minute)
	if found, err := r.bot.Find(t.Context(), old); found || err != nil {
		t.Errorf("in a channel without any message: %t, %v", found, err)
	}
	r.send(old)
	_, err := r.bot.Find(t.Context(), old)
	wantFailure(t, err, notify.Gone, "Read Message History")
	if found, err := r.bot.Find(t.Context(), fresh); found || err != nil {
		t.Errorf("while the nonce still guards a second attempt: %t, %v", found, err)
	}
}

func TestAPostIsEditedByTheIDThatSendAndFindGive(t *testing.T) {
	t.Parallel()
	r := newRig(t, fake.Options{}, nil)
	var ids []string
	e := news()
	e.OnPosted = func(id string) { ids = append(ids, id) }
	if err := r.bot.Send(t.Context(), e); err != nil {
		t.Fatal(err)
	}
	e.Message = message.Say("It now has a price.")
	if err := r.bot.Edit(t.Context(), ids[0], e); err != nil || !strings.Contains(r.only().Text, "now has a price") {
		t.Fatalf("%v: the post is %q", err, r.only().Text)
	}
	if found, err := r.bot.Find(t.Context(), e); !found || err != nil || ids[1] != ids[0] || r.only().Edits != 1 {
		t.Errorf("found: %t, %v, as %q", found, err, ids)
	}
	if r.bot.Edit(t.Context(), "1", e) == nil {
		t.Error("it edits a message that is not there")
	}
	r.CheckSpecs(t)
}
