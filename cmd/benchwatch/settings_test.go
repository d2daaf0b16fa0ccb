package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/hookfake"
	"benchwatch/internal/testkit/slackfake"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o755))
}

// heard counts a channel's messages that have the phrase.
func heard(slack *slackfake.Server, channel, phrase string) (n int) {
	for _, p := range slack.Posts(channel) {
		if strings.Contains(p.Text, phrase) {
			n++
		}
	}
	return n
}

func TestARunFromAnotherFolderUsesTheConfigThatTheDataWasMadeWith(t *testing.T) {
	sh, stage, project := newShell(t), benchtest.NewStage(t), t.TempDir()
	sh.now = stage.Now
	writeFile(t, filepath.Join(project, "config.yaml"), stage.YAML()+"prices: {gpt-9.1: {input: 1, output: 1}}\n")
	t.Chdir(project)
	sh.run("run")
	negotiated := sh.run("ask", "--json", "cost", "gpt-9.1")

	t.Chdir(t.TempDir())
	for _, here := range []string{"", "model_list:\n  - model_name: fast\n", stage.YAML()} {
		if here != "" {
			writeFile(t, "config.yaml", here)
		}
		has(t, sh.run("run"), "No news")
		if sh.run("ask", "--json", "cost", "gpt-9.1") != negotiated {
			t.Errorf("beside %.20q the negotiated price is gone", here)
		}
	}
	has(t, sh.seen.String(), "pass --config config.yaml")

	other, _ := filepath.Abs("config.yaml")
	t.Chdir(t.TempDir())
	sh.run("ask", "--config", other, "top")
	if sh.run("ask", "--json", "cost", "gpt-9.1") != negotiated {
		t.Error("a question with another config has changed the folder's")
	}
	sh.run("run", "--config", other)
	if sh.run("ask", "--json", "cost", "gpt-9.1") == negotiated {
		t.Error("a run with another config has not changed the folder's")
	}

	must(t, os.Remove(other))
	_, stderr := sh.exits(2, "run", "--replay", t.TempDir())
	has(t, stderr, other, "--config")
	sh.run("events")
	sh.run("backup", "copy.db")
	sh.run("recompute", "--config", os.DevNull)
	if _, stderr := sh.exits(0, "recompute"); stderr != "" {
		t.Errorf("with no config on purpose: %s", stderr)
	}
}

func TestAnotherProgramsConfigBreaksNothing(t *testing.T) {
	sh := newShell(t)
	t.Chdir(t.TempDir())
	writeFile(t, "config.yaml", "model_list:\n  - model_name: fast\n    litellm_params: {model: openai/gpt-5}\nlitellm_settings: {drop_params: true}\n")
	sh.run("replay", benchtest.DemoRecording(t), "--to", "2026-11-02")
	stdout, stderr := sh.exits(0, "ask", "help")
	has(t, stdout+stderr, "top", "another program's")
	_, stderr = sh.exits(2, "validate", "--config", "config.yaml")
	has(t, stderr, "another program's")

	for _, ours := range []string{"webhoks: []", "webhooks:\nname: team\nurl: https://example.com"} {
		writeFile(t, "config.yaml", ours)
		_, stderr = sh.exits(2, "validate")
		has(t, stderr, "unknown key")
	}
}

func TestARunWithoutADestinationsVariableFailsAndLosesNothing(t *testing.T) {
	t.Parallel()
	slack := slackfake.New(t, slackfake.Options{Interval: -1})
	for _, c := range []struct{ variable, value, channel, config string }{
		{"SLACK_WEBHOOK_URL", slack.WebhookURL("C1"), "C1", ""},
		{"TEAM_URL", slack.WebhookURL("C2"), "C2", "webhooks: [{name: team, url_env: TEAM_URL}]"},
		{"SLACK_BOT_TOKEN", slackfake.BotToken, "C3", "slack: {api_url: " + slack.APIURL + "}"},
	} {
		sh, stage := staged(t, c.config)
		sh.env[c.variable] = c.value
		if c.variable == "SLACK_BOT_TOKEN" {
			subscribe(t, sh.data, c.channel)
		}
		sh.run("run")
		stage.Advance(24 * time.Hour)
		stage.Sell("gpt-8", 1)

		delete(sh.env, c.variable)
		_, stderr := sh.exits(1, "run")
		has(t, stderr, c.variable+" is not set", c.variable+"=off")
		stdout, _ := sh.exits(1, "doctor")
		has(t, stdout, c.variable+" is not set")

		sh.env[c.variable] = c.value
		sh.run("run")
		if n := heard(slack, c.channel, "GPT-8"); n != 1 {
			t.Errorf("with %s back, the channel heard the launch %d times", c.variable, n)
		}
		sh.env[c.variable] = "off"
		sh.run("run")
	}
}

