package snapshot

import (
	"cmp"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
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

// addListing notes that a board lists the model.
func (e *evidence) addListing(t *table, row *bench.Row, match *names.Match) {
	e.onMedia = e.onMedia || t.board.Mode != ""
	e.onLanguage = e.onLanguage || t.board.Mode == ""
	e.facts.addRow(row)
	if !match.AlternateOffer && !match.ServingVariant {
		e.listings = append(e.listings, bench.Listing{
			Source: t.source, Board: t.board.ID, Version: match.Version, Released: row.Released, URL: cmp.Or(row.URL, t.board.URL),
		})
	}
}
