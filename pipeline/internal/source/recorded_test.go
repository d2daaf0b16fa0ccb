package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/demo"
	"benchwatch/internal/testkit/testenv"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source/internal/read"
)

// replayed is one endpoint's payloads on one day.
type replayed struct {
	source   string
	endpoint Endpoint
	payloads []fetch.Payload
}

func withKeys() *config.Config {
	return &config.Config{Sources: map[string]config.Source{bench.ArtificialAnalysis: {Key: testKey}, bench.OpenRouterSpeed: {Key: testKey}}}
}

const testKey = "not-a-real-key"

func load(t testing.TB, cfg *config.Config) *Catalogue {
	t.Helper()
	c, err := Load(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func openRecording(t testing.TB, dir string) *fetch.Recording {
	t.Helper()
	r, err := fetch.OpenRecording(dir)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// replay fetches every endpoint that the recording has.
func replay(t testing.TB, c *Catalogue, get fetch.Getter) []replayed {
	t.Helper()
	var all []replayed
	for _, s := range c.Sources {
		for _, p := range s.Endpoints {
			payloads, err := p.Fetch(t.Context(), get)
			if err == nil {
				all = append(all, replayed{s.ID, p, payloads})
			} else if !errors.Is(err, fetch.ErrNotRecorded) {
				t.Errorf("fetch %s %s: %v", s.ID, p.ID, err)
			}
		}
	}
	return all
}

// TestTimeline reads every source in the recordings, at the default addresses.
func TestTimeline(t *testing.T) {
	t.Parallel()
	c, recording := load(t, withKeys()), openRecording(t, testenv.Shared(t, "recordings"))
	days := []bench.Day{"2026-03-09", "2026-08-11", "2026-11-26"} // Epoch's two layouts, and LiveBench's two releases
	yielded, sizes, last := map[string]bool{}, map[string]int{}, map[string][]byte{}
	boards := map[string][]bench.Table{}
	for _, day := range days {
		for _, r := range replay(t, c, recording.On(day)) {
			name := r.source + " " + r.endpoint.ID
			if bytes.Equal(last[name], r.payloads[0].Body) {
				continue
			}
			last[name] = r.payloads[0].Body
			reading, err := r.endpoint.Parse(r.payloads)
			if err != nil {
				t.Fatalf("%s %s: %v", day, name, err)
			}
			checkReading(t, reading)
			yielded[r.source] = true
			if len(reading.Problems) > 0 && r.source != bench.LiteLLM { // which has prices in the wrong unit
				t.Errorf("%s %s: %v", day, name, reading.Problems)
			}
			for _, was := range boards[name] {
				present := func(t bench.Table) bool {
					return t.Board == was.Board || r.source == "livebench" && t.Version != was.Version
				}
				if !slices.ContainsFunc(reading.Tables, present) {
					t.Errorf("%s: %s has gone", day, was.Board)
				}
			}
			boards[name] = reading.Tables
			for _, table := range reading.Tables {
				if board := table.Board + table.Version; 3*len(table.Rows) < 2*sizes[board] {
					t.Errorf("%s: %s shrank from %d rows to %d", day, table.Board, sizes[board], len(table.Rows))
				}
				sizes[table.Board+table.Version] = len(table.Rows)
			}
		}
	}
	same(t, "sources in the recordings", len(yielded), 20)
}

// TestSamples checks single payloads against counts and figures that are known from their publishers.
func TestSamples(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		source, endpoint, file, board string
		rows                          int
		label                         string
		score                         float64
	}{
		{"aider", "aider-polyglot", "aider/2025-10-04/polyglot_leaderboard.yml.gz", "aider-polyglot", 69 - 3, "gpt-5 (high)", 88},
		{"arena", "text_style_control", "arena/2026-04-28/text.parquet", "arena-text", 347, "", 0},
		{"evalplus", "humaneval-plus", "evalplus/2024-12-26/results.json.gz", "humaneval-plus", 125, "OpenCoder-8B-Instruct", 77.4},
		{"kagi", "kagi", "kagi/2026-07-09/llm-benchmark.md.gz", "kagi", 145 - 1, "claude-5-fable-thinking", 91.4},
		{"mmmu", "leaderboard", "mmmu/2026-07-03/leaderboard_data.json.gz", "mmmu-pro", 74 - 5, "GPT-4o (0513)", 51.9},
		{"openllm", "contents", "openllm/2026-07-04/0.parquet", "openllm-bbh", 470, "", 0},
		{"scale-seal", "swe-bench-pro-v1", "scale-seal/2026-05-07/swe_bench_pro_public.flight.html.gz", "swe-bench-pro-v1", 24, "gpt-5.4 (xHigh)", 59.1},
		{"swebench", "swe-bench-verified", "swebench/2025-11-24/leaderboards.json.gz", "swe-bench-verified", 23, "", 0},
		{"swebench", "swe-bench-verified", "swebench/2025-12-10/leaderboards.json.gz", "swe-bench-verified", 31, "gemini-3-pro-preview", 74.2},
		{"vals", "vals-vibe-code", "vals/2026-11-26/benchmark_view_vibe_code_bench_v1_1_1.json.gz", "vals-vibe-code", 50, "anthropic/claude-fable-5-2", 83.519}, // of 51: one is an internal build
	} {
		t.Run(c.file, func(t *testing.T) {
			got := table(t, parse(t, c.source, c.endpoint, string(testenv.ReadShared(t, "recordings/"+c.file))), c.board)
			same(t, "rows", len(got.Rows), c.rows)
			same(t, c.label, scores(got)[c.label], c.score)
		})
	}
}

// TestOlderSamples reads the shapes that sources have had.
func TestOlderSamples(t *testing.T) {
	t.Parallel()
	dir := testenv.Shared(t, "recordings")
	for pattern, endpoint := range map[string][2]string{
		"aider/*/*": {"aider", "aider-polyglot"}, "bullshitbench/*/leaderboard*": {"bullshitbench", "bullshitbench"},
		"deepswe/*/*": {"deepswe", "deepswe"}, "evalplus/*/*": {"evalplus", "humaneval-plus"}, "kagi/*/*": {"kagi", "kagi"},
		"litellm/2025*/*": {bench.LiteLLM, "offers"}, "mmmu/*/*": {"mmmu", "leaderboard"}, "models-dev/2026-0[1-7]*/*": {bench.ModelsDev, "offers"},
		"openrouter-models/2026-0[1-7]*/*": {bench.OpenRouter, "offers"}, "scale-seal/*/mcp*": {"scale-seal", "mcp-atlas"},
	} {
		files := must(fs.Glob(os.DirFS(dir), pattern))
		if len(files) == 0 {
			t.Errorf("no sample matches %s", pattern)
		}
		for _, file := range files {
			t.Run(file, func(t *testing.T) {
				checkReading(t, parse(t, endpoint[0], endpoint[1], string(testenv.ReadShared(t, "recordings/"+file))))
			})
		}
	}
}

func TestLiveBenchAgreesWithItsSite(t *testing.T) {
	t.Parallel()
	endpoint := findEndpoint(t, load(t, withKeys()), "livebench", "release")
	r := must(endpoint.Parse(must(endpoint.Fetch(t.Context(), openRecording(t, testenv.Shared(t, "recordings")).On("2026-11-26")))))
	same(t, "overall", fmt.Sprintf("%.2f", scores(table(t, r, "livebench"))["claude-fable-5.2"]), "84.88")
}

// The one real page of the Free API is the first of three.
func TestAAFreeSample(t *testing.T) {
	t.Parallel()
	page := strings.Replace(string(testenv.ReadShared(t, "recordings/aa-llms-free/2026-06-27/page-1.json.gz")), `"has_more": true`, `"has_more": false`, 1)
	r := parse(t, bench.ArtificialAnalysis, "language", page)
	same(t, "models, and those with a speed", []int{len(r.Offers), len(r.Speeds)}, []int{200, 200 - 92})
	same(t, "index", scores(table(t, r, "aa-intelligence"))["Gemini 3.5 Flash (high)"], 50.2)
}

// The sample is a page, which embeds the same two objects that the API answers with.
func TestTerminalBenchSample(t *testing.T) {
	t.Parallel()
	page := testenv.ReadShared(t, "recordings/terminal-bench/2026-07-28/tb2.1.flight.html.gz")
	var board, rows any
	if err := errors.Join(read.NextJS(page, "leaderboard", &board), read.NextJS(page, "rows", &rows)); err != nil {
		t.Fatal(err)
	}
	answer := must(json.Marshal(map[string]any{"leaderboard": board, "rows": rows}))
	r := newPublisher(t, "terminal-bench", "terminal-bench", config.Source{Release: "2.1"}).mustRead(map[string]string{"": string(answer)})
	same(t, "rows", len(r.Tables[0].Rows), len(rows.([]any)))
	same(t, "leader", outline(r.Tables[0])[0], "Fable 5|xhigh|83.82|Claude Code")
	same(t, "cost", r.Tables[0].Rows[0].Detail(bench.AttemptCost).V, 552.67/445)
}

// The samples were taken without a key, so they have every field but the speeds.
func TestOpenRouterEndpointsSample(t *testing.T) {
	t.Parallel()
	body := testenv.ReadShared(t, "recordings/openrouter-endpoints/2026-08-20/openai__gpt-5.5.json.gz")
	_, err := parseEndpoints([]fetch.Payload{{Body: body}})
	fails(t, err, "check OPENROUTER_API_KEY")

	body = regexp.MustCompile(`("throughput_last_30m": ?)null`).ReplaceAll(body, []byte(`$1{"p50":50}`))
	var providers []string
	for _, s := range must(parseEndpoints([]fetch.Payload{{Body: body}})).Speeds {
		providers = append(providers, s.Provider)
	}
	same(t, "providers", providers, []string{"amazon-bedrock", "azure", "azure", "azure", "openai"})
}

func TestDemoRecordingParses(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(0, demo.Write(dir))
	all := replay(t, load(t, demo.Config()), openRecording(t, dir).On(slices.Max(demo.Days())))
	var sources []string
	for _, r := range all {
		reading, err := r.endpoint.Parse(r.payloads)
		if err != nil || len(reading.Problems) > 0 {
			t.Errorf("%s %s: %v %+v", r.source, r.endpoint.ID, err, reading)
		}
		sources = append(sources, r.source)
	}
	for _, id := range []string{"announcements", bench.ArtificialAnalysis, "deepswe"} {
		if !slices.Contains(sources, id) {
			t.Errorf("%s found nothing in the demo", id)
		}
	}
}
