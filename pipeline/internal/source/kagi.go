package source

import (
	"regexp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["kagi"] = filePerBoard(readKagi) }

var kagiRevision = regexp.MustCompile(`Last task list revision:\W*([^*\r\n]+)`)

// readKagi takes the last revision of the task list as the version.
func readKagi(s *boardBuilder, body []byte) error {
	table, err := read.Markdown(body, "%accuracy", "model")
	if err != nil {
		return err
	}
	if m := kagiRevision.FindSubmatch(body); m != nil {
		s.Version = string(m[1])
	}
	s.misfits(table.Misfits)
	for r := range table.All() {
		label, _, _ := strings.Cut(r.Get("model"), "(see ")
		if strings.Contains(label, "(points to ") { // a moving alias: the score is another model's
			continue
		}
		s.addText(bench.Row{
			Subject: bench.Subject{Label: label},
			Details: figures{bench.Duration: read.Figure(r.Get("time/task")), bench.BoardCost: read.Figure(r.Get("Cost($)"))}.details(),
		}, r.Get("%accuracy"))
	}
	return nil
}
