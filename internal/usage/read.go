package usage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
	"benchwatch/internal/sheet"
)

const (
	sampleRows = 1000    // how many rows decide how numbers are written
	maxItems   = 10_000  // different ways in which a file says what was bought
	maxTotals  = 200_000 // items times days
	maxCell    = 256     // bytes that tell one model from another
	maxShown   = 10      // bad rows that are kept one by one
)

var (
	errManyItems  = fmt.Errorf("it names more than %d models: check that the column holds models", maxItems)
	errManyTotals = fmt.Errorf("it has more than %d pairs of a model and a day: split it", maxTotals)
)

// reader adds up one file.
type reader struct {
	layout
	File
	find  func(bench.OfferKey) price.Found
	marks marks
	width int // of a whole row: it reaches the last column that is required

	figureFields, itemFields []field // those that the file has

	key      []byte // of the row's item; kept to spare an allocation
	calendar calendar
	items    map[string]*item
	totals   map[itemDay]*Totals
	order    []itemDay // of the totals, so that sums come out the same every time
}

type itemDay struct {
	item *item
	day  int // its number in the calendar
}

func (l *layout) having(from, to field) (found []field) {
	for i := from; i < to; i++ {
		if l.places[i] >= 0 {
			found = append(found, i)
		}
	}
	return found
}

func (l *layout) cell(cells []string, i field) string {
	if at := l.places[i]; at >= 0 && at < len(cells) {
		return cells[at]
	}
	return ""
}

func read(ctx context.Context, file io.Reader, find func(bench.OfferKey) price.Found) (*reader, error) {
	r := &reader{find: find, items: map[string]*item{}, totals: map[itemDay]*Totals{}, calendar: calendar{numbers: map[string]int{}}}
	rows, err := sheet.Open(file, func(cells []string) (ok bool) {
		r.layout, ok = layoutOf(cells)
		return ok
	})
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, unknownFormat()
	} else if err != nil {
		return nil, err
	}
	if err := r.checkDuplicates(rows.Header); err != nil {
		return nil, err
	}
	for _, i := range r.required {
		r.width = max(r.width, r.places[i]+1)
	}
	r.figureFields, r.itemFields = r.having(0, firstText), r.having(firstText, date)
	sample, err := r.sample(rows)
	if err != nil {
		return nil, err
	}
	r.marks = inferMarks(&r.layout, sample, rows.Separator)
	for _, row := range sample {
		if err := r.add(row); err != nil {
			return nil, err
		}
	}
	for ctx.Err() == nil {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			return r, nil
		} else if err != nil {
			return nil, err
		}
		if err := r.add(row); err != nil {
			return nil, err
		}
	}
	return nil, ctx.Err()
}

// sample holds the first rows. It keeps only the cells that are read, since the others may be whole prompts.
func (r *reader) sample(rows *sheet.Reader) ([]sheet.Row, error) {
	var sample []sheet.Row
	for len(sample) < sampleRows {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		kept := make([]string, min(len(row.Cells), slices.Max(r.places[:])+1))
		for i, at := range r.places {
			if at >= 0 && at < len(kept) {
				kept[at] = strings.Clone(r.cell(row.Cells, field(i)))
			}
		}
		row.Cells = kept
		sample = append(sample, row)
	}
	return sample, nil
}

// add counts a row, as good or as bad. An error ends the file.
func (r *reader) add(row sheet.Row) error {
	if row.Fault != nil {
		r.reject(row.Line, row.Fault.Error())
		return nil //nolint:nilerr // a bad row is counted, and the file goes on
	}
	it, err := r.itemOf(row.Cells)
	if err != nil || it.summary {
		return err
	}
	var t Totals
	present, fault := r.measure(row.Cells, it, &t)
	if errors.Is(fault, sheet.ErrAmbiguous) {
		return fmt.Errorf("line %d: %w", row.Line, fault)
	}
	if it.asked.ID == "" && !r.lineItems && r.isNote(row.Cells) {
		return nil
	}
	if fault != nil {
		r.reject(row.Line, fault.Error())
		return nil
	}
	when := r.cell(row.Cells, date)
	if r.places[date] < 0 {
		when = r.cell(row.Cells, month)
	}
	day, err := r.calendar.number(when, row.Line) // a quiet day is part of the period too
	if err != nil {
		return err
	}
	switch {
	case !present && it.rates != nil:
		r.reject(row.Line, "it has a model and no figures")
		return nil
	case !present, it.failed: // a quiet day, or a note below the table
		return nil
	}
	r.Rows++
	return r.count(it, day, &t)
}

func (r *reader) count(it *item, day int, t *Totals) error {
	if it.lastTotal == nil || it.lastDay != day {
		key := itemDay{it, day}
		if r.totals[key] == nil {
			r.totals[key], r.order = &Totals{}, append(r.order, key)
		}
		it.lastDay, it.lastTotal = day, r.totals[key]
	}
	if len(r.order) > maxTotals {
		return errManyTotals
	}
	it.lastTotal.Add(t)
	return nil
}

// isNote reports whether a row without a model is a total or a note, and not usage.
func (r *reader) isNote(cells []string) bool {
	undated := r.places[date] >= 0 && !strings.ContainsAny(r.cell(cells, date), "0123456789")
	return undated || sheet.IsSummary(sheet.Tidy(cells[0]))
}

func (r *reader) reject(line int, why string) {
	r.Bad++
	if len(r.Faults) < maxShown {
		r.Faults = append(r.Faults, Fault{Line: line, Why: why})
	}
}

func (r *reader) itemOf(cells []string) (*item, error) {
	r.key = r.key[:0]
	for _, i := range r.itemFields {
		cell := r.cell(cells, i)
		r.key = append(append(r.key, cell[:min(len(cell), maxCell)]...), 0)
	}
	if it := r.items[string(r.key)]; it != nil {
		return it, nil
	}
	if len(r.items) == maxItems {
		return nil, errManyItems
	}
	var said itemCells
	for _, i := range r.itemFields {
		said[i-firstText] = strings.Clone(r.cell(cells, i)) // a cell shares its memory with the whole row
	}
	it := r.item(said, r.find)
	r.items[string(r.key)] = it
	return it, nil
}
