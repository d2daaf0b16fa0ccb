package slack_test

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"benchwatch/bot"
	"benchwatch/bot/slack"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
)

const share = "Share to channel"

func TestRequestReachesTheBotAsTyped(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport func(*config.Slack)) {
		requests := make(chan bot.Request, 1)
		r := newRig(t, slackfake.Options{}, answerer(func(_ context.Context, req bot.Request) bot.Reply {
			requests <- req
			return say("done")
		}), transport)
		r.serve()
		p := r.ask("subscribe lab z.ai R&D <2 ping @S0TEAM")
		if p.Text != "done" || p.PrivateTo != "U1" {
			t.Errorf("answer: %+v", p)
		}
		got := <-requests
		if got.Text != "subscribe lab z.ai R&D <2 ping S0TEAM" || got.User != "U1" || got.Channel != (bench.Address{Platform: bench.Slack, ID: "C1"}) {
			t.Errorf("request: %+v", got)
		}
	})
}

// Keyboards curl quotes and join dashes, and Slack adds markup of its own.
func TestTyped(t *testing.T) {
	t.Parallel()
	for sent, want := range map[string]string{
		"model “opus 5” ‘high’":             `model "opus 5" 'high'`,
		"top —open gpt–5":                   "top --open gpt-5",
		" top\u00a05\n\tcod\u2060ing ":      "top 5 coding",
		"pick &lt;$2 &amp;lt; &gt;":         "pick <$2 &lt; >",
		"<http://z.ai|z.ai> <https://a.io>": "z.ai https://a.io",
		"ping <!subteam^S12|@ml>":           "ping S12",
		"ping <!subteam^S12>":               "ping S12",
		"<!here|@here> <!channel>":          "@here @channel",
		"<@U1|ann> <@U2> <#C1|ml> <#C2|>":   "@ann @U2 #ml #C2",
		"compare *GPT 5* vs _o3_ vs `o4`":   "compare GPT 5 vs o3 vs o4",
		"cost gpt-5_high_x chat * 5k * 2":   "cost gpt-5_high_x chat * 5k * 2",
	} {
		if got := slack.Typed(sent); got != want {
			t.Errorf("%q became %q, want %q", sent, got, want)
		}
	}
}

func pager(_ context.Context, r bot.Request) bot.Reply {
	if r.Text == "broken" {
		return bot.Reply{Message: message.Say("no such page"), Failed: true}
	}
	reply := bot.Reply{Message: message.Say("this is " + r.Text), Share: r.Text}
	reply.Buttons = []message.Button{{Label: "Next", Command: "page 2"}, {Label: "Broken", Command: "broken"}, {Label: "Site", URL: site}}
	return reply
}

func TestButtonsAndSharing(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport func(*config.Slack)) {
		r := newRig(t, slackfake.Options{}, answerer(pager), transport)
		r.serve()
		private := func() (texts []string) {
			for _, p := range r.PrivatePosts("C1", r.user.ID) {
				texts = append(texts, p.Text)
			}
			return texts
		}
		first := r.ask("page 1")
		r.click(first, "Site")
		second := r.click(first, "Next")
		r.click(second, "Broken")
		if got := private(); !slices.Equal(got, []string{"this is page 2", "no such page"}) || len(r.Posts("C1")) > 0 {
			t.Fatalf("a page should replace the last, and a refusal should not: %q", got)
		}

		shared := r.click(second, share)
		contains(t, r.only().Text, "this is page 2", "Shared by @U1")
		standin.Eventually(t, "the private copy to go", func() bool { return len(private()) == 1 })
		if slices.ContainsFunc(shared.Buttons, func(b slackfake.Button) bool { return b.Label == share }) {
			t.Error("a shared answer can be shared again")
		}

		r.user.ID = "U2"
		if p := r.click(shared, "Next"); p.PrivateTo != "U2" || r.only().Raw != shared.Raw {
			t.Errorf("a click on a shared answer changed it for everybody: %+v", p)
		}
		r.CheckSpecs(t)
	})
}

func TestAFailedSecondRunIsNotShared(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, answerer(func(ctx context.Context, req bot.Request) bot.Reply {
		reply := pager(ctx, req)
		reply.Share = "broken"
		return reply
	}), overHTTP)
	r.serve()
	if p := r.click(r.ask("page 1"), share); p.PrivateTo != "U1" || len(r.Posts("C1")) > 0 {
		t.Errorf("shared: %+v", p)
	}
}

// Slack allows three seconds for the acknowledgement, so it must not wait for the answer.
func TestAcknowledgementComesBeforeTheAnswer(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport func(*config.Slack)) {
		acknowledged, ack := context.WithCancel(t.Context())
		defer ack()
		r := newRig(t, slackfake.Options{}, answerer(func(context.Context, bot.Request) bot.Reply {
			<-acknowledged.Done()
			return say("at last")
		}), transport)
		r.serve()
		r.user.OnAck = ack
		contains(t, r.ask("top").Text, "at last")
	})
}

