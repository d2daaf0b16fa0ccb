package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"benchwatch/cmd/benchwatch/internal/app"
	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/discordfake"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/standin"
)

// shell runs commands on one data folder, as a user would.
type shell struct {
	t     testing.TB
	data  string
	env   map[string]string
	stdin string
	now   func() time.Time
	seen  strings.Builder // all that was ever printed
}

func newShell(t testing.TB) *shell {
	return &shell{t: t, data: filepath.Join(t.TempDir(), "data"), env: map[string]string{}}
}

// staged is a shell whose config reads a stage, by the stage's clock.
func staged(t testing.TB, more string) (*shell, *benchtest.Stage) {
	sh, stage := newShell(t), benchtest.NewStage(t)
	sh.env["BENCHWATCH_CONFIG"], sh.now = benchtest.WriteFile(t, "config.yaml", stage.YAML()+more), stage.Now
	return sh, stage
}

// exits runs a command and checks its status.
func (sh *shell) exits(status int, args ...string) (stdout, stderr string) {
	sh.t.Helper()
	var out, errs strings.Builder
	c := &cli{
		getenv: func(name string) string { return sh.env[name] }, stdin: strings.NewReader(sh.stdin), stdout: &out, stderr: &errs,
		options: app.Options{Data: sh.data, Now: sh.now, Sleep: standin.SleepFaster(1000)},
	}
	if got := c.execute(sh.t.Context(), args); got != status {
		sh.t.Fatalf("%v exited %d, want %d:\n%s%s", args, got, status, out.String(), errs.String())
	}
	sh.seen.WriteString(out.String() + errs.String())
	return out.String(), errs.String()
}

func (sh *shell) run(args ...string) string {
	sh.t.Helper()
	stdout, _ := sh.exits(0, args...)
	return stdout
}

func decode[T any](t testing.TB, text string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatalf("%v in %.200q", err, text)
	}
	return v
}

func (sh *shell) events() []bench.PublicEvent {
	sh.t.Helper()
	var all []bench.PublicEvent
	for line := range strings.Lines(sh.run("events")) {
		all = append(all, decode[bench.PublicEvent](sh.t, line))
	}
	return all
}

func has(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is not in:\n%.2000s", phrase, text)
		}
	}
}

func TestTheDemoShowsADigestAndALeaderboardAndLeavesRealDataAlone(t *testing.T) {
	t.Parallel()
	sh, slack := newShell(t), slackfake.New(t, slackfake.Options{})
	sh.env["SLACK_WEBHOOK_URL"] = slack.WebhookURL("C1")
	has(t, sh.run("demo"), "fictional", "Model news", "Kettle 5 is new", "by calibrated score")
	if _, err := os.Stat(sh.data); err == nil || slack.Calls(slackfake.Webhook) > 0 {
		t.Error("the demo touched the data folder or a real channel")
	}
}

func TestEachFaultGetsOneLineAndItsExitStatus(t *testing.T) {
	t.Parallel()
	config := func(text string) string { return benchtest.WriteFile(t, "config.yaml", text) }
	for _, c := range []struct {
		status int
		phrase string
		args   []string
	}{
		{2, "unknown command", []string{"rnu"}},
		{2, "unknown flag", []string{"events", "--after", "2030-01-01"}},
		{2, "YYYY-MM-DD", []string{"export", "--date", "1/2/2030"}},
		{2, "add --replay", []string{"run", "--date", "2030-01-01"}},
		{2, "accepts 1 arg", []string{"backup"}},
		{2, "no such file", []string{"events", "--config", "absent.yaml"}},
		{2, `did you mean "listen"`, []string{"events", "--config", config("lisen: x")}},
		{2, `did you mean "arena"`, []string{"events", "--config", config("sources: {areena: {enabled: false}}")}},
		{2, "DISCORD_BOT_TOKEN", []string{"setup", "discord"}},
		{1, "not a recording", []string{"replay", t.TempDir()}},
		{1, "no snapshot yet", []string{"export"}},
		{1, "nothing to back up", []string{"backup", filepath.Join(t.TempDir(), "copy.db")}},
		{1, "no payload has that hash", []string{"payload", "abc"}},
	} {
		stdout, stderr := newShell(t).exits(c.status, c.args...)
		if has(t, stderr, c.phrase); stdout != "" || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%v printed %q and %q", c.args, stdout, stderr)
		}
	}
}

