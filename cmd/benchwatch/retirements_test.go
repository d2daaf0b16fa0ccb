package main

import (
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/slackfake"
	"benchwatch/internal/testkit/testenv"
)

// retirements lists the events of that kind as "date model".
func retirements(sh *shell) []string {
	var told []string
	for _, e := range sh.events() {
		if e.Kind == bench.Retiring {
			told = append(told, string(e.Date)+" "+e.Model)
		}
	}
	slices.Sort(told)
	return told
}

func TestTheRecordedNotices(t *testing.T) {
	t.Parallel()
	full, sh := testenv.Shared(t, "recordings/full"), newShell(t)
	sh.run("replay", full, "--from", "2026-06-13", "--to", "2026-07-09")
	sh.run("replay", full, "--from", "2026-11-26")
	var want []string
	for _, model := range []string{"gpt-5", "gpt-5-mini", "gpt-5-nano", "gpt-5-pro", "o3", "o3-pro"} {
		want = append(want, "2026-06-16 "+model)
	}
	if told := retirements(sh); !slices.Equal(told, want) {
		t.Errorf("told %q, want %q", told, want)
	}
	for _, model := range []string{"gpt-5", "o3"} {
		has(t, sh.run("ask", "model", model), "Retiring on 2026-12-11, in 15 days", "successor is GPT-5.6 Sol")
	}
	has(t, sh.run("ask", "model", "claude sonnet 4"), "Retired on 2026-06-15") // LiteLLM has 05-14
	has(t, sh.run("ask", "cost", "azure/gpt-4.1"), "2026-10-14", "LiteLLM has 2026-11-04")
	if text := sh.run("ask", "model", "gpt-4o"); strings.Contains(text, "Retir") {
		t.Errorf("GPT-4o ends with its first snapshot:\n%s", text)
	}
}

func TestWatchersOfACloudsOffersHearItsRecordedDates(t *testing.T) {
	t.Parallel()
	recordings, sh, slack := testenv.Shared(t, "recordings"), newShell(t), slackfake.New(t, slackfake.Options{Interval: -1})
	sh.env["BENCHWATCH_CONFIG"] = benchtest.WriteFile(t, "config.yaml", `webhooks: [{name: team, platform: slack, mode: alerts, kinds: rescored,
  watch: [azure/gpt-4.1, "eu.anthropic.claude-haiku-4-5-20251001-v1:0"], url: `+slack.WebhookURL("C1")+"}]")
	for _, date := range []string{"2026-08-19", "2026-08-20", "2026-11-01"} {
		sh.run("run", "--replay", recordings, "--date", date)
	}
	var heard string
	for _, post := range slack.Posts("C1") {
		heard += post.Text
	}
	has(t, heard, "at Azure on 2026-11-04, in 76 days", "at Azure on 2026-11-04, in 3 days", "at Bedrock on 2026-10-15, in 56 days", "retired at Bedrock on 2026-10-15")
}

func TestAModelThatLeavesItsLabsShop(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.run("replay", testenv.Shared(t, "cases/prices"))
	if told := retirements(sh); !slices.Equal(told, []string{"2026-07-26 gpt-5-codex"}) {
		t.Errorf("told %q", told)
	}
	has(t, sh.run("ask", "cost", "gpt-5-codex"), "may no longer be sold")
}
