package snapshot

import (
	"cmp"

	"benchwatch/internal/bench"
)

// unscoredRecords are the new rows whose scores are held, on the boards that the snapshot shows.
func unscoredRecords(tables []*table, endpoints []*endpoint) []record {
	shown := make(map[string]*table, len(tables))
	for _, t := range tables {
		shown[t.board.ID] = t
	}
	var records []record
	for _, e := range endpoints {
		for _, r := range e.Reading.Unscored {
			if t := shown[r.Board]; t != nil {
				row := &bench.Row{Subject: r.Subject, URL: r.URL}
				row.Released = cmp.Or(r.Released, r.Date) // a model is no younger than its run
				records = append(records, record{table: t, row: row, unscored: true})
			}
		}
	}
	return records
}
