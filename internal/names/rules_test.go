package names_test

import (
	"regexp"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
)

func TestOneModelInManySpellings(t *testing.T) {
	r := resolver(t, nil)
	for id, labels := range map[string]string{
		"gpt-5":           "GPT-5 (high); openai/gpt-5; gpt-5-2025-08-07; gpt-5_high; gpt5; GPT‑5; ＧＰＴ－５; OpenAI: GPT-5; azure/eu/gpt-5; databricks-gpt-5; somehost-gpt-5; OpenHands + GPT-5",
		"claude-opus-4.6": "claude-opus-4-6; Claude 4.6 Opus; Opus 4.6; us.anthropic.claude-opus-4-6-v1:0; claude-opus-4-6@default; anthropic--claude-4.6-opus; claude-opus4-6",
		"llama-3.1-70b":   "meta-llama/Meta-Llama-3.1-70B-Instruct-Turbo; llama-v3p1-70b-instruct; llama3.1:70b-instruct-q4_K_M; meta.llama3-1-70b-instruct-v1:0; Llama 3.1 Instruct 70B",
		"kimi-k2.5":       "Kimi K2.5; kimi-k2p5; moonshotai/Kimi-K2.5-TEE; kimi-k2-5; kimi-k25",
		"qwen3-max":       "qwen3-max; Qwen 3 Max; qwen3-max-2025-09-23; qwen3-max-preview; qwen3-max-thinking",
		"mistral-large-3": "Mistral Large 3; mistral-large-2512; Mistral-Large-3-675B-Instruct-2512",
		"gemini-3-pro":    "gemini-3-pro-preview; Gemini 3.0 Pro; gemini-pro-3",

		// None of these has an entry.
		"claude-verse-9":     "Claude Verse 9; claude-verse-9-20290101-max; anthropic/claude-verse-9.0",
		"qwen9.1-72b":        "Qwen9.1 72B; qwen-9-1-72b-a9b-instruct; Qwen/Qwen9.1-72B-A9B-FP8; qwen9p1-72b",
		"deepseek-v9-flash":  "DeepSeek V9 Flash; deepseek-ai/DeepSeek-V9-Flash-0101; deepseek-9-flash; deepseek-v9-flash-max",
		"kettle-4.5-mini":    "Kettle 4.5 Mini (high); teapot/kettle-4-5-mini:free; Kettle4.5-Mini; kettle-4.5-mini-20290101",
		"claude-opus-9.5":    "claude-opus-9-5-v2@20290101; claude-opus-9-5-eu; claude-opus-9-5-med; claude-opus-9-5-thinking-16000; claude-opus-9-5[1m]",
		"gemma-9-27b":        "gemma9:27b-it-qat; gemma-9-27b-it-unsloth-bnb-4bit; gemma-9-27b-it-quantized.w4a16; gemma-9-27b-FP8-block; gemma-9-27b-exl2; gemma-9-27b-Q2_K; gemma-9-27b-f16",
		"llama-9-70b":        "llama9-70b-8192; llama-9-70b-specdec; llama-9-70b-groq; llama-v9-70b-instruct-basic; Llama-9-70B-Instruct-Reference",
		"deepseek-v9-pro":    "deepseek-v9-pro-turbo; deepseek-v9-pro-fw",
		"gpt-9-chat":         "GPT-9 (ChatGPT); gpt-9-chatgpt; gpt-9-chat-latest",
		"grok-9":             "Grok 9 Beta 2; grok-9-beta1",
		"mistral-small-9.1":  "mistral-small-91",
		"kettle-2":           "us.teapot.kettle-2-v1:0; teapot--kettle-2; kettle-labs-kettle-2",
		"mistral-large-2901": "mistral-large-2901; Mistral Large (Jan '29)",
	} {
		for label := range strings.SplitSeq(labels, "; ") {
			if got := one(r, label).Model; got != id {
				t.Errorf("%q is %s, want %s", label, got, id)
			}
		}
	}
}