func TestAWebhookIsRemovedOrMovedWithoutCeremony(t *testing.T) {
	t.Parallel()
	sh, stage := staged(t, "webhooks: [{name: team, url_env: SLACK_WEBHOOK_URL}]")
	slack, config := slackfake.New(t, slackfake.Options{Interval: -1}), sh.env["BENCHWATCH_CONFIG"]
	runWith := func(url, more string) {
		t.Helper()
		writeFile(t, config, stage.YAML()+more)
		sh.env["SLACK_WEBHOOK_URL"] = url
		sh.run("run")
		sh.run("doctor")
	}
	runWith(slack.WebhookURL("C1"), "webhooks: [{name: team, url_env: SLACK_WEBHOOK_URL}]")
	runWith("", "")

	runWith(slack.WebhookURL("C1"), "")
	runWith("off", "")
	runWith("", "")

	runWith(slack.WebhookURL("C1"), "")
	runWith("", "webhooks: [{name: moved, url: "+slack.WebhookURL("C1")+"}]")
	runWith("", "")
}

func TestARunWithoutASourcesKeyIsRefused(t *testing.T) {
	t.Parallel()
	const key = "ARTIFICIAL_ANALYSIS_API_KEY"
	sh, recording := newShell(t), benchtest.DemoRecording(t)
	run := []string{"run", "--replay", recording, "--date", "2026-11-02"}
	sh.env[key] = "any"
	sh.run(run...)
	delete(sh.env, key)
	_, stderr := sh.exits(2, run...)
	has(t, stderr, key+"=off")
	sh.run("replay", recording, "--to", "2026-11-02")
	sh.env[key] = "off"
	sh.run(run...)
	delete(sh.env, key)
	sh.run(run...)
}

func TestVariablesAreEnoughForTeamsAndSignedJSON(t *testing.T) {
	t.Parallel()
	sh, stage := staged(t, "")
	hooks := hookfake.New(t, slackfake.SecretMark, nil)
	sh.env["TEAMS_WEBHOOK_URL"], sh.env["JSON_WEBHOOK_URL"] = hooks.TeamsURL("teams"), hooks.JSONURL("json")
	_, stderr := sh.exits(1, "run")
	has(t, stderr, "JSON_WEBHOOK_SECRET is not set")

	sh.env["JSON_WEBHOOK_SECRET"] = hookfake.Secret
	stage.Advance(24 * time.Hour)
	stage.Sell("gpt-8", 1)
	sh.run("run")
	has(t, strings.Join(hooks.Posts("teams"), ""), "now watching", "GPT-8")
	has(t, strings.Join(hooks.Posts("json"), ""), `"id":"new_model:gpt-8"`)
}

func TestValidateRefusesTokensThatCannotBeRight(t *testing.T) {
	t.Parallel()
	for config, phrase := range map[string]string{
		"discord: {public_key: abc}":                                           "64 hex digits",
		"discord: {bot_token: " + strings.Repeat("ab", 32) + "}":               "this is the public key",
		"slack: {bot_token: xapp-hunter2, app_token: xoxb-hunter2}":            "this is the app token",
		"slack: {signing_secret: xoxb-hunter2}":                                "this is a token",
		"slack: {bot_token: hunter2}":                                          "must begin with xoxb-",
		`slack: {bot_token: "xoxb-hunter2 hunter2"}`:                           "a space",
		`slack: {bot_token: "${SLACK_BOT_TOKEN}"}`:                             "not expanded",
		"sources: {artificial-analysis: {key: $KEY}}":                          "not expanded",
		`webhooks: [{name: a, url: "https://example.com/services/${TOKEN}"}]`:  "not expanded",
		"webhooks: [{name: a, url: https://example.com, secret: hunter2}]":     "whsec_",
		"webhooks: [{name: a, url: https://example.com, platform: json}]":      "secret_env",
		"webhooks: [{name: a, url_env: A, platform: teams, ping: S012345678}]": "teams cannot mention a group",
	} {
		_, stderr := newShell(t).exits(2, "validate", "--config", benchtest.WriteFile(t, "config.yaml", config))
		if has(t, stderr, phrase); strings.Contains(stderr, "hunter2") {
			t.Errorf("a secret is in %q", stderr)
		}
	}
}
