package scan_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"benchwatch/internal/scan"
	"benchwatch/internal/testkit/shoptest"
)

func write(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func run(t *testing.T, s *scan.Scanner, paths ...string) *scan.Result {
	t.Helper()
	result, err := s.Scan(t.Context(), paths)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// inFile writes each place of one file as "line id seller".
func inFile(t *testing.T, s *scan.Scanner, text string) string {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, map[string]string{"file": text})
	var places []string
	for _, p := range run(t, s, dir).Places {
		seller := "?"
		if p.Found.Offer != nil {
			seller = p.Found.Offer.Seller
		}
		places = append(places, fmt.Sprint(p.Line, " ", p.ID, " ", seller))
	}
	return strings.Join(places, " | ")
}

func TestOnlyExactIdsCountInText(t *testing.T) {
	t.Parallel()
	s := scan.New(shoptest.New(t))
	for text, want := range map[string]string{
		"\ncreate(model=\"gpt-5\") or 'claude-sonnet-4-5'.": "2 claude-sonnet-4-5 anthropic | 2 gpt-5 openai",
		"a\r\nb\r\nWe use gpt-5.\r\n":                       "3 gpt-5 openai",
		"a\rb\rgpt-5":                                       "3 gpt-5 openai",
		"\xff\xfeg\x00p\x00t\x00-\x005\x00":                 "1 gpt-5 openai",
		"azure/gpt-5 anthropic/claude-sonnet-4.5":           "1 anthropic/claude-sonnet-4.5 openrouter | 1 azure/gpt-5 azure",
		`init("azure:gpt-5")`:                               "1 azure:gpt-5 azure",
		"MODEL=${MODEL:-gpt-5}":                             "1 gpt-5 openai",
		"https://h.test/v1beta/models/gemini-2.5-pro:generateContent?key=SECRET":                                "1 gemini-2.5-pro google",
		"arn:aws:bedrock:eu-west-1:123456789012:inference-profile/eu.anthropic.claude-sonnet-4-5-20250929-v1:0": "1 eu.anthropic.claude-sonnet-4-5-20250929-v1:0 bedrock",

		"model: o3\n\"model\": \"o3\",\nMODEL=o3\nrun --model o3\nmodels = [\"x\", \"o3\"]\nopenai/o3": "1 o3 openai | 2 o3 openai | 3 o3 openai | 4 o3 openai | 5 o3 openai | 6 openai/o3 openai",

		"o3 := asm(o1, \"o3\") // the memory model: o3 follows o2\nmodel(o3, o4)": "",
		"GPT-5 gpt-55 gpt-5-turbo my-gpt-5 gpt-5.png docs/gpt-5":                  "",
		"https://h.test/docs/models/gpt-5":                                        "",

		"gpt-5 # benchwatch:ignore\n// benchwatch:ignore-next-line\ngpt-5\ngpt-5": "4 gpt-5 openai",
		"gpt-5\n# benchwatch:ignore-file":                                         "",
	} {
		if got := inFile(t, s, text); got != want {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestAGatewaysNicknamesAreNotItsModels(t *testing.T) {
	t.Parallel()
	s := scan.New(shoptest.New(t))
	const entry = "model_list:\n- model_name: gpt-5\n  litellm_params:\n    api_key: SECRET\n    model: "
	for text, want := range map[string]string{
		entry + "bedrock/converse/eu.anthropic.claude-sonnet-4-5-20250929-v1:0\nrouter_settings: {fallbacks: [{gpt-5: [o3]}]}": "5 bedrock/converse/eu.anthropic.claude-sonnet-4-5-20250929-v1:0 bedrock",

		entry + "azure/prod-east\n  model_info: {base_model: gpt-5}":                "5 azure/prod-east azure",
		entry + "azure/prod-east":                                                   "5 azure/prod-east ?",
		entry + "openai/gpt-5\n    api_base: http://llm.internal:8000":              "5 openai/gpt-5 ?",
		entry + "openai/gpt-oss-120b\n    api_base: https://api.groq.com/openai/v1": "5 openai/gpt-oss-120b groq",
		entry + "ollama/gpt-oss-120b":                                               "5 ollama/gpt-oss-120b ?",
		entry + `"*"`:                                                               "",
		entry + "sk-SECRET":                                                         "5 (hidden) ?",
		entry + "azure/gpt-5\n{{- if .Values.more }}\n\t: [":                        "5 azure/gpt-5 azure",

		"base: &b {model: o3}\nproxy:\n  model_list:\n  - {model_name: gpt-5, litellm_params: {<<: *b}}": "1 o3 openai",
		`Router(model_list=[{"model_name": "gpt-5", "litellm_params": {"model": "claude-sonnet-4-5"}}])`: "1 claude-sonnet-4-5 anthropic",
	} {
		if got := inFile(t, s, text); got != want {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestWhatIsNotTheTeamsOwnCodeIsPassedOver(t *testing.T) {
	t.Parallel()
	s, dir := scan.New(shoptest.New(t)), t.TempDir()
	files := map[string]string{
		".gitignore": "# notes\r\n*.log\r\n/build/\r\n!keep.log\r\n", "app/.gitignore": "local.*\n", ".git/info/exclude": "mine.txt",
		"image.png": "\x00gpt-5", "dump.json": "gpt-5" + strings.Repeat(" ", scan.MaxFile),
	}
	for name := range strings.FieldsSeq("main.py app/build/x app/keep.log local.py app/local.py app/run.log build/x mine.txt .git/HEAD uv.lock package-lock.json node_modules/x") {
		files[name] = "gpt-5"
	}
	write(t, dir, files)
	if err := os.Symlink(dir, filepath.Join(dir, "loop")); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		".": "app/build/x app/keep.log local.py main.py", "app": "app/build/x app/keep.log", "build": "build/x", "app/run.log": "app/run.log",
	} {
		var got []string
		for _, p := range run(t, s, filepath.Join(dir, path), filepath.Join(dir, path)).Places {
			got = append(got, strings.TrimPrefix(p.File, dir+"/"))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("in %s: got %v, want %s", path, got, want)
		}
	}
	if large := run(t, s, dir).TooLarge; len(large) != 1 {
		t.Errorf("too large: %v", large)
	}
}

// BenchmarkATreeOf100000Files fails if a scan takes over three times as long as reading the files.
func BenchmarkATreeOf100000Files(b *testing.B) {
	source, err := os.ReadFile("scan.go")
	if err != nil {
		b.Fatal(err)
	}
	s, dir := scan.New(shoptest.New(b)), b.TempDir()
	var patterns strings.Builder
	for i := range 50 {
		fmt.Fprintf(&patterns, "*.ext%d\nout%d/\n", i, i)
	}
	files := map[string]string{".gitignore": patterns.String()}
	for i := range 100_000 {
		text := string(source[:len(source)*(1+i%4)/4])
		if i%100 == 0 {
			text += "\nmodel = \"gpt-5\"\n"
		}
		files[fmt.Sprintf("part%d/pkg%d/file%d.go", i/2000, i/20, i)] = text
	}
	write(b, dir, files)
	var plain, scanning time.Duration
	for b.Loop() {
		start := time.Now()
		err := filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() {
				_, err = os.ReadFile(path)
			}
			return err
		})
		plain += time.Since(start)
		start = time.Now()
		result, scanErr := s.Scan(b.Context(), []string{dir})
		scanning += time.Since(start)
		if err != nil || scanErr != nil || len(result.Places) != 1000 {
			b.Fatal(err, scanErr)
		}
	}
	ratio := float64(scanning) / float64(plain)
	b.ReportMetric(ratio, "x-read")
	if ratio > 3 {
		b.Errorf("%.2f times the time of a plain read", ratio)
	}
}