// Trackers have given Mistral Large 2512 the score of 2402, GLM-4.7 that of Flash, and V3.2 that of V3.
func TestDifferentModelsStayApart(t *testing.T) {
	labels := strings.Split("gpt-5; gpt-5-mini; gpt-5-pro; gpt-5-codex; gpt-5-chat; gpt-5.1; gpt-5.10; gpt-5.1-codex; gpt-5.1-codex-max; "+
		"gpt-4; gpt-4o; gpt-4.1; o1; o1-preview; o3; o3 + gpt-4.1; glm-4.7; glm-4.7-flash; glm-4.7-flashx; glm-4.6; glm-4.6v; "+
		"deepseek-v3; deepseek-v3.2; deepseek-v3.2-exp; deepseek-r1; deepseek-r1:8b; deepseek-r1-distill-llama-70b; "+
		"mistral-large-2402; mistral-large-2512; mistral-large-2901; mistral-large-latest; mistral-medium-3; mistral-small-3; "+
		"qwen3; qwen3-max; qwen3-8b; qwen3-32b; qwen3-next-80b-a3b-instruct; qwen3-next-80b-a3b-thinking; qwen9; qwen9-max; "+
		"kimi-k2; kimi-k2-thinking; grok-4; grok-4-fast; gemini-1.5-flash; gemini-1.5-flash-8b; command-r; Command R+; "+
		"llama-3.1-70b; hermes-3-llama-3.1-70b; llama-3.1-70b-abliterated; sonar; sonar-reasoning; sonar-reasoning-pro; "+
		"teapot.ocr; urn.ocr; llama4:scout; llama4:maverick; glm-9; glm-9-turbo; gemini-9-flash; gemini-9-flash-8b; deepseek-v9; deepseek-v9-lightning; "+
		"kettle-4; kettle-4-max; kettle-4-medium; kettle-4-7b; kettle-4-70b; 茶壶 4; 水壶 4", "; ")
	r := resolver(t, nil)
	together, alone := map[string]string{}, map[string]string{}
	for i, m := range r.Resolve(all(labels...), nil).Matches {
		id := one(r, labels[i]).Model
		if other := together[m.Model] + alone[id]; other != "" {
			t.Errorf("%q is merged with %q", labels[i], other)
		}
		together[m.Model], alone[id] = labels[i], labels[i]
	}
}

func TestWhatALabelSaysOfTheRun(t *testing.T) {
	r := resolver(t, nil)
	for _, c := range []struct {
		label, effort, variant, version string
		alternate                       bool
	}{
		{label: "gpt-5", effort: "default"},
		{label: "gpt-5-2025-08-07_high", effort: "high", variant: "2025-08-07", version: "2025-08-07"},
		{label: "GPT-5.5 Extra High", effort: "xhigh"},
		{label: "GPT-5.1 (Non-reasoning)", effort: "none"},
		{label: "Claude Opus 5 (Adaptive Reasoning, Max Effort)", effort: "max"},
		{label: "Claude Opus 5 with extended thinking", effort: "thinking"},
		{label: "claude-opus-4-6_32K", effort: "thinking", variant: "32k"},
		{label: "gpt-5.4-high (codex-harness)", effort: "high", variant: "codex harness"},
		{label: "Llama 3.1 405B Instruct (FP8)", effort: "default", variant: "fp8"},
		{label: "deepseek-v4-pro-0813", effort: "default", variant: "08-13", version: "08-13"},
		{label: "qwen3-max", effort: "default"},
		{label: "mistral-medium-3", effort: "default"},
		{label: "kimi-k2-thinking", effort: "default"},
		{label: "grok-4-fast-reasoning", effort: "thinking"},
		{label: "openai/gpt-5:batch", effort: "default", variant: "batch", alternate: true},
		{label: "glm-5-free", effort: "default", variant: "free", alternate: true},
		{label: "claude-3-5-haiku-latest", effort: "default", variant: "latest", alternate: true},
		{label: "~google/gemini-flash-latest", effort: "default", variant: "latest", alternate: true},
		{label: "claude-opus-5-fast", effort: "default", variant: "fast", alternate: true},
		{label: "eu.anthropic.claude-opus-5", effort: "default", alternate: true},
		{label: "kimi-k2-turbo-preview", effort: "default", variant: "preview", alternate: true},
		{label: "gpt-5-eu", effort: "default", variant: "eu", alternate: true},
		{label: "us.teapot.kettle-2-v1:0", effort: "default", alternate: true},
		{label: "gpt-5@eu", effort: "default", variant: "eu", alternate: true},
	} {
		got := one(r, c.label)
		got.Model, got.Reason = "", ""
		if want := (names.Match{Effort: bench.Effort(c.effort), Variant: c.variant, Version: c.version, AlternateOffer: c.alternate}); got != want {
			t.Errorf("%q: got %+v, want %+v", c.label, got, want)
		}
	}
}

