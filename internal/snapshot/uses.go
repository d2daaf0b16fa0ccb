package snapshot

import (
	"iter"
	"maps"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

// use is one use of a label: a table's row, or a part's offer or speed sample.
type use struct {
	table  *table
	row    *bench.Row
	part   *part
	offer  *bench.Offer
	sample *bench.SpeedSample
}

func usesOf(tables []*table, parts []*part) []use {
	n := 0
	for _, t := range tables {
		n += len(t.Rows)
	}
	for _, p := range parts {
		n += len(p.Reading.Offers) + len(p.Reading.Speeds)
	}
	uses := make([]use, 0, n)
	for _, t := range tables {
		for i := range t.Rows {
			uses = append(uses, use{table: t, row: &t.Rows[i]})
		}
	}
	for _, p := range parts {
		for i := range p.Reading.Offers {
			uses = append(uses, use{part: p, offer: &p.Reading.Offers[i]})
		}
		for i := range p.Reading.Speeds {
			uses = append(uses, use{part: p, sample: &p.Reading.Speeds[i]})
		}
	}
	return uses
}

func (u use) mention() names.Mention {
	switch {
	case u.row != nil:
		return names.Mention{Subject: u.row.Subject, Source: u.table.source, Media: u.table.board.Mode != ""}
	case u.offer != nil:
		return names.Mention{Subject: u.offer.Subject, Source: u.part.Source, Provider: u.offer.Provider}
	}
	return names.Mention{Subject: u.sample.Subject, Source: u.part.Source}
}

func mentions(uses []use) []names.Mention {
	all := make([]names.Mention, len(uses))
	for i, u := range uses {
		all[i] = u.mention()
	}
	return all
}

// byModel yields each model's id, in order, with the rising positions of its matches. Building one
// model at a time keeps the work in the processor's cache however many there are.
func byModel(matches []names.Match) iter.Seq2[string, []int] {
	first, next := map[string]int{}, make([]int, len(matches)) // chains of positions plus one
	for i := len(matches) - 1; i >= 0; i-- {
		if id := matches[i].Model; id != "" { // else the label names nothing
			next[i], first[id] = first[id], i+1
		}
	}
	return func(yield func(string, []int) bool) {
		var positions []int
		for _, id := range slices.Sorted(maps.Keys(first)) {
			positions = positions[:0]
			for at := first[id]; at > 0; at = next[at-1] {
				positions = append(positions, at-1)
			}
			if !yield(id, positions) {
				return
			}
		}
	}
}
