package snapshot

import (
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

// record is one thing that a source says of a model: a table's row, or an endpoint's offer or speed sample.
type record struct {
	table    *table
	row      *bench.Row
	unscored bool // the row only lists its model
	endpoint *endpoint
	offer    *bench.Offer
	sample   *bench.SpeedSample
}

func recordsOf(tables []*table, endpoints []*endpoint) []record {
	size := 0
	for _, t := range tables {
		size += len(t.Rows)
	}
	for _, p := range endpoints {
		size += len(p.Reading.Offers) + len(p.Reading.Speeds)
	}
	records := slices.Grow(unscoredRecords(tables, endpoints), size)
	for _, t := range tables {
		for i := range t.Rows {
			records = append(records, record{table: t, row: &t.Rows[i]})
		}
	}
	for _, p := range endpoints {
		for i := range p.Reading.Offers {
			records = append(records, record{endpoint: p, offer: &p.Reading.Offers[i]})
		}
		for i := range p.Reading.Speeds {
			records = append(records, record{endpoint: p, sample: &p.Reading.Speeds[i]})
		}
	}
	return records
}

func (r record) mention() names.Mention {
	switch {
	case r.row != nil:
		return names.Mention{Subject: r.row.Subject, Source: r.table.source, Media: r.table.board.Mode != "", Own: r.table.OwnRuns}
	case r.offer != nil:
		return names.Mention{Subject: r.offer.Subject, Source: r.endpoint.Source, Provider: r.offer.Provider}
	}
	return names.Mention{Subject: r.sample.Subject, Source: r.endpoint.Source}
}

func mentions(records []record) []names.Mention {
	all := make([]names.Mention, len(records))
	for i, r := range records {
		all[i] = r.mention()
	}
	return all
}

// byModel gives the positions of each model's matches. A blank label has no model.
func byModel(matches []names.Match) map[string][]int {
	positions := map[string][]int{}
	for i, match := range matches {
		if match.Model != "" {
			positions[match.Model] = append(positions[match.Model], i)
		}
	}
	return positions
}
