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

// header is a row that may name the columns.
type header struct {
	cells  []string
	places [fields]int // of each field among the cells, or -1
	found  int         // how many of the fields it names
}

func (m mapping) readCSV(text string) (inputTable, error) {
	if strings.Count(text, ",")+strings.Count(text, ";")+strings.Count(text, "\t") > maxCells {
		return inputTable{}, errTooManyCells
	}
	rows, h, err := m.findHeader(text)
	if err != nil {
		return inputTable{}, err
	}
	s := inputTable{commas: rows.Separator == ','}
	for {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return inputTable{}, err
		}
		s.records = append(s.records, h.record(row, rows))
		if len(s.records) > maxRows {
			return inputTable{}, errTooManyRows
		}
	}
}

// findHeader finds the row that names the mapped columns, or says what the nearest one lacks.
func (m mapping) findHeader(text string) (*sheet.Reader, header, error) {
	wanted := len(slices.DeleteFunc(new(m.columns())[:], func(name string) bool { return name == "" }))
	var best header
	rows, err := sheet.Open(strings.NewReader(text), func(cells []string) bool {
		h := m.asHeader(cells)
		if cmp.Or(cmp.Compare(h.found, best.found), cmp.Compare(len(h.cells), len(best.cells))) > 0 {
			best = h
		}
		return h.found == wanted
	})
	if err == nil {
		return rows, best, m.checkDuplicates(best)
	} else if !errors.Is(err, sheet.ErrNoHeader) {
		return nil, header{}, err
	}
	noTable := len(best.cells) < 2 || strings.ContainsRune(text, 0)
	if best.found == 0 && noTable {
		return nil, header{}, fmt.Errorf("no row names the columns %q and %q: save it as CSV in UTF-8, parted by commas, semicolons or tabs, or as JSON",
			m.Columns.Model, m.Columns.Score)
	}
	missing := 0
	for best.places[missing] >= 0 || m.columns()[missing] == "" {
		missing++
	}
	return nil, header{}, m.noColumn(missing, best.cells)
}

func (m mapping) asHeader(cells []string) header {
	h := header{cells: cells}
	for field, name := range m.columns() {
		h.places[field] = -1
		if name != "" {
			h.places[field] = sheet.Index(cells, name)
		}
		if h.places[field] >= 0 {
			h.found++
		}
	}
	return h
}

func (m mapping) checkDuplicates(h header) error {
	for field, place := range h.places {
		if name := m.columns()[field]; place >= 0 && sheet.Index(h.cells[place+1:], name) >= 0 {
			return fmt.Errorf("two columns are named %q: rename one, and name the right one in columns.%s", name, keys[field])
		}
	}
	return nil
}

func (h header) record(row sheet.Row, rows *sheet.Reader) record {
	r := record{row: row.Line, fault: row.Fault}
	for field, place := range h.places {
		if place >= 0 && place < len(row.Cells) {
			r.cells[field] = sheet.Tidy(row.Cells[place])
		}
	}
	if len(row.Cells) > len(h.cells) && rows.Separator == ',' && h.splitsScore(row.Cells) {
		r.fault = rows.SurplusCells()
	}
	return r
}

var commaNumber = regexp.MustCompile(`^[-+]?\d+,\d+ ?%?$`)

// splitsScore reports whether the surplus cell of a row may be the second half of 81,5.
func (h header) splitsScore(cells []string) bool {
	return commaNumber.MatchString(cells[h.places[score]] + "," + cells[h.places[score]+1])
}