func TestFloodSlowsOneUserAndShutdownFinishesAnswers(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport func(*config.Slack)) {
		var waiting atomic.Int32
		release := make(chan struct{})
		r := newRig(t, slackfake.Options{}, answerer(func(_ context.Context, req bot.Request) bot.Reply {
			if req.User == "U9" {
				waiting.Add(1)
				<-release
			}
			return say("done")
		}), transport)
		stop := r.serve()
		flooder := r.user
		flooder.ID = "U9"
		var flood sync.WaitGroup
		for range slack.MaxAnswersPerUser {
			flood.Go(func() { _, _ = r.Type(flooder, "top") }) // the answers are counted below
		}
		standin.Eventually(t, "the flood", func() bool { return waiting.Load() == slack.MaxAnswersPerUser })
		if p, err := r.Type(flooder, "top"); err != nil || !strings.Contains(p.Text, "busy") {
			t.Errorf("one too many: %q, %v", p.Text, err)
		}
		contains(t, r.ask("top").Text, "done")

		close(release)
		stop()
		if n := len(r.PrivatePosts("C1", "U9")); n != slack.MaxAnswersPerUser+1 {
			t.Errorf("%d answers when Run returned", n)
		}
		flood.Wait()
	})
}

func TestPanicCostsOneReply(t *testing.T) {
	t.Parallel()
	onBothTransports(t, func(t *testing.T, transport func(*config.Slack)) {
		r := newRig(t, slackfake.Options{}, answerer(func(ctx context.Context, req bot.Request) bot.Reply {
			if req.Text == "boom" {
				panic("boom")
			}
			return echo(ctx, req)
		}), transport)
		var panics atomic.Int32
		r.bot.OnPanic = func() { panics.Add(1) }
		r.serve()
		contains(t, r.ask("boom").Text, "went wrong")
		if panics.Load() != 1 {
			t.Errorf("%d panics were reported", panics.Load())
		}
		contains(t, r.ask("top").Text, "you said top")
		contains(t, r.log.String(), "panic=boom")
	})
}

func TestAnswerSurvivesFaults(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault         fault
		announce      bool
		text, private string
		plain         bool
	}{
		"refused":          {fault: fault{Error: "invalid_blocks"}, text: "saved", private: "U1", plain: true},
		"refused in JSON":  {fault: fault{Status: 404, Body: `{"ok":false,"error":"invalid_blocks"}`}, announce: true, text: "Changed by @U1", plain: true},
		"dropped":          {fault: fault{Drop: true}, text: "saved", private: "U1", plain: true},
		"rate limited":     {fault: slackfake.RateLimit(1), announce: true, text: "Changed by @U1"},
		"public, in doubt": {fault: fault{Status: 500}, announce: true, text: "The change is saved", private: "U1", plain: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, slackfake.Options{}, always(bot.Reply{Message: message.Say("saved"), Announce: c.announce}), overHTTP)
			r.serve()
			r.Script(slackfake.Response, c.fault)
			if p := r.ask("subscribe"); !strings.Contains(p.Text, c.text) || p.Plain != c.plain || p.PrivateTo != c.private {
				t.Errorf("answer: %+v", p)
			}
		})
	}
}

var chartReply = bot.Reply{
	Message: message.Message{Title: "Frontier", Chart: &message.Image{Name: "chart.png", Alt: "A chart", PNG: []byte("\x89PNG pixels")}},
	Share:   "chart",
}

func command(responseURL string) string {
	return url.Values{"command": {"/bench"}, "text": {"top"}, "channel_id": {"C1"}, "user_id": {"U1"}, "response_url": {responseURL}}.Encode()
}

// handle gives the bot one HTTP request, without the network.
func (r *rig) handle(path string, header http.Header, body string) *httptest.ResponseRecorder {
	mux, w := http.NewServeMux(), httptest.NewRecorder()
	r.bot.Routes(mux)
	req := httptest.NewRequest(http.MethodPost, path, strings.NewReader(body))
	req.Header = header
	mux.ServeHTTP(w, req)
	return w
}

func signed(body string) http.Header {
	return slackfake.Sign(slackfake.SigningSecret, time.Now(), body)
}

