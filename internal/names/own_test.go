package names_test

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

func own(labels ...string) []names.Mention {
	mentions := all(labels...)
	for i := range mentions {
		mentions[i].Own = true
	}
	return mentions
}

func TestMarkupIsNoPartOfAName(t *testing.T) {
	labels := []string{
		"gpt-5.1", "gpt-5 [1]", "gpt-5 (1)", "gpt-5¹", "gpt-5[^1]", "gpt-5 [^note]", "gpt-5 [1, 2]", "gpt-5 [a]", "gpt-5^1", "gpt-5†", `gpt-5\*`,
		"gpt-5<sup>1</sup>", "**gpt-5**", "_gpt-5_", "`gpt-5`", "<b>GPT-5</b>&nbsp;", `<a href="https://example.com/gpt-4">GPT-5</a>`,
		"[GPT-5](https://example.com/news/gpt-4_(1))", "[GPT-5][4]", "![logo](a/4.png) GPT-5", "gpt-5 (1) (high)",
	}
	for i, m := range resolver(t, nil).ResolveLabels(labels, nil).Matches[1:] {
		if m.Model != "gpt-5" || m.Variant != "" {
			t.Errorf("%q is %+v, want gpt-5", labels[i+1], m)
		}
	}
}

func TestATeamsSetUpsAreModelsOfTheirOwn(t *testing.T) {
	for label, want := range map[string]string{
		"gpt-5 (with RAG)": "GPT-5 (with RAG)",
		"gpt-5 w/ RAG":     "GPT-5 (with RAG)",
		"gpt-5 + tools":    "GPT-5 (tools)",
		"gpt-5 (low temp)": "GPT-5 (low temp)",
		"gpt-5, prompt v2": "GPT-5 (prompt v2)",
		"gpt-5 v2":         "GPT-5 (v2)",
		"gpt-5 #2":         "GPT-5 (#2)",
		"accounts/acme/models/llama-v3p1-8b-instruct": "Llama 3.1 8B (acme)",
		"gpt-5 agent":                            "GPT-5 (agent)",
		"gpt-5:rag":                              "GPT-5 (rag)",
		"客服微调 GPT-5":                             "GPT-5 (客服微调)",
		"Support GPT-5":                          "GPT-5 (Support)",
		"acme/gpt-5":                             "GPT-5 (acme)",
		"ft:gpt-5-2025-08-07:acme:mini:7b":       "GPT-5 (fine-tune acme mini 7b)",
		"Llama-3.1-8B-Instruct-AWQ":              "Llama 3.1 8B (AWQ)",
		"Llama-3.1-8B (base)":                    "Llama 3.1 8B (base)",
		"meta-llama/Llama-3.1-8B-Instruct (fp8)": "Llama 3.1 8B (fp8)",
	} {
		res := resolver(t, nil).Resolve(own("gpt-5", "Llama 3.1 8B", label), nil)
		got := res.Matches[2]
		if len(res.Models) != 3 || res.Models[got.Model].Name != want || got.Effort != bench.EffortDefault {
			t.Errorf("%q is %+v among %+v, want a model named %q", label, got, res.Models, want)
		}
	}
}

func TestATeamsWaysToWriteTheStockModel(t *testing.T) {
	labels := []string{
		"openai/gpt-5", "azure/eu/gpt-5", "gpt-5-2025-08-07", "GPT-5 (high)", "gpt-5 (reasoning_effort=low)", "GPT-5 (OpenAI)",
		"gpt-5 (baseline)", "gpt-5 (base)", "gpt-5 (via Azure)", "OpenAI GPT-5", "gpt-5:batch", "openrouter/openai/gpt-5",
	}
	for i, m := range resolver(t, nil).Resolve(own(labels...), nil).Matches {
		if m.Model != "gpt-5" {
			t.Errorf("%q is %s", labels[i], m.Model)
		}
	}
}

func TestAliasesReachATeamsSetUps(t *testing.T) {
	r := resolver(t, entries{
		"gpt-5":       {Aliases: []string{"gpt-5 (prod)"}},
		"support-bot": {Aliases: []string{"客服微调 GPT-5", "ft:gpt-4o-mini"}},
		"our-gpt-5":   {},
	})
	for label, want := range map[string]string{
		"gpt-5 (prod)": "gpt-5", "gpt-5 (prod) (with RAG)": "gpt-5-prod-with-rag", "gpt-5": "gpt-5", "gpt-4o-mini": "gpt-4o-mini",
		"客服微调 GPT-5": "support-bot", "ft:gpt-4o-mini:acme::abc": "support-bot", "our-gpt-5": "our-gpt-5",
	} {
		if got := r.Resolve(own(label), nil).Matches[0].Model; got != want {
			t.Errorf("%q is %s, want %s", label, got, want)
		}
	}
}