func TestRestyledNamesMeanTheSame(t *testing.T) {
	var before, after []string
	for _, pair := range [][2]string{
		{"claude-opus-4-6-high", "Claude Opus 4.6 (High)"},
		{"claude-3-5-sonnet-20241022", "Claude 3.5 Sonnet (20241022)"},
		{"claude-3-5-sonnet-20240620", "Claude 3.5 Sonnet (20240620)"},
		{"gpt-4o-2024-08-06", "GPT-4o (2024-08-06)"},
		{"grok-4-0709", "Grok 4 (0709)"},
		{"qwen3-235b-a22b-instruct-2507", "Qwen3-235B-A22B-Instruct (2507)"},
		{"claude-sonnet-4-20250514-thinking-32k", "Claude Sonnet 4 (Thinking 32K, 20250514)"},
		{"gpt-5.6-sol-xhigh (codex-harness)", "GPT-5.6 Sol (xHigh, Codex Harness)"},
		{"qwen3.8-max-0902", "Qwen3.8-Max (0902)"},
		{"deepseek-v4.1-flash-max-20261017", "DeepSeek-V4.1-Flash-20261017 (Max)"},
		{"mistral-medium-2508", "Mistral Medium (2508)"},
		{"o1-preview", "o1 (Preview)"},
		{"gpt-5-chat", "GPT-5 (Chat)"},
		{"mistral-7b-instruct-v0.2", "Mistral 7B Instruct (v0.2)"},
		{"olmo-3.1-32b-think", "OLMo 3.1 32B (Think)"},
		{"kettlelm2-9b-it-simpo", "Kettle LM 2 9B IT (SimPO)"},
	} {
		before, after = append(before, pair[0]), append(after, pair[1])
	}
	r := resolver(t, nil)
	old := r.Resolve(all(before...), nil)
	for i, m := range r.Resolve(all(after...), old.AssignedIDs).Matches {
		if was := old.Matches[i]; m.Model != was.Model || m.Effort != was.Effort || m.Version != was.Version {
			t.Errorf("%q is %+v, but %q was %+v", after[i], m, before[i], was)
		}
	}
}