// Slack refuses a block that shows a file which it is still processing.
func TestChartWaitsForItsFile(t *testing.T) {
	t.Parallel()
	for delay, want := range map[time.Duration]struct{ images, tries int }{
		0: {1, 1}, 2 * time.Second: {1, 2}, 10 * time.Second: {1, 3}, 29 * time.Second: {1, 4}, time.Hour: {0, 5},
	} {
		r := newRig(t, slackfake.Options{FileDelay: delay}, always(chartReply), overHTTP)
		r.bot.UseTransport(r)
		synctest.Test(t, func(*testing.T) {
			body := command(r.ResponseURL(r.user))
			r.handle("/slack/commands", signed(body), body)
			time.Sleep(31 * time.Second)
			synctest.Wait()
		})
		posts := r.PrivatePosts("C1", "U1")
		if len(posts) != 1 || len(posts[0].Images) != want.images || r.Calls(slackfake.Response) != want.tries {
			t.Fatalf("ready after %v: %d tries gave %+v, want %+v", delay, r.Calls(slackfake.Response), posts, want)
		}
		if says := strings.Contains(posts[0].Text, "could not be attached"); says != (want.images == 0) {
			t.Errorf("ready after %v: %q", delay, posts[0].Text)
		}
		r.CheckSpecs(t)
	}
}

func TestNewsHasItsChartOrGoesWithout(t *testing.T) {
	t.Parallel()
	for delay, images := range map[time.Duration]int{0: 1, 10 * time.Second: 1, time.Hour: 0} {
		r := newRig(t, slackfake.Options{FileDelay: delay}, nil)
		r.bot.UseTransport(r)
		channels := []string{"C1", "C2", "C3"}
		synctest.Test(t, func(t *testing.T) {
			var sends errgroup.Group
			for n, channel := range channels {
				e := news(n)
				e.Channel, e.Message.Chart, e.Ping = channel, chartReply.Chart, "S0TEAM"
				sends.Go(func() error { return r.bot.Send(t.Context(), e) })
			}
			must(t, sends.Wait())
			found, err := r.bot.Find(t.Context(), news(0))
			if !found || r.Calls(slackfake.Upload) != 1 {
				t.Errorf("ready after %v: found %t (%v) after %d uploads", delay, found, err, r.Calls(slackfake.Upload))
			}
		})
		for _, channel := range channels {
			if posts := r.Posts(channel); len(posts) != 1 || len(posts[0].Images) != images || len(posts[0].Mentions) != 1 {
				t.Errorf("ready after %v: %s has %+v", delay, channel, posts)
			}
		}
	}

	r, e := newSender(t, slackfake.Options{Scopes: []string{"chat:write"}}), news(1)
	e.Message.Chart = chartReply.Chart
	must(t, r.bot.Send(t.Context(), e))
	contains(t, r.only().Text, "news 1")
}

func TestSlowChartIsNotUploadedAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{FileDelay: 45 * time.Second}, always(chartReply), overHTTP)
	r.bot.UseTransport(r)
	synctest.Test(t, func(*testing.T) {
		for range 2 {
			body := command(r.ResponseURL(r.user))
			r.handle("/slack/commands", signed(body), body)
			time.Sleep(time.Minute)
		}
	})
	if posts := r.PrivatePosts("C1", "U1"); len(posts) != 2 || len(posts[1].Images) != 1 || r.Calls(slackfake.Upload) != 1 {
		t.Errorf("%d uploads gave %+v", r.Calls(slackfake.Upload), posts)
	}
}

func TestChartIsUploadedOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, slackfake.Options{}, always(chartReply), overSocket)
	r.serve()
	private := r.ask("chart")
	standin.Eventually(t, "the answer to finish", r.bot.Idle)
	shared := r.click(private, share)
	if len(shared.Images) != 1 || !bytes.Equal(shared.Images[0], chartReply.Chart.PNG) || r.Calls(slackfake.Upload) != 1 {
		t.Errorf("%d images after %d uploads", len(shared.Images), r.Calls(slackfake.Upload))
	}
	standin.Eventually(t, "sharing to finish", r.bot.Idle)

	r.Script(slackfake.Response, fault{Error: "invalid_blocks"}) // as if the file had been deleted
	if gone, again := r.ask("chart"), r.ask("chart"); len(gone.Images) != 0 || len(again.Images) != 1 || r.Calls(slackfake.Upload) != 2 {
		t.Errorf("%d, then %d images after %d uploads", len(gone.Images), len(again.Images), r.Calls(slackfake.Upload))
	}
}

func TestFailedUploadGivesText(t *testing.T) {
	t.Parallel()
	elsewhere := slackfake.New(t, slackfake.Options{})
	for name, c := range map[string]struct {
		method string
		fault  fault
	}{
		"no scope":     {"files.getUploadURLExternal", fault{Error: "missing_scope"}},
		"another host": {"files.getUploadURLExternal", fault{Body: `{"ok":true,"file_id":"F1","upload_url":"` + elsewhere.WebhookURL("C1") + `"}`}},
		"dropped":      {slackfake.Upload, fault{Drop: true}},
		"rate limited": {"files.completeUploadExternal", slackfake.RateLimit(60)},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, slackfake.Options{}, always(chartReply), overHTTP)
			r.serve()
			r.Script(c.method, c.fault)
			contains(t, r.ask("chart").Text, "Frontier", "could not be attached")
			contains(t, r.log.String(), "cannot upload")
		})
	}
}
