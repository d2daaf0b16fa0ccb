package own

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source"
)

func get(t *testing.T, b settings) ([]fetch.Payload, error) {
	t.Helper()
	b.ID, b.Category = "eval", bench.Coding
	src, _, err := New(b, builtIn)
	if err != nil {
		t.Fatal(err)
	}
	return src.Endpoints[0].Fetch(t.Context(), fetch.NewClient(http.DefaultTransport))
}

func TestFileIsReadWithoutNamingItsFolder(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"eval.csv": cleanCSV, "large.csv": strings.Repeat("x", maxBytes+1)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := get(t, settings{File: filepath.Join(dir, "eval.csv")})
	if diff := cmp.Diff([]fetch.Payload{{URL: "eval.csv", Body: []byte(cleanCSV)}}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for name, want := range map[string]string{"gone.csv": "read gone.csv: no such file", "large.csv": "larger than 8 MiB", "../" + filepath.Base(t.TempDir()): "the folder has no file"} {
		if _, err := get(t, settings{File: filepath.Join(dir, name)}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), dir) {
			t.Errorf("%q gives %v, want %q and no folder", name, err, want)
		}
	}
}

func TestAddressStaysSecret(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery != "token=hush" {
			w.WriteHeader(http.StatusForbidden)
		}
		_, _ = io.WriteString(w, cleanCSV)
	}))
	defer server.Close()

	got, err := get(t, settings{URL: config.Secret(server.URL + "?token=hush")})
	if err != nil || string(got[0].Body) != cleanCSV || strings.Contains(got[0].URL, "hush") {
		t.Errorf("got %q, %v; want the file under an alias", got, err)
	}
	if _, err := get(t, settings{URL: config.Secret(server.URL + "?token=hush-old")}); err == nil || strings.Contains(err.Error(), "hush") {
		t.Errorf("got %v, want an error without the token", err)
	}
}

func catalogue() *source.Catalogue {
	return &source.Catalogue{Boards: []bench.BoardInfo{
		{ID: "pictures", Mode: bench.TextToImage},
		{ID: "quiz", Name: "Quiz", Aliases: []string{"q"}, Publisher: "Pub", URL: "https://example.com/quiz",
			Category: bench.Knowledge, Scale: bench.Percent, Weight: 0.5, Role: bench.RoleHermes},
	}}
}

func TestReplacementTakesOverFromTheBuiltInBoard(t *testing.T) {
	c := catalogue()
	if err := Add(c, []settings{{ID: "bridge", File: "quiz.csv", Replaces: "quiz"}}, builtIn); err != nil {
		t.Fatal(err)
	}
	want := append([]bench.BoardInfo{{
		ID: "own-bridge", Name: "Quiz", Aliases: []string{"bridge", "quiz", "q"}, Source: "own-bridge", Publisher: "Pub",
		URL: "https://example.com/quiz", Category: bench.Knowledge, Scale: bench.Percent, Weight: 0.5, Role: bench.RoleHermes,
		Reason: "The operator's copy of Quiz.",
	}}, catalogue().Boards...)
	want[2].CopyOf = "own-bridge"
	if diff := cmp.Diff(want, c.Boards); diff != "" {
		t.Error(diff)
	}
	if len(c.Sources) != 1 || c.Sources[0].ID != "own-bridge" {
		t.Errorf("sources are %+v", c.Sources)
	}
}

func TestFaultsInConfigNameTheKey(t *testing.T) {
	for want, change := range map[string]func(*settings){
		"own_boards.id:":                    func(b *settings) { b.ID = "My Eval" },
		"two boards have this id":           func(b *settings) { b.ID = "first" },
		"give either file or url":           func(b *settings) { b.URL = "https://example.com/hush" },
		"url: must be a whole address":      func(b *settings) { b.File, b.URL = "", "example.com/hush" },
		"link: must be a whole address":     func(b *settings) { b.Link = "wiki/evals" },
		"category: give one of":             func(b *settings) { b.Category = "" },
		"decimal:":                          func(b *settings) { b.Decimal = "comma" },
		"dates:":                            func(b *settings) { b.Dates = "ymd" },
		"rows:":                             func(b *settings) { b.Rows = "a..b" },
		"name two different columns":        func(b *settings) { b.Columns.Model = "Score" },
		`"nope" is not a built-in`:          func(b *settings) { b.Replaces = "nope" },
		`"pictures" is not a built-in lang`: func(b *settings) { b.Replaces = "pictures" },
		`already replaces "quiz"`:           func(b *settings) { b.Replaces = "quiz" },
	} {
		b := settings{ID: "eval", File: "eval.csv", Category: bench.Coding}
		change(&b)
		err := Add(catalogue(), []settings{{ID: "first", File: "quiz.csv", Replaces: "quiz"}, b}, builtIn)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
