package source

import (
	"fmt"
	"slices"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
)

func TestCatalogueIsConsistent(t *testing.T) {
	t.Parallel()
	c := load(t, withKeys())
	same(t, "adapters", len(c.Sources), len(adapters))
	for _, s := range c.Sources {
		if s.Name == "" || s.URL == "" || s.Licence == "" || len(s.Endpoints) == 0 || s.Off != "" ||
			!slices.Contains([]bench.Cadence{bench.Daily, bench.Weekly, bench.Frozen}, s.Cadence) {
			t.Errorf("source %s is incomplete", s.ID)
		}
	}
	byID := map[string]bench.BoardInfo{}
	for _, b := range c.Boards {
		byID[b.ID] = b
	}
	same(t, "distinct board ids", len(byID), len(c.Boards))
	for _, b := range c.Boards {
		shown := b.Composite || b.Mode != ""
		switch original := byID[b.Family()]; {
		case b.Name == "" || b.Reason == "" || !slices.Contains([]float64{0, 0.5, 1}, b.Weight):
			t.Errorf("%s lacks a name, a reason or a usual weight", b.ID)
		case !shown && !slices.Contains(bench.Categories, b.Category):
			t.Errorf("%s has no category", b.ID)
		case (shown || b.Frozen) != (b.Weight == 0):
			t.Errorf("%s: weight 0 is for composite, media and frozen boards, and all of those", b.ID)
		case original.ID == "" || original.Category != b.Category || original.Role != b.Role:
			t.Errorf("%s differs from %s, for which it stands in", b.ID, b.CopyOf)
		}
	}
}

func TestConfigOverrides(t *testing.T) {
	t.Parallel()
	c := load(t, &config.Config{
		Sources: map[string]config.Source{"kagi": {Enabled: new(false)}, "ruler": {Cadence: bench.Weekly}},
		Boards:  map[string]config.Board{"kagi": {Category: bench.Knowledge, Weight: new(2.0)}},
		Announcements: []config.Announcement{
			{Lab: "teapot", URL: "https://example.com/news.xml"}, {Lab: "huggingface", URL: "https://huggingface.co/blog/feed.xml"},
		},
	})
	off := map[string]string{}
	for _, s := range c.Sources {
		switch {
		case s.Off != "":
			off[s.ID] = s.Off
		case s.ID == "ruler":
			same(t, "cadence", s.Cadence, bench.Weekly)
		case s.ID == "announcements":
			same(t, "feeds, each once", len(s.Endpoints), 4)
		}
	}
	same(t, "off", off, map[string]string{
		"kagi":                   "turned off in config",
		bench.ArtificialAnalysis: "needs a key: set ARTIFICIAL_ANALYSIS_API_KEY",
		bench.OpenRouterSpeed:    "needs a key: set OPENROUTER_API_KEY",
	})
	kagi := c.Boards[slices.IndexFunc(c.Boards, func(b bench.BoardInfo) bool { return b.ID == "kagi" })]
	same(t, "board", fmt.Sprint(kagi.Category, " ", kagi.Weight), "knowledge 2")
}

func TestConfigMistakes(t *testing.T) {
	t.Parallel()
	source := func(id string, s config.Source) *config.Config {
		return &config.Config{Sources: map[string]config.Source{id: s}}
	}
	weight := func(id string) *config.Config {
		return &config.Config{Boards: map[string]config.Board{id: {Weight: new(1.0)}}}
	}
	for want, cfg := range map[string]*config.Config{
		`did you mean "models-dev"`:     source("models.dev", config.Source{}),
		`did you mean "arc-agi-2"`:      weight("arc-agi2"),
		"takes no key":                  source("epoch", config.Source{Key: "k"}),
		"has no releases":               source("epoch", config.Source{Release: "1.0"}),
		`write it like "20261106"`:      source("livebench", config.Source{Release: "2026-11-06"}),
		`write it like "4.1"`:           source("terminal-bench", config.Source{Release: "4-1-0"}),
		"made of other boards":          weight("eci"),
		"image or video board has no c": weight("aa-text-to-image"),
	} {
		_, err := Load(cfg)
		fails(t, err, want)
	}
}
