package own

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

const (
	separators = ",;\t"
	headerRows = 50 // how far down the header may be
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// header is a row that may name the columns.
type header struct {
	cells  []string
	places [fields]int // of each field among the cells, or -1
	found  int         // how many of the fields it names
	rest   *csv.Reader // at the row below
}

func (m mapping) readCSV(text string) (inputTable, error) {
	text = lineEnds.Replace(text)
	if strings.Count(text, ",")+strings.Count(text, ";")+strings.Count(text, "\t") > maxCells {
		return inputTable{}, errTooManyCells
	}
	h, err := m.findHeader(text)
	if err != nil {
		return inputTable{}, err
	}
	s := inputTable{commas: h.rest.Comma == ','}
	for {
		cells, err := h.rest.Read()
		fault, faulty := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			return s, nil
		case errors.Is(err, csv.ErrQuote): // it may have swallowed any number of rows
			return inputTable{}, fmt.Errorf("row %d: a quoted cell does not end at its closing quote: close it, and double any quote inside", fault.StartLine)
		case faulty:
			s.records = append(s.records, record{row: fault.StartLine, fault: errors.New("a cell has a quote in it: put the cell in quotes, and double that one")})
		case !allBlank(cells) && !slices.Equal(cells, h.cells):
			s.records = append(s.records, h.record(cells))
		}
		if len(s.records) > maxRows {
			return inputTable{}, errTooManyRows
		}
	}
}

// findHeader finds the separator and the header together: they are what makes a row name the
// mapped columns. Titles above it are passed over.
func (m mapping) findHeader(text string) (header, error) {
	wanted := len(slices.DeleteFunc(new(m.columns())[:], func(name string) bool { return name == "" }))
	var best header
	for _, separator := range separators {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
		for range headerRows {
			cells, _ := r.Read() // a title need not be good CSV
			h := m.asHeader(cells, r)
			if h.found == wanted {
				return h, m.checkDuplicates(h)
			}
			if cmp.Or(cmp.Compare(h.found, best.found), cmp.Compare(len(h.cells), len(best.cells))) > 0 {
				best = h
			}
		}
	}
	noTable := len(best.cells) < 2 || strings.ContainsRune(text, 0)
	if best.found == 0 && noTable {
		return header{}, fmt.Errorf("no row names the columns %q and %q: save it as CSV in UTF-8, parted by commas, semicolons or tabs, or as JSON",
			m.Columns.Model, m.Columns.Score)
	}
	missing := 0
	for best.places[missing] >= 0 || m.columns()[missing] == "" {
		missing++
	}
	return header{}, m.noColumn(missing, best.cells)
}

func (m mapping) asHeader(cells []string, rest *csv.Reader) header {
	h := header{cells: cells, rest: rest}
	for field, name := range m.columns() {
		h.places[field] = -1
		if name != "" {
			h.places[field] = indexFold(cells, name)
		}
		if h.places[field] >= 0 {
			h.found++
		}
	}
	return h
}

func (m mapping) checkDuplicates(h header) error {
	for field, place := range h.places {
		if name := m.columns()[field]; place >= 0 && indexFold(h.cells[place+1:], name) >= 0 {
			return fmt.Errorf("two columns are named %q: rename one, and name the right one in columns.%s", name, keys[field])
		}
	}
	return nil
}

func (h header) record(cells []string) record {
	var r record
	r.row, _ = h.rest.FieldPos(0)
	for field, place := range h.places {
		if place >= 0 && place < len(cells) {
			r.cells[field] = tidy(cells[place])
		}
	}
	if len(cells) <= len(h.cells) {
		return r
	}
	if !allBlank(cells[len(h.cells):]) || h.splitsScore(cells) {
		r.fault = fmt.Errorf("it has more cells than the header: put quotes around a cell with %q in it", h.rest.Comma)
	}
	return r
}

var commaNumber = regexp.MustCompile(`^[-+]?\d+,\d+ ?%?$`)

// splitsScore reports whether the surplus cell of a row may be the second half of 81,5.
func (h header) splitsScore(cells []string) bool {
	return h.rest.Comma == ',' && commaNumber.MatchString(cells[h.places[score]]+","+cells[h.places[score]+1])
}

func indexFold(names []string, name string) int {
	name = fold(name)
	return slices.IndexFunc(names, func(other string) bool { return fold(other) == name })
}

func allBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}
