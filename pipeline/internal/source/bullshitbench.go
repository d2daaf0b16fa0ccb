package source

import (
	"fmt"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["bullshitbench"] = filePerBoard(readBullshitBench) }

// readBullshitBench takes the share of nonsense questions that a model clearly rejects. The
// publisher's viewer leaves refusals out of that share and its file does not, so they are noted.
func readBullshitBench(s *boardBuilder, body []byte) error {
	table, err := read.CSV(body, "model", "green_rate")
	if err != nil {
		return err
	}
	s.misfits(table.Misfits)
	for r := range table.All() {
		label, _, _ := strings.Cut(r.Get("model"), "@reasoning=")
		row := bench.Row{Subject: bench.Subject{Label: label, Effort: names.ParseEffort(r.Get("reasoning"))}}
		if refused := read.Figure(r.Get("refusal_count")); refused.V > 0 {
			row.Note = fmt.Sprintf("refusals count as misses: %g", refused.V)
		}
		s.addText(row, r.Get("green_rate"))
	}
	return nil
}
