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

// readText reads CSV, or the tables of a Markdown page.
func (m mapping) readText(text string) (table, error) {
	separators := 0
	for _, separator := range []string{",", ";", "\t", "|"} {
		separators += strings.Count(text, separator)
	}
	if separators > maxCells {
		return table{}, errTooManyCells
	}
	if tables := sheet.MarkdownTables(text); len(tables) > 0 {
		return m.readMarkdown(tables)
	}
	rows, h, err := m.findHeader(text, false)
	if _, missing := errors.AsType[missingColumn](err); missing {
		rows, h, err = m.findHeader(text, true)
	}
	if err != nil {
		return table{}, err
	}
	parts, err := h.readParts(rows)
	t := h.join(parts)
	t.commas = rows.Separator == ','
	return t, err
}

// join makes one table of the parts that go on from one another.
func (h header) join(parts []part) table {
	t := table{scoreTitle: h.title(score), onlyGuessed: h.onlyGuessed}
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
	return t
}

// isNearer reports whether a row is more like a header than another.
func (h header) isNearer(other header) bool {
	return cmp.Or(cmp.Compare(h.found, other.found), cmp.Compare(len(h.titles), len(other.titles))) > 0
}

// findHeader finds the row that names the columns, or says what the nearest one lacks.
func (m mapping) findHeader(text string, anyScore bool) (*sheet.Reader, header, error) {
	var best header
	isHeader := func(cells []string) bool {
		h := m.asHeader(cells, anyScore)
		if h.fault == nil || h.isNearer(best) {
			best = h
		}
		return h.fault == nil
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
		r := h.record(row)
		if len(row.Cells) > len(h.titles) && rows.Separator == ',' && h.splitsScore(row.Cells) {
			r.fault = rows.SurplusCells()
		}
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
	isTitle := func(f field) bool { return foldTitle(r.cells[f]) == foldTitle(h.title(f)) }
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

func (h header) record(row sheet.Row) record {
	r := record{row: row.Line, fault: row.Fault}
	for place, cell := range row.Cells[:min(len(row.Cells), len(h.titles))] {
		if f := slices.Index(h.places[:], place); f >= 0 {
			r.set(field(f), cell)
		} else {
			r.setOther(h.titles[place], cell)
		}
	}
	return r
}

var commaNumber = regexp.MustCompile(`^[-+]?\d+,\d+ ?%?$`)

// splitsScore reports whether the surplus cell of a row may be the second half of 81,5.
func (h header) splitsScore(cells []string) bool {
	return commaNumber.MatchString(cells[h.places[score]] + "," + cells[h.places[score]+1])
}
