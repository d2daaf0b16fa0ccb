package source

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the generated table in docs/sources.md")

// sourcesTable has a row for each licence, with the sources that have met real payloads apart from the others.
func sourcesTable(t *testing.T) string {
	var licences []string
	tested, described := map[string][]string{}, map[string][]string{}
	for _, s := range load(t, withKeys()).Sources {
		licences = append(licences, s.Licence)
		if s.Described {
			described[s.Licence] = append(described[s.Licence], "`"+s.ID+"`")
		} else {
			tested[s.Licence] = append(tested[s.Licence], "`"+s.ID+"`")
		}
	}
	slices.Sort(licences)
	text := "| Licence | Tested on real payloads | Written from a description |\n|---|---|---|\n"
	for _, licence := range slices.Compact(licences) {
		text += fmt.Sprintf("| %s | %s | %s |\n", licence, strings.Join(tested[licence], ", "), strings.Join(described[licence], ", "))
	}
	return text
}

func TestSourcesDoc(t *testing.T) {
	const path, begin, end = "../../../docs/sources.md", "<!-- generated -->\n", "<!-- /generated -->\n"
	before, rest, _ := strings.Cut(string(must(os.ReadFile(path))), begin)
	got, after, found := strings.Cut(rest, end)
	switch {
	case !found:
		t.Fatal("docs/sources.md has lost its markers")
	case *update:
		must(0, os.WriteFile(path, []byte(before+begin+sourcesTable(t)+end+after), 0o644))
	default:
		same(t, "docs/sources.md is out of step: run this test with -update", got, sourcesTable(t))
	}
}