func TestARunDeliversOnceEvenToWebhooksThatFailAtFirst(t *testing.T) {
	t.Parallel()
	sh, stage := staged(t, "")
	slack, discord := slackfake.New(t, slackfake.Options{Interval: -1}), discordfake.New(t, discordfake.Options{Interval: -1})
	sh.env["SLACK_WEBHOOK_URL"], sh.env["DISCORD_WEBHOOK_URL"] = slack.WebhookURL("C1"), discord.WebhookURL("400001")
	has(t, sh.run("run"), "now watching", "Wren")

	stage.Advance(24 * time.Hour)
	stage.Sell("gpt-8", 1)
	has(t, sh.run("run", "--dry-run"), "GPT-8 is new")
	down := slackfake.Fault{Status: 500}
	slack.Script(slackfake.Webhook, down, down, down, down)
	discord.Script(discordfake.Webhook, discordfake.RateLimit(0.5))
	stdout, stderr := sh.exits(1, "run")
	has(t, stdout, "GPT-8 is new")
	has(t, stderr, "news has not reached", "tries again")
	for range 2 {
		stage.Advance(time.Minute)
		has(t, sh.run("run"), "No news")
	}
	if s, d := slack.Posts("C1"), discord.Posts("400001"); len(s) != 2 || len(d) != 2 {
		t.Fatalf("Slack has %d messages and Discord %d, want 2 each", len(s), len(d))
	} else {
		has(t, s[1].Text, "GPT-8 is new")
		has(t, d[1].Text, "GPT-8 is new")
	}
	for _, name := range []string{"feed.rss", "feed.atom", "feed.json"} {
		feed, _ := os.ReadFile(filepath.Join(sh.data, name))
		has(t, string(feed), "GPT-8")
	}
}

func TestCommandsOnStoredDays(t *testing.T) {
	t.Parallel()
	sh, stage := staged(t, "prices: {gpt-9.2: {input: 1, output: 1}}\n")
	sh.run("run")
	stage.Advance(24 * time.Hour)
	stage.Sell("gpt-9.1", 1)
	sh.run("run")

	if got := sh.events(); len(got) != 1 || got[0].Kind != "price" || got[0].Model != "gpt-9.1" || got[0].From.V != 3.5 || got[0].To.V != 1.75 {
		t.Errorf("the events are %+v", got)
	}
	for model, want := range map[string]float64{"gpt-9.1": 0.0016, "gpt-9.2": 0.0007} { // 400 tokens in, 300 out
		cost := decode[struct{ Workloads []struct{ USD float64 } }](t, sh.run("ask", "--json", "cost", model, "chat"))
		if len(cost.Workloads) != 1 || fmt.Sprintf("%.6f", cost.Workloads[0].USD) != fmt.Sprintf("%.6f", want) {
			t.Errorf("%s costs %+v, want %g", model, cost, want)
		}
	}
	sh.exits(1, "ask", "model", "no such thing")
	has(t, sh.run("export", "--date", "2030-01-07"), `"date":"2030-01-07"`, `"board":"own-b0"`)
	has(t, sh.run("holdout"), `"calibrated":1`)
	has(t, sh.run("review"), "wren-1")
	has(t, sh.run("validate"), "own-b0: 12 rows")
	has(t, sh.run("recompute"), "0 days")
	has(t, sh.run("completion", "zsh"), "#compdef benchwatch")
	has(t, sh.run("--version"), "benchwatch version")
	has(t, sh.run("setup", "slack"), "/bench")
	has(t, sh.run("setup", "discord", discordfake.AppID), "client_id="+discordfake.AppID)

	sh.stdin = "\ufeffGPT-5 (high)\r\n\r\ngpt-5-2025-08-07\nheron-3\n"
	if got, want := sh.run("resolve"), "GPT-5 (high)\tgpt-5\thigh\t\tknown\ngpt-5-2025-08-07\tgpt-5\tdefault\t2025-08-07\tknown\nheron-3\theron-3\tdefault\t\tauto-detected\n"; got != want {
		t.Errorf("resolve printed %q, want %q", got, want)
	}

	out := t.TempDir()
	sh.run("ask", "--save", filepath.Join(out, "trend.png"), "trend", "wren-1")
	sh.run("site", out)
	for name, phrase := range map[string]string{"trend.png": "PNG", "index.html": "Wren", "feed.atom": "50% less"} {
		content, _ := os.ReadFile(filepath.Join(out, name))
		has(t, string(content), phrase)
	}

	restored := newShell(t)
	restored.data, restored.env = t.TempDir(), sh.env
	sh.run("backup", filepath.Join(restored.data, "benchwatch.db"))
	if restored.run("export") != sh.run("export") || restored.run("events") != sh.run("events") {
		t.Error("the restored backup differs")
	}
}

