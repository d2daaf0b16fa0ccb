package source

import (
	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["evalplus"] = filePerBoard(readEvalPlus) }

func readEvalPlus(s *boardBuilder, body []byte) error {
	var models read.List[struct {
		Link string `json:"link"`
		Pass struct {
			HumanEvalPlus bench.Num `json:"humaneval+"`
		} `json:"pass@1"`
	}]
	if err := read.JSON(body, &models); err != nil {
		return err
	}
	s.misfits(models.Misfits)
	for name, m := range models.All() {
		s.add(bench.Row{Subject: bench.Subject{Label: name, Open: huggingFaceRepo(m.Link) != ""}}, m.Pass.HumanEvalPlus)
	}
	return nil
}
