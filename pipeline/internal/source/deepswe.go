package source

import (
	"cmp"
	"regexp"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["deepswe"] = deepSWE }

var deepSWEVersion = regexp.MustCompile(`/v(\d+(?:\.\d+)*)/`)

// deepSWE reads one file. Only its address tells the version.
func deepSWE(s *sourceSpec) []Endpoint {
	if m := deepSWEVersion.FindStringSubmatch(cmp.Or(s.privateURL, s.Address)); m != nil {
		s.boards[0].Version = m[1]
	}
	return filePerBoard(readDeepSWE)(s)
}

func readDeepSWE(s *boardBuilder, body []byte) error {
	var doc struct {
		Generated string `json:"generated_at"`
		Rows      read.List[struct {
			Model   string    `json:"model"`
			Harness string    `json:"harness"`
			Effort  read.Text `json:"reasoning_effort"`
			Pass    bench.Num `json:"pass_at_1"`
			Low     bench.Num `json:"ci_lo"`
			High    bench.Num `json:"ci_hi"`
			Steps   bench.Num `json:"mean_agent_steps"`
			Cost    bench.Num `json:"mean_cost_usd"`
			Tokens  bench.Num `json:"mean_output_tokens"`
			Seconds bench.Num `json:"mean_duration_seconds"`
		}] `json:"rows"`
	}
	if err := read.JSON(body, &doc); err != nil {
		return err
	}
	s.Date = read.Day(doc.Generated)
	s.misfits(doc.Rows.Misfits)
	for _, r := range doc.Rows.All() {
		s.add(bench.Row{
			Subject: bench.Subject{Label: r.Model, Effort: names.ParseEffort(string(r.Effort))},
			Low:     r.Low, High: r.High, Note: r.Harness,
			Details: figures{bench.Steps: r.Steps, bench.AttemptCost: r.Cost, bench.OutputTokens: r.Tokens, bench.Duration: r.Seconds}.details(),
		}, r.Pass)
	}
	return nil
}
