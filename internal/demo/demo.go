// Package demo writes a recording of four fictional weeks. Every lab, model, score and price in it
// is made up, but the addresses and payload shapes are the real ones, so the real adapters read it.
package demo

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
)

// Days lists the recorded days, oldest first.
func Days() []bench.Day { return slices.Clone(days) }

// Config is the default configuration with what the recording needs beyond it.
func Config() *config.Config {
	cfg := config.Default()
	cfg.Sources = map[string]config.Source{bench.ArtificialAnalysis: {Key: "demo-key-not-real"}}
	cfg.Announcements = []config.Announcement{{Lab: "teapot", URL: newsURL}}
	// These stand for the registry, which knows only real models.
	cfg.Models = map[string]config.Model{}
	for _, f := range append(rows(modelTable), rows(mediaTable)...) {
		if name, lab := f[0], f[1]; name != unreviewed {
			cfg.Models[slug(name)] = config.Model{Name: name, Lab: lab}
		}
	}
	return cfg
}

// endpoint is one address and how to make its answer.
type endpoint struct {
	url, file string
	body      func(*world) ([]byte, error)
}

const (
	aaURL        = "https://artificialanalysis.ai/api/v2/"
	liveBenchURL = "https://livebench.ai/"
	newsURL      = "https://example.com/teapot/news.xml"
)

var endpoints = []endpoint{
	{"https://models.dev/api.json", "models-dev.json", modelsDev},
	{"https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json", "litellm.json", liteLLM},
	{"https://openrouter.ai/api/v1/models", "openrouter.json", openRouter},
	{"https://deprecations.info/v1/deprecations.json", "deprecations.json", deprecations},
	{"https://epoch.ai/data/benchmark_data.zip", "epoch.zip", epoch},
	{arenaURL("text_style_control"), "arena-text.parquet", arenaText},
	{arenaURL("webdev"), "arena-webdev.parquet", arenaWebDev},
	{arenaURL("text_to_image"), "arena-image.parquet", arenaMedia(image)},
	{arenaURL("text_to_video"), "arena-video.parquet", arenaMedia(video)},
	{liveBenchURL, "livebench.html", constant(`<!doctype html><script defer="defer" src="./static/js/main.0000de30.js"></script>`)},
	{liveBenchURL + "static/js/main.0000de30.js", "livebench.js", constant(`const releases=["20260901","20261001"];`)},
	{liveBenchURL + "data/20261001/categories.json", "livebench.json", liveBenchCategories},
	{liveBenchURL + "data/20261001/table.csv", "livebench.csv", liveBenchTable},
	{aaURL + "language/models?page=1", "aa-language.json", aaLanguage},
	{aaURL + "media/text-to-image/models", "aa-text-to-image.json", aaMedia(bench.TextToImage, image)},
	{aaURL + "media/image-editing/models", "aa-image-editing.json", aaMedia(bench.ImageEditing, image)},
	{aaURL + "media/text-to-video/models", "aa-text-to-video.json", aaMedia(bench.TextToVideo, video)},
	{aaURL + "media/image-to-video/models", "aa-image-to-video.json", aaMedia(bench.ImageToVideo, video)},
	{"https://deepswe.datacurve.ai/artifacts/v1.1/leaderboard-live.json", "deepswe.json", deepSWE},
	{newsURL, "teapot-news.xml", news},
}

func constant(text string) func(*world) ([]byte, error) {
	return func(*world) ([]byte, error) { return []byte(text), nil }
}

// Write puts the recording, index.tsv and its files, in dir. It always writes the same bytes.
func Write(dir string) error {
	files, err := record()
	if err != nil {
		return fmt.Errorf("make the demo recording: %w", err)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("write the demo recording: %w", err)
	}
	for name, body := range files {
		if err := os.WriteFile(filepath.Join(dir, name), body, 0o644); err != nil {
			return fmt.Errorf("write the demo recording: %w", err)
		}
	}
	return nil
}

// record makes the files by name. An answer is recorded only on the days when it changes.
func record() (map[string][]byte, error) {
	files := map[string][]byte{}
	index := []byte("date\turl\tstatus\tfile\n")
	served := map[string][]byte{}
	for _, day := range days {
		w, err := worldOn(day)
		if err != nil {
			return nil, err
		}
		for _, e := range endpoints {
			if down(e.url, day) {
				index = fmt.Appendf(index, "%s\t%s\t%d\t-\n", day, e.url, http.StatusServiceUnavailable)
				delete(served, e.url)
				continue
			}
			body, err := e.body(w)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", e.file, err)
			}
			if !bytes.Equal(body, served[e.url]) {
				name := string(day) + "-" + e.file
				index = fmt.Appendf(index, "%s\t%s\t%d\t%s\n", day, e.url, http.StatusOK, name)
				files[name], served[e.url] = body, body
			}
		}
	}
	files["index.tsv"] = index
	return files, nil
}
