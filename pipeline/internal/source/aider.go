package source

import (
	"errors"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["aider"] = filePerBoard(readAider) }

// readAider leaves out the runs in which one model plans and another edits.
func readAider(s *boardBuilder, body []byte) error {
	runs, err := read.YAML[struct {
		Model   string `yaml:"model"`
		Format  string `yaml:"edit_format"`
		Effort  string `yaml:"reasoning_effort"`
		Date    string `yaml:"date"`
		Score   string `yaml:"pass_rate_2"`
		Cases   string `yaml:"test_cases"`
		Cost    string `yaml:"total_cost"`
		Seconds string `yaml:"seconds_per_case"`
	}](body)
	if err != nil {
		return err
	}
	s.misfits(runs.Misfits)
	for _, r := range runs.All() {
		if r.Format == "architect" || strings.Contains(r.Model, " + ") {
			continue
		}
		if r.Date == "" { // it follows the score, which may then have lost digits
			s.skip(r.Model, errors.New("the run is cut off"))
			continue
		}
		s.addText(bench.Row{
			Subject: bench.Subject{Label: r.Model, Effort: names.ParseEffort(r.Effort)},
			Date:    read.Day(r.Date), Note: r.Format,
			Details: figures{
				bench.AttemptCost: read.Figure(r.Cost).Times(1 / read.Figure(r.Cases).V),
				bench.Duration:    read.Figure(r.Seconds),
			}.details(),
		}, r.Score)
	}
	return nil
}
