package app

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/demo"
	"benchwatch/internal/message"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/pipeline"
)

const day = 24 * time.Hour

func TestMain(m *testing.M) {
	testenv.OverlapWaits()
	m.Run()
}

func open(t testing.TB, dir string, cfg *config.Config, now func() time.Time) *App {
	t.Helper()
	a, err := Open(t.Context(), Options{Data: dir, Config: cfg, Log: slog.New(slog.DiscardHandler), Now: now, Sleep: standin.SleepFaster(200)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = a.Close() })
	return a
}

// serve starts the app, and checks at the end of the test that it shuts down cleanly.
func serve(t testing.TB, a *App, o ServeOptions) (url string) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	done := make(chan error)
	go func() { done <- a.Serve(ctx, listener, o) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String()
}

func get(t testing.TB, url string) (status int, body string) {
	t.Helper()
	resp, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(text)
}

func slackTexts(s *slackfake.Server, channel string) (texts []string) {
	for _, p := range s.Posts(channel) {
		texts = append(texts, p.Text)
	}
	return texts
}

func count(texts []string, phrase string) int {
	return strings.Count(strings.Join(texts, "\n"), phrase)
}

func TestServeRunsDailyPollsAndTellsASubscribedChannel(t *testing.T) {
	t.Parallel()
	stage, slack := benchtest.NewStage(t), slackfake.New(t, slackfake.Options{Interval: -1})
	cfg := stage.Config(t, "")
	cfg.Slack.BotToken, cfg.Slack.AppToken, cfg.Slack.APIURL = slackfake.BotToken, slackfake.AppToken, slack.APIURL
	url := serve(t, open(t, t.TempDir(), cfg, stage.Now), ServeOptions{Schedule: true})
	shows := func(path, phrase string) {
		t.Helper()
		standin.Eventually(t, path+" to show "+phrase, func() bool {
			_, body := get(t, url+path)
			return strings.Contains(body, phrase)
		})
	}
	hears := func(phrase string) {
		t.Helper()
		standin.Eventually(t, phrase, func() bool { return count(slackTexts(slack, "C1"), phrase) > 0 })
	}
	shows("/healthz", `"status":"ok"`)
	shows("/", "Wren")
	if _, err := slack.Type(slackfake.User{ID: "U1", Channel: "C1"}, "subscribe"); err != nil {
		t.Fatal(err)
	}

	stage.Sell("gpt-8", 1)
	stage.Advance(31 * time.Minute)
	hears("GPT-8 is new")
	shows("/models/gpt-8/", "GPT-8")

	stage.Break("/b0", benchtest.Down)
	stage.Advance(3 * day) // as if the machine had slept
	hears("missed 2 daily runs")
	hears("Announced earlier")
	shows("/feed.atom", "GPT-8")
	shows("/healthz", `"stale_sources":["own-b0"]`)
	for _, metric := range []string{`benchwatch_source_stale{source="own-b0"} 1`, `benchwatch_connected{platform="slack"} 1`, "benchwatch_outbox_waiting 0", "benchwatch_healthy 1"} {
		shows("/metrics", metric)
	}
	if texts := slackTexts(slack, "C1"); count(texts, "GPT-8 is new") != 1 || count(texts, "now watching") != 0 {
		t.Errorf("the channel heard %q", texts)
	}
}

func TestServeSeesAndDeliversWhatASeparateRunStored(t *testing.T) {
	t.Parallel()
	stage, dir := benchtest.NewStage(t), t.TempDir()
	var down atomic.Bool
	down.Store(true)
	slack := slackfake.New(t, slackfake.Options{Interval: -1, Hook: func(slackfake.Call) slackfake.Fault {
		return map[bool]slackfake.Fault{true: {Status: 503}}[down.Load()]
	}})
	url := serve(t, open(t, dir, stage.Config(t, "webhooks: [{name: team, platform: slack, url: "+slack.WebhookURL("C1")+"}]"), stage.Now), ServeOptions{})
	health := func() (status int, h health) {
		status, body := get(t, url+"/healthz")
		if err := json.Unmarshal([]byte(body), &h); err != nil {
			t.Fatal(err)
		}
		return status, h
	}
	if status, h := health(); status != http.StatusOK || h.Status != "degraded" {
		t.Errorf("before any run: %d %+v", status, h)
	}

	if err := open(t, dir, stage.Config(t, ""), stage.Now).Run(t.Context(), pipeline.Options{}, func(message.Message) {}); err != nil {
		t.Fatal(err)
	}
	standin.Eventually(t, "the new snapshot and its message", func() bool {
		_, page := get(t, url)
		_, h := health()
		return strings.Contains(page, "Wren") && h.Outbox.Waiting == 1
	})
	stage.Advance(90 * time.Minute)
	if status, h := health(); status != http.StatusServiceUnavailable || h.Outbox.OldestSeconds != 5400 || h.LastRun != "2030-01-07" {
		t.Errorf("with a stuck message: %d %+v", status, h)
	}
	down.Store(false)
	standin.Eventually(t, "good health", func() bool {
		stage.Advance(time.Second)
		_, h := health()
		return h.Status == "ok" && count(slackTexts(slack, "C1"), "now watching") == 1
	})
}

func TestRunRecomputesHistoryThoughAMessageCannotGoOut(t *testing.T) {
	t.Parallel()
	stage, dir := benchtest.NewStage(t), t.TempDir()
	slack := slackfake.New(t, slackfake.Options{Interval: -1, Hook: func(slackfake.Call) slackfake.Fault { return slackfake.Fault{Status: 404} }})
	run := func(config string) (*App, error) {
		a := open(t, dir, stage.Config(t, config), stage.Now)
		return a, a.Run(t.Context(), pipeline.Options{}, func(message.Message) {})
	}
	if _, err := run(""); err != nil {
		t.Fatal(err)
	}
	stage.Advance(day)
	stage.Sell("gpt-8", 1)
	a, err := run("models: {heron: {aliases: [wren-3]}}\nwebhooks: [{name: team, platform: slack, url: " + slack.WebhookURL("C1") + "}]")
	if err == nil {
		t.Error("a run whose message was refused has succeeded")
	}
	if trend, err := a.Store.Trend(t.Context(), "heron", ""); err != nil || len(trend) != 2 {
		t.Errorf("the renamed model's trend is %+v (%v), want both days", trend, err)
	}
}

func TestPublishingRestrictedDataWarns(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	a, first := open(t, t.TempDir(), demo.Config(), time.Now), demo.Days()[0]
	_, err := a.Replay(t.Context(), benchtest.DemoRecording(t), first, first, func(message.Message) {})
	err = errors.Join(err, a.refresh(t.Context(), bench.Public))
	a.Log = slog.New(slog.NewTextHandler(&log, nil))
	a.warnOfSharing()
	if err != nil || strings.Count(log.String(), "Artificial Analysis, whose terms restrict sharing") != 1 {
		t.Errorf("%v; the log is %q", err, log.String())
	}
}
