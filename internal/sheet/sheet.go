// Package sheet reads CSV and Markdown tables as people and spreadsheets save them: with any separator,
// titles above the header, and numbers and dates in their local spelling. It holds one row at a time.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	separators = ",;\t|"
	headerRows = 50      // how far down the header may be
	headBytes  = 1 << 20 // and how far into the file
	maxRow     = 8 << 20
)

// ErrNoHeader means that no row near the top names the wanted columns.
var ErrNoHeader = errors.New("no header")

var (
	errLongRow   = fmt.Errorf("a row is longer than %d MiB: look for a quote that is not closed", maxRow>>20)
	errBareQuote = errors.New("a cell has a quote in it: put the cell in quotes, and double that one")
)

// Reader gives the rows below a header.
type Reader struct {
	Separator rune
	Header    []string

	rows   *csv.Reader
	budget *io.LimitedReader // of the row that is being read
}

// Row is one record. Its Cells last until the next is read.
type Row struct {
	Line  int // from 1
	Cells []string
	Fault error // why the cells cannot be trusted
	// AfterHeader marks the first row below a repeat of the header.
	AfterHeader bool
}

// Open finds the separator and the header together: they are what makes isHeader accept a row.
// Titles above it are passed over.
func Open(file io.Reader, isHeader func(cells []string) bool) (*Reader, error) {
	text := Text(file)
	head, err := io.ReadAll(io.LimitReader(text, headBytes))
	switch start := bytes.TrimSpace(head); {
	case err != nil:
		return nil, err
	case len(start) == 0:
		return nil, errors.New("the file is empty: export it again")
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return nil, errors.New("this is a workbook or an archive: export the sheet as CSV")
	}
	for _, separator := range separators {
		trial := newCSV(bytes.NewReader(head), separator)
		for above := range headerRows {
			cells, _ := trial.Read() // a title need not be good CSV
			if isHeader(cells) {
				return newReader(io.MultiReader(bytes.NewReader(head), text), separator, above, cells), nil
			}
		}
	}
	return nil, ErrNoHeader
}

func newCSV(text io.Reader, separator rune) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	return r
}

func newReader(text io.Reader, separator rune, above int, header []string) *Reader {
	r := &Reader{Separator: separator, Header: header, budget: &io.LimitedReader{R: text, N: maxRow}}
	r.rows = newCSV(r.budget, separator)
	r.rows.ReuseRecord = true
	for range above + 1 {
		_, _ = r.rows.Read() // Open has seen these
	}
	return r
}

// Next gives the next row that is neither blank nor the header again, and io.EOF after the last.
func (r *Reader) Next() (Row, error) {
	var row Row
	for {
		r.budget.N = maxRow
		cells, err := r.rows.Read()
		if r.budget.N == 0 {
			return Row{}, errLongRow
		} else if err != nil {
			return faultyRow(err)
		}
		if allBlank(cells) {
			continue
		}
		if slices.EqualFunc(cells, r.Header, strings.EqualFold) {
			row.AfterHeader = true
			continue
		}
		row.Cells = cells
		row.Line, _ = r.rows.FieldPos(0)
		if len(cells) > len(r.Header) && !allBlank(cells[len(r.Header):]) {
			row.Fault = r.SurplusCells()
		}
		return row, nil
	}
}

// SurplusCells is the fault of a row in which a separator has split a cell.
func (r *Reader) SurplusCells() error {
	return fmt.Errorf("it has more cells than the header: put quotes around a cell with %q in it", r.Separator)
}

func faultyRow(err error) (Row, error) {
	fault, ok := errors.AsType[*csv.ParseError](err)
	switch {
	case !ok:
		return Row{}, err
	case errors.Is(err, csv.ErrQuote): // it may have swallowed any number of rows
		return Row{}, fmt.Errorf("row %d: a quoted cell does not end at its closing quote: close it, and double any quote inside", fault.StartLine)
	}
	return Row{Line: fault.StartLine, Fault: errBareQuote}, nil
}

// Text gives a file as UTF-8 with LF for its line ends, whether it was saved so or as UTF-16.
func Text(file io.Reader) io.Reader {
	return &lineEnds{text: transform.NewReader(file, unicode.BOMOverride(transform.Nop))}
}

// lineEnds turns CR and CR LF into LF. encoding/csv does not take CR alone, which Excel for Mac writes.
type lineEnds struct {
	text    io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.text.Read(p)
	kept := 0
	for rest := p[:n]; len(rest) > 0; {
		if l.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var line []byte
		line, rest, l.afterCR = bytes.Cut(rest, []byte{'\r'})
		kept += copy(p[kept:], line)
		if l.afterCR {
			p[kept] = '\n'
			kept++
		}
	}
	return kept, err
}
