package source

import (
	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["scale-seal"] = filePerBoard(readSEAL) }

// readSEAL reads one page of Scale's. A board's Field says what a star after a name means there.
func readSEAL(s *boardBuilder, body []byte) error {
	var entries read.List[struct {
		Model   string    `json:"model"`
		Lab     string    `json:"company"`
		Score   bench.Num `json:"score"`
		Half    bench.Num `json:"confidenceInterval_upper"` // a half-width, despite its name
		Created string    `json:"createdAt"`
		Caveat  string    `json:"contaminationMessage"`
	}]
	if err := read.NextJS(body, "entries", &entries); err != nil {
		return err
	}
	s.misfits(entries.Misfits)
	for _, e := range entries.All() {
		label, starred := withoutFootnote(e.Model)
		row := bench.Row{Subject: bench.Subject{Label: label, Lab: e.Lab}, Date: read.Day(e.Created)}
		if starred {
			row.Note = s.board.Field
		}
		if e.Caveat != "" {
			row.Note = "may have seen the questions in training"
		}
		row.Low, row.High = around(e.Score, e.Half)
		s.add(row, e.Score)
	}
	return nil
}
