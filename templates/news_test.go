package templates

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchwatch/internal/bench"
)

func TestAnOperatorRewordsOneKindOfNews(t *testing.T) {
	dir := t.TempDir()
	load := func(text string) (*News, error) {
		if err := os.WriteFile(filepath.Join(dir, "news.tmpl"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return LoadNews(dir)
	}
	words, err := load(`{{define "source_stale"}}ist veraltet: {{.Cause}}{{if .Kept}}{{.Missing}}{{end}}{{end}}`)
	if err != nil {
		t.Fatal(err)
	}
	if got := words.Tell("source_stale", bench.Facts{Cause: "HTTP\n503"}); got != "ist veraltet: HTTP 503" {
		t.Errorf("the operator's wording gave %q", got)
	}
	if got := words.Tell("source_stale", bench.Facts{Cause: "x", Kept: true}); !strings.HasPrefix(got, "is stale: x.") {
		t.Errorf("a fault in the operator's wording gave %q", got)
	}
	if _, err := load(`{{define "price"}}{{.Prize}}{{end}}`); err == nil || !strings.Contains(err.Error(), "Prize") {
		t.Errorf("an unknown field gave %v", err)
	}
}

func TestEveryKindHasItsWords(t *testing.T) {
	for _, kind := range bench.AllKinds {
		for _, form := range []string{"", ".brief", ".rest"} {
			if name := kind.Info().Template + form; builtInNews().Lookup(name) == nil {
				t.Errorf("news.tmpl lacks %q", name)
			}
		}
	}
	for _, template := range builtInNews().Templates() {
		if err := template.Execute(io.Discard, Fields{}); err != nil {
			t.Error(err)
		}
	}
}

func TestAFirstPriceAddsOnlyTheCostToTheVerdict(t *testing.T) {
	verdict := bench.Verdict{Rank: 7, Rivals: []string{"Summit 5"}, Standing: bench.Close, CostRatio: 0.2}
	got := (*News)(nil).Tell("follow_up", bench.Facts{FirstPrice: true, Price: "$1 in / $4 out", Verdict: verdict})
	if want := "now has a price: $1 in / $4 out per 1M tokens. That is about a fifth of Summit 5's cost per task."; got != want {
		t.Errorf("got %q", got)
	}
}
