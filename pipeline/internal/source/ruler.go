package source

import (
	"cmp"
	"regexp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["ruler"] = filePerBoard(readRULER) }

// rulerModel matches a cell such as "[Llama3.1](https://…) (70B)".
var rulerModel = regexp.MustCompile(`^\[([^\]]+)\]\((\S+)\)\s*(.*)$`)

// readRULER names a model by the repository that it links to, since the names leave out sizes and versions.
func readRULER(s *boardBuilder, body []byte) error {
	table, err := read.Markdown(body, "Avg.", "Models")
	if err != nil {
		return err
	}
	s.misfits(table.Misfits)
	for r := range table.All() {
		var row bench.Row
		name := r.Get("Models")
		if m := rulerModel.FindStringSubmatch(name); m != nil {
			name, row.Weights = m[1]+" "+m[3], huggingFaceRepo(m[2])
		}
		name, row.SelfReported = withoutFootnote(name)
		row.Label, row.Open = cmp.Or(row.Weights, name), row.Weights != ""
		s.addText(row, strings.NewReplacer("<ins>", "", "</ins>", "").Replace(r.Get("Avg.")))
	}
	return nil
}
