package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/testenv"
)

var validatedLine = regexp.MustCompile(`(?m)^(own-\S+):|^(\S.*?)  +([\d.]+%?)  `)

// validated lists the boards that validate shows of a file, each before its models and scores.
func validated(t *testing.T, file string) (lines []string) {
	t.Helper()
	config := benchtest.WriteFile(t, "config.yaml", fmt.Sprintf("own_boards: [{id: ours, category: agents, file: %q}]", file))
	for _, row := range validatedLine.FindAllStringSubmatch(newShell(t).run("validate", "--config", config), -1) {
		if row[1] != "" {
			lines = append(lines, row[1])
		} else {
			lines = append(lines, row[2]+" "+row[3])
		}
	}
	return lines
}

func TestValidateShowsWhatARunRanks(t *testing.T) {
	got := validated(t, benchtest.WriteFile(t, "ours.csv", `model,score,date
gpt-4o-mini,60,2026-07-01
ft:gpt-4o-mini:acme::abc,92,2026-07-01
GPT-5 [1],90,2026-01-15
openai/gpt-5,40,2026-07-01
gpt-5 (with RAG),88,2026-07-01
客服微调 GPT-5,85,2026-07-01
`))
	want := []string{"own-ours", "GPT-4o Mini (fine-tune acme abc) 92", "GPT-5 (with RAG) 88", "GPT-5 (客服微调) 85", "GPT-4o mini 60", "GPT-5 40"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRecordedOwnBoards(t *testing.T) {
	dir := testenv.Shared(t, "cases/own-boards")
	for file, want := range map[string][]string{
		"promptfoo.json": {"own-ours", "GPT-5 100%", "Claude Sonnet 4.6 75%", "Gemini 2.5 Flash 50%", "Llama 3.1 70B 25%", "Llama 3.3 70B 25%"},
		"inspect-listing.json": {
			"own-ours-sql-repair", "GPT-5 80%", "Claude Sonnet 4.6 70%", "own-ours-ticket-triage", "Claude Sonnet 4.6 45%", "GPT-5 20%",
		},
		"lm-eval.json": {"own-ours", "Llama 3.1 8B 62%"},
		"table.md":     {"own-ours", "GPT-5 81.5", "Claude 3 Opus 79", "Grok 2 Mini 60"},
	} {
		if diff := cmp.Diff(want, validated(t, filepath.Join(dir, file))); diff != "" {
			t.Error(file, diff)
		}
	}
}

func TestAWebhooksBoardsAreChecked(t *testing.T) {
	config := benchtest.WriteFile(t, "config.yaml", "webhooks: [{name: a, url_env: A, boards: [deepswee]}]")
	_, stderr := newShell(t).exits(2, "validate", "--config", config)
	has(t, stderr, `webhook a: boards: unknown id "deepswee": did you mean "deepswe"?`)
}

func TestValidateFollowsTheDataFolder(t *testing.T) {
	file := benchtest.WriteFile(t, "ours.csv", "model,score\nalder,70\nbirch,60\ncedar,50\n")
	sh, stage := staged(t, "")
	ours := fmt.Sprintf("own_boards:\n  - {id: ours, category: agents, file: %q}\n", file)
	sh.env["BENCHWATCH_CONFIG"] = benchtest.WriteFile(t, "config.yaml", strings.Replace(stage.YAML(), "own_boards:\n", ours, 1))
	sh.run("validate")
	if _, err := os.Stat(sh.data); err == nil {
		t.Error("validate made a data folder")
	}
	sh.run("run")
	if err := os.WriteFile(file, []byte("model,score\nalder,99\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	has(t, sh.run("validate"), "own-ours: 3 rows", "Held: ours: it fell from 3 models to 1")
}
