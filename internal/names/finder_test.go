package names_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/names"
)

// snapshotOf holds the mentions' models. A board's row lists a model, and an offer does not.
func snapshotOf(r *names.Resolver, mentions []names.Mention) *bench.Snapshot {
	res, s := r.Resolve(mentions, nil), &bench.Snapshot{Date: "2026-08-01"}
	for _, id := range slices.Sorted(maps.Keys(res.Models)) {
		who := res.Models[id]
		s.Models = append(s.Models, &bench.Model{ID: id, Name: who.Name, Lab: who.Lab, Known: who.Known})
	}
	for i, match := range res.Matches {
		m, mention := s.Model(match.Model), mentions[i]
		m.Media, m.Released = mention.Media, max(m.Released, mention.Released)
		m.Labels = append(m.Labels, bench.Label{Source: mention.Source, Text: mention.Label, Reason: match.Reason})
		if mention.Provider == "" {
			m.Listings = append(m.Listings, bench.Listing{Source: mention.Source, Board: mention.Label})
		}
	}
	return s
}

func finder(t *testing.T) *names.Finder {
	s := snapshotOf(resolver(t, nil), append(all(
		"gpt-5", "gpt-5-mini", "gpt-5.1", "gpt-5.6-sol", "gpt-5.6-luna", "o3", "o3-mini", "claude-opus-4.5", "claude-sonnet-4.5", "qwen3-max",
		"kimi-k2", "kimi-k2-thinking", "kimi-k2-0905", "gemini-9.7-flash", "muse-whistle-30b", "mistral-large-2512", "glm-4.7-flash", "mistral-large", "Heron 1", "Heron 2"),
		row(subject{Label: "claude-opus-5", Released: "2026-07-24"}), picture("Veo 3 Fast"),
		offer("shop", subject{Label: "kimi"}), offer("shop", subject{Label: "muse-whistle-30b-tr"}), offer("shop", subject{Label: "toppy-7b"})))
	s.Model("gpt-5.6-sol").Rank, s.Model("claude-opus-5").Rank = 1, 2
	s.Model("gpt-5.6-sol").CalibratedRank, s.Model("claude-opus-5").CalibratedRank = 1, 2
	return names.NewFinder(s)
}

func idsOf(models []*bench.Model) string {
	var list []string
	for _, m := range models {
		list = append(list, m.ID)
	}
	return strings.Join(list, " ")
}

