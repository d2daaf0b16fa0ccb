package snapshot

import (
	"iter"
	"slices"
	"strings"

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

func (u use) label(match *names.Match) bench.Label {
	switch {
	case u.row != nil:
		return bench.Label{Source: u.table.source, Text: u.row.Label, Reason: match.Reason}
	case u.offer != nil:
		return bench.Label{Source: u.part.Source, Text: u.offer.Label, Reason: match.Reason}
	}
	return bench.Label{Source: u.part.Source, Text: u.sample.Label, Reason: match.Reason}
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
func byModel(matches []names.Match) iter.Seq2[string, []int32] {
	type run struct {
		id         string
		start, end int
	}
	var runs []run
	runOf, numbers := make([]int32, len(matches)), map[string]int32{}
	for i := range matches {
		n, ok := numbers[matches[i].Model]
		if !ok {
			n, runs = int32(len(runs)), append(runs, run{id: matches[i].Model})
			numbers[matches[i].Model] = n
		}
		runOf[i] = n
		runs[n].end++
	}
	at := 0
	for n, r := range runs {
		runs[n].start, runs[n].end, at = at, at, at+r.end
	}
	positions := make([]int32, len(matches))
	for i, n := range runOf {
		positions[runs[n].end] = int32(i)
		runs[n].end++
	}
	slices.SortFunc(runs, func(a, b run) int { return strings.Compare(a.id, b.id) })
	return func(yield func(string, []int32) bool) {
		for _, r := range runs {
			if r.id != "" && !yield(r.id, positions[r.start:r.end]) { // a label may name nothing
				return
			}
		}
	}
}