func TestDoctorFindsADeadWebhookAndResumesIt(t *testing.T) {
	t.Parallel()
	sh, _ := staged(t, "")
	slack := slackfake.New(t, slackfake.Options{Interval: -1})
	sh.env["SLACK_WEBHOOK_URL"], sh.env["ARTIFICIAL_ANALYSIS_API_KEY"] = slack.WebhookURL("C1"), "key"
	has(t, sh.run("doctor"), "ok   database", "terms of Artificial Analysis")
	delete(sh.env, "ARTIFICIAL_ANALYSIS_API_KEY")

	slack.SetChannel("C1", slackfake.Channel{Archived: true})
	sh.exits(1, "run")
	stdout, _ := sh.exits(1, "doctor")
	has(t, stdout, "FAIL slack-webhook:SLACK_WEBHOOK_URL: paused", "archived", "fix:")
	slack.SetChannel("C1", slackfake.Channel{})
	sh.run("doctor", "--send")
	sh.run("run")
	if posts := slack.Posts("C1"); len(posts) != 2 || !strings.Contains(posts[1].Text, "now watching") {
		t.Errorf("the channel has %+v", posts)
	}
}

func TestNoSecretReachesALogTheDataFolderOrARecording(t *testing.T) {
	t.Parallel()
	const secret = slackfake.SecretMark
	slack := slackfake.New(t, slackfake.Options{Interval: -1, Hook: func(slackfake.Call) slackfake.Fault { return slackfake.Fault{Drop: true} }})
	discord := discordfake.New(t, discordfake.Options{Interval: -1, Hook: func(discordfake.Call) discordfake.Fault { return discordfake.Fault{Drop: true} }})
	sh, stage := staged(t, "")
	stage.Break("/aa/language/models", benchtest.Down)
	sh.env = map[string]string{
		"BENCHWATCH_CONFIG": benchtest.WriteFile(t, "config.yaml", strings.Replace(stage.YAML(), "sources:\n",
			"sources:\n  artificial-analysis: {url: "+stage.URL+"/aa}\n", 1)+
			"  - {id: private, category: math, url: \""+stage.URL+"/b0?token="+secret+"\"}\n"),
		"SLACK_WEBHOOK_URL": slack.WebhookURL("C1"), "SLACK_BOT_TOKEN": slackfake.BotToken, "SLACK_SIGNING_SECRET": slackfake.SigningSecret, "SLACK_API_URL": slack.APIURL,
		"DISCORD_WEBHOOK_URL": discord.WebhookURL("400001"), "DISCORD_BOT_TOKEN": discordfake.BotToken, "DISCORD_API_URL": discord.APIURL,
		"ARTIFICIAL_ANALYSIS_API_KEY": secret,
	}
	subscribe(t, sh.data, "C2", "400002")
	sh.exits(1, "run", "--record", filepath.Join(sh.data, "recording"))
	sh.exits(1, "doctor", "--send")
	sh.run("ask", "sources")
	sh.run("site", filepath.Join(sh.data, "site"))
	sh.run("export")
	if has(t, sh.seen.String(), "slack:C2", "discord:400002", "artificial-analysis"); strings.Contains(sh.seen.String(), secret) {
		t.Errorf("a secret was printed:\n%s", sh.seen.String())
	}
	err := filepath.WalkDir(sh.data, func(path string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); strings.Contains(path+string(content), secret) {
			t.Errorf("%s holds a secret", path)
		}
		return err
	})
	if parts := fmt.Sprintf("%+v", newest(t, sh.data).Endpoints); err != nil || strings.Contains(parts, secret) { // these are compressed
		t.Errorf("the stored parts hold a secret: %v", err)
	}
}
