package own

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/sheet"
)

var errStruckOut = leftOut{errors.New("it is struck out")}

// readMarkdown reads the first table of results, and those after it with the same kind of score.
func (m mapping) readMarkdown(tables []sheet.MarkdownTable) (table, error) {
	at, first := m.firstResults(tables)
	if first.fault != nil {
		return table{}, first.fault
	}
	var parts []part
	rows := 0
	for _, t := range tables[at:] {
		h := m.asHeader(t.Header.Cells, first.onlyGuessed)
		if h.fault != nil || t.InCode != tables[at].InCode {
			continue
		}
		if err := m.checkDuplicates(h); err != nil {
			return table{}, err
		}
		rows += len(t.Rows)
		if rows > maxRows {
			return table{}, errTooManyRows
		}
		foreign := foldTitle(h.title(score)) != foldTitle(first.title(score))
		parts = append(parts, part{line: t.Header.Line, foreign: foreign, records: h.markdownRecords(t)})
	}
	return first.join(parts), nil
}

// firstResults prefers a table of the text to one in a block of code, and a known title for the
// score to a guess. Where none will do, it gives the nearest header, with its fault.
func (m mapping) firstResults(tables []sheet.MarkdownTable) (at int, nearest header) {
	for _, try := range []struct{ inCode, anyScore bool }{{false, false}, {true, false}, {false, true}, {true, true}} {
		for i, t := range tables {
			if t.InCode != try.inCode {
				continue
			}
			h := m.asHeader(t.Header.Cells, try.anyScore)
			if h.fault == nil {
				return i, h
			} else if h.isNearer(nearest) {
				nearest = h
			}
		}
	}
	return 0, nearest
}

func (h header) markdownRecords(t sheet.MarkdownTable) []record {
	day := dateInHeading(t.Heading)
	var records []record
	for _, row := range t.Rows {
		if slices.Equal(row.Cells, t.Header.Cells) {
			continue
		}
		r := h.record(row)
		if h.places[date] < 0 {
			r.cells[date] = day
		}
		if strings.HasPrefix(r.cells[model], "~~") {
			r.fault = errStruckOut
		}
		records = append(records, r)
	}
	return records
}

var headingBreak = regexp.MustCompile(`[:()]| [-–—] | (?:of|on|for|from) `)

// dateInHeading finds the date in "Results of July 2026" or "2026-07-14: second run". It is empty for none.
func dateInHeading(heading string) string {
	const year = "20" // so that a number alone is not taken for a spreadsheet's date
	for _, text := range headingBreak.Split(heading, -1) {
		text = sheet.FirstOfMonth(sheet.Tidy(text))
		if _, err := sheet.Dates.Value(text, ""); err == nil && strings.Contains(text, year) {
			return text
		}
	}
	return ""
}
