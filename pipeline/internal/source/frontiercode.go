package source

import (
	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["frontiercode"] = filePerBoard(readFrontierCode) }

type frontierCodeBoard struct {
	Harness map[string]read.Text `json:"harness"`
	// Data is keyed by model, then by effort.
	Data read.List[read.List[struct {
		Main struct {
			Score   bench.Num `json:"new_score"`
			Cost    bench.Num `json:"cost"`
			Tokens  bench.Num `json:"tokens"`
			Steps   bench.Num `json:"steps"`
			Minutes bench.Num `json:"duration_min"`
		} `json:"main"`
	}]] `json:"data"`
}

// readFrontierCode reads the main subset. Where a file holds several versions, Field is the key of one.
func readFrontierCode(s *boardBuilder, body []byte) (err error) {
	var doc frontierCodeBoard
	if s.board.Field == "" {
		err = read.JSON(body, &doc)
	} else {
		err = read.Member(body, s.board.Field, &doc)
	}
	if err != nil {
		return err
	}
	s.misfits(doc.Data.Misfits)
	for model, efforts := range doc.Data.All() {
		s.misfits(efforts.Misfits)
		for effort, run := range efforts.All() {
			if effort == "none" && efforts.Len() == 1 { // not a level, but "it has only one setting"
				effort = ""
			}
			m := run.Main
			s.add(bench.Row{
				Subject: bench.Subject{Label: model, Effort: names.ParseEffort(effort)}, Note: string(doc.Harness[model]),
				Details: figures{bench.AttemptCost: m.Cost, bench.OutputTokens: m.Tokens, bench.Steps: m.Steps, bench.Duration: m.Minutes.Times(60)}.details(),
			}, m.Score)
		}
	}
	return nil
}
