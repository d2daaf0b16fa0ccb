package read

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"benchwatch/pipeline/internal/fetch"
)

const (
	maxColumns = 1000
	maxCells   = 2_000_000
)

var errTooManyCells = fmt.Errorf("more than %d cells", maxCells)

// Table is text in rows under a header. Cells are found by header, so columns may move, come and go.
type Table struct {
	Misfits
	columns map[string]int
	rows    [][]string
}

// Record is one row of a Table.
type Record struct {
	table *Table
	cells []string
}

func newTable(header []string) (*Table, error) {
	if len(header) > maxColumns {
		return nil, fmt.Errorf("more than %d columns", maxColumns)
	}
	t := &Table{columns: make(map[string]int, len(header))}
	for i, name := range header {
		t.columns[strings.TrimSpace(name)] = i
	}
	return t, nil
}

// add takes a row. One with more cells than the header has slipped, and its cells would be misread.
func (t *Table) add(cells []string, width int) error {
	switch {
	case len(t.rows)+t.Count >= MaxRows:
		return errTooManyRows
	case len(cells) > width:
		t.misfit(fmt.Sprintf("%.40q has more cells than the header", cells[0]))
	default:
		t.rows = append(t.rows, cells)
	}
	return nil
}

// Need reports the first of these columns that the table lacks.
func (t *Table) Need(columns ...string) error {
	for _, name := range columns {
		if _, ok := t.columns[name]; !ok {
			return fmt.Errorf("no column %.60q", name)
		}
	}
	return nil
}

// Len is the number of rows.
func (t *Table) Len() int { return len(t.rows) }

// All yields the rows.
func (t *Table) All() iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for _, cells := range t.rows {
			if !yield(Record{t, cells}) {
				return
			}
		}
	}
}

// Get is the first cell under any of these headers that is not blank.
func (r Record) Get(columns ...string) string {
	for _, name := range columns {
		if i, ok := r.table.columns[name]; ok && i < len(r.cells) {
			if cell := strings.TrimSpace(r.cells[i]); cell != "" {
				return cell
			}
		}
	}
	return ""
}

// CSV reads a comma-separated table that must have the given columns.
func CSV(data []byte, need ...string) (*Table, error) {
	t, err := readCSV(fetch.UTF8(data), need)
	if err != nil {
		return nil, fmt.Errorf("read CSV: %w", err)
	}
	return t, nil
}

func readCSV(data []byte, need []string) (*Table, error) {
	if bytes.Count(data, []byte(",")) > maxCells {
		return nil, errTooManyCells
	}
	r := csv.NewReader(bytes.NewReader(data))
	r.FieldsPerRecord = -1
	header, err := r.Read()
	if err != nil {
		return nil, errors.New("no header")
	}
	t, err := newTable(header)
	if err != nil {
		return nil, err
	}
	if err := t.Need(need...); err != nil {
		return nil, err
	}
	for {
		cells, err := r.Read()
		switch {
		case errors.Is(err, io.EOF):
			return t, nil
		case t.Count >= MaxRows:
			return nil, errTooManyRows
		case err != nil:
			t.misfit(err.Error())
		case len(cells) < len(header) && r.InputOffset() >= int64(len(data)) && !bytes.HasSuffix(data, []byte("\n")):
			return nil, errors.New("the last row is cut off") // its last figure may have lost digits
		default:
			if err := t.add(cells, len(header)); err != nil {
				return nil, err
			}
		}
	}
}