func TestFind(t *testing.T) {
	f := finder(t)
	for text, want := range map[string]string{
		"opus 5": "claude-opus-5", "gpt5": "gpt-5", "gpt5 high": "gpt-5 high", "GPT-5 (Extra High)": "gpt-5 xhigh", "openai/gpt-5": "gpt-5",
		"4.5 sonnet": "claude-sonnet-4.5", "sonnet": "claude-sonnet-4.5", "sol max": "gpt-5.6-sol max", "opus 5 max": "claude-opus-5 max",
		"qwen3 max": "qwen3-max", "qwen3 max high": "qwen3-max high", "kimi k2": "kimi-k2", "kimi k2 thinking": "kimi-k2-thinking", "k2 0905": "kimi-k2-0905",
		"mistral-large-2512": "mistral-large-3", "gemini 9.7": "gemini-9.7-flash", "whistle": "muse-whistle-30b", "veo 3 fast": "veo-3-fast", "toppy": "toppy-7b",
		"cluade opus 5": "claude-opus-5", "sonet 4.5": "claude-sonnet-4.5", "gtp-5 low": "gpt-5 low", "gemni 9.7 flsah": "gemini-9.7-flash", "o3 mnii": "o3-mini",

		"opus":            "? claude-opus-5 claude-opus-4.5",
		"gpt 5.6":         "? gpt-5.6-sol gpt-5.6-luna",
		"Mistral Large":   "? mistral-large-3 mistral-large",
		"claude 4.5":      "? claude-opus-4.5 claude-sonnet-4.5",
		"kimi":            "? kimi-k2 kimi-k2-0905 kimi-k2-thinking kimi",
		"heron":           "? heron-2 heron-1",
		"opus 6":          "? claude-opus-5 claude-opus-4.5",
		"sonnet 4.6":      "? claude-sonnet-4.5",
		"glm 4.7 flashx":  "? glm-4.7-flash",
		"glm 4.7":         "? glm-4.7-flash",
		"gemini 9.7 pro":  "? gemini-9.7-flash",
		"":                "?",
		"???":             "?",
		"quantum toaster": "?",

		strings.Repeat("gpt ", 100): "?",
	} {
		found := f.Find(text)
		got := strings.TrimSpace("? " + idsOf(found.Choices))
		if found.Model != nil {
			got = strings.TrimSpace(found.Model.ID + " " + string(found.Effort))
		}
		if got != want {
			t.Errorf("Find(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	f := finder(t)
	for typed, want := range map[string]string{
		"": "gpt-5.6-sol claude-opus-5", "op": "claude-opus-5 claude-opus-4.5", "claude s": "claude-sonnet-4.5", "gpt-5": "gpt-5 gpt-5.6-sol",
		"gpt 5.6 l": "gpt-5.6-luna", "anthropic son": "claude-sonnet-4.5", "cluade o": "claude-opus-5 claude-opus-4.5", "zzz": "",
	} {
		if got := idsOf(f.Suggest(typed, 2)); got != want {
			t.Errorf("Suggest(%q) = %q, want %q", typed, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("cluade opus 5 (high)")
	s := snapshotOf(resolver(f, nil), market(600))
	finder := names.NewFinder(s)
	f.Fuzz(func(t *testing.T, text string) {
		if found := finder.Find(text); found.Model != nil && found.Choices != nil || len(found.Choices) > 10 || len(finder.Suggest(text, 5)) > 5 {
			t.Errorf("%q gives %+v", text, found)
		}
	})
}

func BenchmarkFinder(b *testing.B) {
	s := snapshotOf(resolver(b, nil), market(24_000))
	b.Run("new", func(b *testing.B) {
		for b.Loop() {
			names.NewFinder(s).Find("gpt")
		}
	})
	f := names.NewFinder(s)
	for _, text := range []string{"opus 5.1", "gemni 3.1 flsah high"} {
		b.Run("find "+text, func(b *testing.B) {
			for b.Loop() {
				f.Find(text)
			}
		})
	}
	b.Run("suggest", func(b *testing.B) {
		for b.Loop() {
			f.Suggest("g", 25)
		}
	})
}

// reviewed pastes text into a config file and resolves the mentions with it.
func reviewed(t *testing.T, text string, mentions []names.Mention) names.Resolution {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	cfg, err := config.Load(path, func(string) string { return "" })
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return resolver(t, cfg.Models).Resolve(mentions, resolver(t, nil).Resolve(mentions, nil).AssignedIDs)
}

func TestReviewRoundTrip(t *testing.T) {
	mentions := append(all("gpt-5", "gpt-5-mini", "gpt-5-caveman", "Kettle Whistle", "kettle-whistle-30b", "urn-2", "urn-2-0905", "true", "1.5", "urn2-1_8b", "urn2.1-8b",
		"@everyone \"x\": {y}\n#z", "茶壶 4"), picture("Urn 2"), offer("shop", subject{Label: "urn-2-cheap"}))
	r := resolver(t, nil)
	before := r.Resolve(mentions, nil)
	var out bytes.Buffer
	if err := names.WriteReview(&out, names.Review(snapshotOf(r, mentions))); err != nil {
		t.Fatal(err)
	}
	text := out.String()

	accepted := reviewed(t, text, mentions)
	if ids(accepted) != ids(before) {
		t.Errorf("accepting all changed the ids from %q to %q", ids(before), ids(accepted))
	}
	for id, who := range accepted.Models {
		if !who.Known || who.Name != before.Models[id].Name || who.Lab != before.Models[id].Lab {
			t.Errorf("%s was %+v, and is %+v once accepted", id, before.Models[id], who)
		}
	}

	choose := func(id string) string {
		_, line, ok := strings.Cut(text, "\n  # \""+id+"\":")
		if !ok {
			t.Fatalf("no suggestion for %s in:\n%s", id, text)
		}
		line, _, _ = strings.Cut(line, "\n")
		return "  " + id + ":" + line + "\n"
	}
	if m := reviewed(t, "models:\n"+choose("gpt-5"), mentions).Matches; m[2].Model != "gpt-5" || m[1].Model != "gpt-5-mini" {
		t.Errorf("joining gives %+v", m[:3])
	}
	m := reviewed(t, text+choose("kettle-whistle")+choose("urn-2-09-05"), mentions).Matches
	if m[3].Model == m[4].Model || m[5].Model == m[6].Model {
		t.Errorf("separating gives %+v", m[3:7])
	}
	if strings.Contains(text, "If it is GPT-5 mini") || strings.Index(text, `"urn-2-cheap":`) < strings.Index(text, `"urn-2":`) {
		t.Errorf("a different tier is no likely match, and resellers' models come last:\n%s", text)
	}
}
