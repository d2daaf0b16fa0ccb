package own

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/sheet"
)

// readCSV also reads the tables of a Markdown page.
func (m mapping) readCSV(text string) (table, error) {
	separators := 0
	for _, separator := range []string{",", ";", "\t", "|"} {
		separators += strings.Count(text, separator)
	}
	if separators > maxCells {
		return table{}, errTooManyCells
	}
	rows, h, err := m.findHeader(text, false)
	if _, missing := errors.AsType[missingColumn](err); missing {
		rows, h, err = m.findHeader(text, true)
	}
	if err != nil {
		return table{}, err
	}
	parts, err := h.readParts(rows)
	if err != nil {
		return table{}, err
	}
	t := table{commas: rows.Separator == ',', scoreTitle: h.titles[h.places[score]]}
	above := map[[fields]string]bool{}
	for _, p := range parts {
		switch {
		case p.foreign:
			t.skipped = append(t.skipped, fmt.Sprintf("row %d: another table begins, with other columns", p.line))
		case slices.ContainsFunc(p.records, func(r record) bool { return r.isResult() && above[r.subject()] }):
			t.skipped = append(t.skipped, fmt.Sprintf("row %d: a second table has the same models: if it is a later run, give both a date column", p.line))
		default:
			t.records = append(t.records, p.records...)
			for _, r := range p.records {
				above[r.subject()] = true
			}
		}
	}
	return t, nil
}

// findHeader finds the row that names the columns, or says what the nearest one lacks.
func (m mapping) findHeader(text string, anyScore bool) (*sheet.Reader, header, error) {
	var best header
	isHeader := func(cells []string) bool {
		h := m.asHeader(cells, anyScore)
		nearer := cmp.Or(cmp.Compare(h.found, best.found), cmp.Compare(len(h.titles), len(best.titles))) > 0
		if h.fault == nil || nearer {
			best = h
		}
		return h.fault == nil
	}
	if tables, isMarkdown := sheet.FromMarkdown(text, isHeader); isMarkdown {
		text = tables
	}
	rows, err := sheet.Open(strings.NewReader(text), isHeader)
	noTable := len(best.titles) < 2 || strings.ContainsRune(text, 0)
	switch {
	case err == nil:
		return rows, best, m.checkDuplicates(best)
	case !errors.Is(err, sheet.ErrNoHeader):
		return nil, best, err
	case best.fault != nil && !noTable:
		return nil, best, best.fault
	}
	return nil, best, missingColumn{fmt.Errorf("no row names the columns %q and %q: save it as a Markdown table, as JSON, or as CSV parted by commas, semicolons or tabs",
		m.modelTitle(), m.scoreTitle())}
}

// part is the rows below one header. A long table may repeat its header, and a sheet may hold other tables.
type part struct {
	line    int
	foreign bool // its header is not the first one
	records []record
}

func (h header) readParts(rows *sheet.Reader) ([]part, error) {
	parts := []part{{}}
	var last record
	for range maxRows + 1 {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return parts, nil
		} else if err != nil {
			return nil, err
		}
		r := h.record(row, rows)
		afterGap := last.isResult() && r.row > last.row+1
		afterTitle := last.row > 0 && !last.isResult()
		last = r
		if h.beginsOtherTable(r, afterGap || afterTitle) {
			parts = append(parts, part{line: r.row, foreign: true})
			continue
		}
		if row.AfterHeader {
			parts = append(parts, part{line: r.row})
		}
		current := &parts[len(parts)-1]
		current.records = append(current.records, r)
	}
	return nil, errTooManyRows
}

var (
	columnTitle = regexp.MustCompile(`^\pL`)
	modelLike   = regexp.MustCompile(`\d`)
)

// beginsOtherTable reports whether a row is a header: it has the title of the models or of the scores
// in that column or, if it stands apart from the rows above, words in both.
func (h header) beginsOtherTable(r record, standsApart bool) bool {
	isTitle := func(f field) bool { return foldTitle(r.cells[f]) == foldTitle(h.titles[h.places[f]]) }
	if sheet.IsAbsent(r.cells[score]) {
		return false
	}
	onlyWords := columnTitle.MatchString(r.cells[score]) && !modelLike.MatchString(r.cells[model])
	if onlyWords && standsApart {
		return true
	}
	return columnTitle.MatchString(r.cells[score]) && slices.ContainsFunc([]field{model, score}, isTitle)
}

func (r record) isResult() bool {
	return !sheet.IsAbsent(r.cells[score]) && !sheet.IsSummary(r.cells[model])
}

// subject is all that a row says of what was run.
func (r record) subject() [fields]string {
	r.cells[score], r.cells[link] = "", ""
	return r.cells
}

func (h header) record(row sheet.Row, rows *sheet.Reader) record {
	r := record{row: row.Line, fault: row.Fault}
	for f, place := range h.places {
		if place >= 0 && place < len(row.Cells) {
			r.set(field(f), row.Cells[place])
		}
	}
	if len(row.Cells) > len(h.titles) && rows.Separator == ',' && h.splitsScore(row.Cells) {
		r.fault = rows.SurplusCells()
	}
	return r
}

var commaNumber = regexp.MustCompile(`^[-+]?\d+,\d+ ?%?$`)

// splitsScore reports whether the surplus cell of a row may be the second half of 81,5.
func (h header) splitsScore(cells []string) bool {
	return commaNumber.MatchString(cells[h.places[score]] + "," + cells[h.places[score]+1])
}
