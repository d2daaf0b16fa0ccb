package source

import (
	"errors"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["hermes-index"] = filePerBoard(readHermes) }

// readHermes takes a figure only from a cell that holds exactly one, since its markup is known
// from a description alone.
func readHermes(s *boardBuilder, body []byte) error {
	doc, err := read.HTMLTable(body)
	if err != nil {
		return err
	}
	for _, tr := range doc.Find(`tr[data-slot="table-row"]:has(td[data-column="index"])`).EachIter() {
		model, index := tr.Find(`td[data-column="model"]`), tr.Find(`td[data-column="index"]`)
		var row bench.Row
		row.Label, _ = withoutFootnote(read.Words(model.Find("span.truncate").Not(".opacity-60").First()))
		row.Lab = read.Words(model.Find("span.opacity-60").First())
		row.Provisional = strings.Contains(model.Text()+index.Text(), "*")
		if cost := tr.Find(`td[data-column="cost"] .tabular-nums`); cost.Length() == 1 {
			row.Details = figures{bench.AttemptCost: read.Figure(read.Words(cost))}.details()
		}
		if strings.Contains(tr.Find(`td[data-column="cost"]`).Text(), "*") {
			row.Note = "the cost is provisional"
		}
		if score := index.Find(".tabular-nums"); score.Length() == 1 {
			s.addText(row, read.Words(score))
		} else {
			s.skip(row.Label, errors.New("not exactly one figure for the index"))
		}
	}
	return nil
}
