package own

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/sheet"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source/internal/read"
)

const (
	maxProblems = 20 // reported one by one
	maxScore    = 1e9
)

func (m mapping) parse(payloads []fetch.Payload) (*bench.Reading, error) {
	s, err := m.readTable(payloads[0].Body)
	if err != nil {
		return nil, err
	}
	// A row without a score is a note, or a model that has not been run.
	s.records = slices.DeleteFunc(s.records, func(r record) bool {
		unscored := r.fault == nil && sheet.IsAbsent(r.cells[score])
		return unscored || sheet.IsSummary(r.cells[model])
	})
	c := m.converter(s)
	table := bench.Table{Board: m.Board, Version: m.Version}
	var faults []string
	for _, r := range s.records {
		row, kept, err := c.convert(r)
		if errors.Is(err, sheet.ErrAmbiguous) {
			return nil, fmt.Errorf("row %d: %w", r.row, err)
		} else if err != nil {
			faults = append(faults, fmt.Sprintf("row %d: %v", r.row, err))
		}
		if kept {
			table.Rows = append(table.Rows, row)
		}
	}
	if err := m.check(table.Rows, len(s.records), faults); err != nil {
		return nil, err
	}
	if c.signs && m.Scale == "" {
		table.Scale = bench.Percent
	}
	slices.SortFunc(table.Rows, compareRows)
	return &bench.Reading{Tables: []bench.Table{table}, Problems: m.problems(faults)}, nil
}

// check refuses a file whose good rows may be good only by chance.
func (m mapping) check(rows []bench.Row, records int, faults []string) error {
	switch {
	case records == 0:
		return fmt.Errorf("no row has a score: fill the column %q, or name another in columns.score", m.Columns.Score)
	case len(rows)*2 < records:
		return fmt.Errorf("%d of %d rows are unreadable, such as %s", records-len(rows), records, faults[0])
	case m.Scale == bench.Percent && len(rows) > 1 && !slices.ContainsFunc(rows, func(r bench.Row) bool { return r.Score > 1 }):
		return errors.New("no score is above 1, so they look like shares: write them from 0 to 100, or set scale: points")
	}
	return nil
}

func (m mapping) problems(faults []string) []bench.Problem {
	if more := len(faults) - maxProblems; more > 0 {
		faults = append(faults[:maxProblems], fmt.Sprintf("%d more bad rows", more))
	}
	var problems []bench.Problem
	for _, text := range faults {
		problems = append(problems, bench.Problem{Board: m.Board, Text: text})
	}
	return problems
}

// compareRows keeps sorting a spreadsheet from changing its reading.
func compareRows(a, b bench.Row) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Label, b.Label), cmp.Compare(a.Effort, b.Effort),
		cmp.Compare(a.Date, b.Date), cmp.Compare(a.URL, b.URL))
}

// converter reads records in the way that their columns as a whole are written.
type converter struct {
	decimal, dates string // empty where nothing decides
	signs          bool   // some scores carry a percent sign
	percent        bool
}

func (m mapping) converter(s inputTable) converter {
	var scores, days []string
	for _, r := range s.records {
		if r.fault != nil {
			continue
		}
		days = append(days, r.cells[date])
		if !r.exact {
			scores = append(scores, r.cells[score])
		}
	}
	c := converter{decimal: cmp.Or(m.Decimal, decimals.Infer(scores)), dates: cmp.Or(m.Dates, dates.Infer(days))}
	c.signs = slices.ContainsFunc(scores, func(text string) bool {
		_, err := decimals.value(text, c.decimal)
		return err == nil && sheet.IsPercent(text)
	})
	c.percent = m.Scale == bench.Percent
	if m.Scale == "" {
		c.percent = c.signs
	}
	// Scores that all look like 81.234 in a file of commas are what any program prints.
	if c.decimal == "" && s.commas && !slices.ContainsFunc(scores, func(text string) bool { return !strings.Contains(text, ".") }) {
		c.decimal = "."
	}
	return c
}

// convert reads one record. A bad date or link is reported, but costs only itself.
func (c converter) convert(r record) (row bench.Row, kept bool, err error) {
	if r.fault != nil {
		return row, false, r.fault
	}
	var scoreErr, effortErr, dateErr, linkErr error
	row.Label = r.cells[model]
	row.Score, scoreErr = c.score(r)
	row.Effort, effortErr = effortOf(r.cells[effort])
	if err := cmp.Or(checkName(row.Label), scoreErr, effortErr); err != nil {
		return row, false, err
	}
	if text := r.cells[date]; !sheet.IsAbsent(text) {
		row.Date, dateErr = dates.value(text, c.dates)
	}
	row.URL = read.Link(r.cells[link])
	if row.URL == "" && !sheet.IsAbsent(r.cells[link]) {
		linkErr = errors.New("the link is not a web address: begin it with https://, or leave it empty")
	}
	return row, true, cmp.Or(dateErr, linkErr)
}

func (c converter) score(r record) (float64, error) {
	text, mark := r.cells[score], c.decimal
	if r.exact {
		mark = "."
	}
	v, err := decimals.value(text, mark)
	if errors.Is(err, sheet.ErrAmbiguous) && c.percent {
		v, err = decimals.value(text+"%", mark) // which has no thousands
	}
	offScale := v < 0 || v > 100
	switch {
	case err != nil:
		return 0, err
	case math.Abs(v) >= maxScore:
		return 0, fmt.Errorf("the score %.40q is too large: use a unit that keeps scores below a billion", text)
	case c.percent && offScale:
		return 0, fmt.Errorf("the score %.40q is not from 0 to 100: correct it, or set scale: points", text)
	case c.signs && !sheet.IsPercent(text) && v > 0 && v <= 1:
		return 0, fmt.Errorf("the score %.40q could be a share or a percentage: give it a percent sign, like the others", text)
	}
	return v, nil
}

func checkName(name string) error {
	switch {
	case sheet.IsAbsent(name):
		return errors.New("a score has no model name: fill it in, or delete the row")
	case utf8.RuneCountInString(name) > maxName:
		return fmt.Errorf("the name %.40q is longer than %d characters: shorten it", name, maxName)
	case strings.ContainsRune(name, utf8.RuneError):
		return fmt.Errorf("the name %.40q is garbled: save the file as UTF-8", name)
	}
	return nil
}

func effortOf(text string) (bench.Effort, error) {
	if sheet.IsAbsent(text) {
		return "", nil
	}
	if e := names.ParseEffort(norm.NFKC.String(text[:min(len(text), maxName)])); e != "" {
		return e, nil
	}
	return "", fmt.Errorf("%.40q is not an effort: use one of %v, or leave it empty", text, bench.Efforts)
}
