package source

import (
	"errors"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["matharena"] = mathArena }

// mathArena has an endpoint for each competition, whose id is the board's File, and one for the home
// page, which holds the overall estimate.
func mathArena(s *sourceSpec) []Endpoint {
	endpoints := make([]Endpoint, len(s.boards))
	for i, b := range s.boards {
		if b.File == "" {
			endpoints[i] = b.endpoint(s.at(""), readMathArenaOverall)
		} else {
			endpoints[i] = b.endpoint(s.at("competition_tables/"+b.File), readMathArena)
		}
	}
	return endpoints
}

func readMathArenaOverall(s *boardBuilder, body []byte) error {
	var points read.List[struct {
		Name       string    `json:"name"`
		Capability bench.Num `json:"capability"`
		Cost       bench.Num `json:"expected_cost"`
		Released   string    `json:"release_date"`
	}]
	if err := read.After(body, "const releasePoints", &points); err != nil {
		return err
	}
	s.misfits(points.Misfits)
	for _, p := range points.All() {
		s.add(bench.Row{
			Subject: bench.Subject{Label: p.Name, Released: read.Day(p.Released)},
			Details: figures{bench.AttemptCost: p.Cost}.details(),
		}, p.Capability)
	}
	return nil
}

func readMathArena(s *boardBuilder, body []byte) error {
	var table string
	if err := read.Member(body, "table", &table); err != nil {
		return err
	}
	doc, err := read.HTMLTable([]byte(table))
	if err != nil {
		return err
	}
	for _, tr := range doc.Find("tr.model-row").EachIter() {
		cell := tr.Find(".metric-bar-cell--accuracy")
		if cell.AttrOr("data-predicted", "") == "yes" { // partly estimated
			continue
		}
		var row bench.Row
		if tr.Find("td.model-name .contamination-warning").Remove().Length() > 0 {
			row.Note = "released after the competition"
		}
		row.Label = read.Words(tr.Find("td.model-name a.model-link"))
		score, half, _ := strings.Cut(read.Words(cell), "±")
		if cell.Length() != 1 {
			s.skip(row.Label, errors.New("not exactly one accuracy cell"))
			continue
		}
		row.Low, row.High = around(read.Figure(score), read.Figure(half))
		s.addText(row, score)
	}
	return nil
}