func TestProvisionalNamesAndLabs(t *testing.T) {
	r := resolver(t, nil)
	for label, want := range map[string][2]string{
		"x-ai/grok-9-1":                  {"Grok 9.1", "xAI"},
		"z-ai-glm-9-3":                   {"GLM-9.3", "Z.ai"},
		"solar-pro9":                     {"Solar Pro 9", "Upstage"},
		"qwen-9-8-2-4t-a95b":             {"Qwen9.8 2.4T A95B", "Alibaba"},
		"nemotron-lightning-9p5-30b-a3b": {"Nemotron 9.5 Lightning 30B A3B", "NVIDIA"},
		"claude-9-sonnet-thinking":       {"Claude Sonnet 9", "Anthropic"},
		"openai/aurora-2":                {"Aurora 2", "OpenAI"},
		"somehost/kettle-4":              {"Kettle 4", ""},
		"gemma-9-27b-uncensored":         {"Gemma 9 27B Uncensored", ""},
	} {
		res := r.Resolve(all(label), nil)
		if who := res.Models[res.Matches[0].Model]; who.Known || [2]string{who.Name, who.Lab.Name} != want {
			t.Errorf("%q is %+v, want %q, auto-detected", label, who, want)
		}
	}
}

func TestLabsAndShops(t *testing.T) {
	for id, texts := range map[string][]string{
		"xai": {"xAI", "x-ai", "SpaceXAI"}, "zai": {"Z AI", "Z.ai (Zhipu AI)", "zhipuai"}, "meta": {"Meta AI", "meta-llama"},
		"openai": {"OpenAI", "open ai"}, "mistral": {"mistralai"}, "teapot": {"Teapot", "Teapot Labs"}, "": {"", " - "},
	} {
		for _, text := range texts {
			if got := names.LabOf(text).ID; got != id {
				t.Errorf("LabOf(%q) = %q, want %q", text, got, id)
			}
		}
	}
	for pair, want := range map[[2]string]bool{
		{"gemini", "Google"}: true, {"moonshotai-cn", "Kimi"}: true, {"dashscope", "Qwen"}: true, {"teapot-ai", "Teapot"}: true,
		{"alibaba", "DeepSeek"}: false, {"azure", "OpenAI"}: false, {"openrouter", "OpenAI"}: false, {"", ""}: false,
	} {
		if names.Sells(pair[0], names.LabOf(pair[1])) != want {
			t.Errorf("Sells%q is not %v", pair, want)
		}
	}
}

func TestParseEffort(t *testing.T) {
	for text, want := range map[string]bench.Effort{
		" High ": "high", "x-high": "xhigh", "Extra High": "xhigh", "max effort": "max", "no thinking": "none", "default": "default",
		"": "", "highest": "", "high street": "",
	} {
		if got := names.ParseEffort(text); got != want {
			t.Errorf("ParseEffort(%q) = %q, want %q", text, got, want)
		}
	}
}

var validID = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]{0,63}$`)

func FuzzResolve(f *testing.F) {
	for _, seed := range []string{
		"GPT-5 (high)", "us.anthropic.claude-opus-4-6-v1:0", "qwen3-235b-a22b-thinking-2507_32K", "FLUX.2 [dev]", "a + b, c (d [e",
		"../..", "@everyone <!channel> [x](http://y)", "\u202e\x00\xff", strings.Repeat("max-", 600), "1:0", "/", "-max",
	} {
		f.Add(seed, "Kettle 4", false)
	}
	r := resolver(f, nil)
	f.Fuzz(func(t *testing.T, label, hint string, media bool) {
		mentions := []names.Mention{
			{Subject: bench.Subject{Label: label, Name: hint, Link: hint, Lab: hint, Weights: hint, Released: "2026-01-02"}, Media: media}, bare(hint),
		}
		res := r.Resolve(mentions, nil)
		for i, m := range res.Matches {
			if strings.TrimSpace(mentions[i].Label) == "" {
				continue
			}
			who := res.Models[m.Model]
			if !validID.MatchString(m.Model) || who.Name == "" || plaintext.Length(who.Name) > 80 || names.ParseEffort(string(m.Effort)) == "" {
				t.Errorf("%q: %+v, %+v", mentions[i].Label, m, who)
			}
			if again := r.Resolve(mentions, res.AssignedIDs).Matches[i]; again.Model != m.Model {
				t.Errorf("%q was %s, and is %s the next day", mentions[i].Label, m.Model, again.Model)
			}
		}
	})
}
