package source

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchwatch/internal/bench"
)

var update = flag.Bool("update", false, "rewrite the generated tables in docs/")

// checkDoc compares what stands between a page's two markers with the text that it should be.
func checkDoc(t *testing.T, name, want string) {
	const begin, end = "<!-- generated -->\n", "<!-- /generated -->\n"
	path := filepath.Join("..", "..", "..", "docs", name)
	before, rest, _ := strings.Cut(string(must(os.ReadFile(path))), begin)
	got, after, found := strings.Cut(rest, end)
	switch {
	case !found:
		t.Fatalf("docs/%s has lost its markers", name)
	case *update:
		must(0, os.WriteFile(path, []byte(before+begin+want+end+after), 0o644))
	default:
		same(t, "docs/"+name+" is out of step: run this test with -update", got, want)
	}
}

func TestSourcesDoc(t *testing.T) {
	text := "| Id | Source | Cadence | Licence | Written from |\n|---|---|---|---|---|\n"
	for _, s := range load(t, withKeys()).Sources {
		evidence := "real payloads"
		if s.Described {
			evidence = "**a description**"
		}
		text += fmt.Sprintf("| `%s` | [%s](%s) | %s | %s | %s |\n", s.ID, s.Name, s.URL, s.Cadence, s.Licence, evidence)
	}
	checkDoc(t, "sources.md", text)
}

func TestBoardsDoc(t *testing.T) {
	rows := map[string]string{}
	for _, b := range load(t, withKeys()).Boards {
		section, reason := strings.ReplaceAll(string(b.Category), "-", " "), b.Reason
		switch {
		case b.Mode != "":
			section = "image and video"
		case b.Composite:
			section = "composites"
		}
		if b.CopyOf != "" {
			reason += " Gives way to `" + b.CopyOf + "`."
		}
		if b.Retired {
			reason += " Retired."
		} else if b.SupersededBy != "" {
			reason += " Retired by `" + b.SupersededBy + "`."
		}
		rows[section] += fmt.Sprintf("| `%s` | [%s](%s) | %s | `%s` | %g | %s |\n", b.ID, b.Name, b.URL, b.Publisher, b.Source, b.Weight, reason)
	}
	var sections []string
	for _, c := range bench.Categories {
		sections = append(sections, strings.ReplaceAll(string(c), "-", " "))
	}
	var text string
	for _, s := range append(sections, "composites", "image and video") {
		text += "\n## " + strings.ToUpper(s[:1]) + s[1:] + "\n\n| Id | Board | Measured by | Source | Weight | Reason |\n|---|---|---|---|---|---|\n" + rows[s]
	}
	checkDoc(t, "boards.md", text+"\n")
}
