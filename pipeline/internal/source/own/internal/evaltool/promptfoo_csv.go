package evaltool

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/sheet"
)

var (
	columnTitle = regexp.MustCompile(`(?s)^\[([^\]]+)\] (.*)`)
	verdict     = regexp.MustCompile(`^\[?(PASS|FAIL|ERROR)(\]|\.?$)`)
)

// ReadCSV reads promptfoo's CSV, which has a row for each test. It gives nil for any other text.
func ReadCSV(text, metric string) (*Summary, error) {
	rows, err := sheet.Open(strings.NewReader(text), func(cells []string) bool {
		return len(cells) > 1 && slices.ContainsFunc(cells, columnTitle.MatchString)
	})
	if err != nil {
		return nil, nil //nolint:nilerr // it is not promptfoo's
	}
	columns, places := csvColumns(rows.Header)
	verdicts := 0
	for {
		row, err := rows.Next()
		switch {
		case err != nil && verdicts == 0:
			return nil, nil //nolint:nilerr // nor is a table without verdicts
		case errors.Is(err, io.EOF):
			var s Summary
			s.addColumns(columns, Run{}, metric)
			return &s, nil
		case err != nil:
			return nil, err
		}
		for i, place := range places {
			if place < len(row.Cells) && columns[i].count(row.Cells[place]) {
				verdicts++
			}
		}
	}
}

// csvColumns also gives the place of each one's verdicts: under the "Status" beside it or, in older files, before its answers.
func csvColumns(header []string) (columns []column, places []int) {
	for i, title := range header {
		parts := columnTitle.FindStringSubmatch(title)
		if parts == nil {
			continue
		}
		if i+1 < len(header) && sheet.Fold(header[i+1]) == "status" {
			i++
		}
		columns = append(columns, column{id: parts[1], prompt: parts[2]})
		places = append(places, i)
	}
	return columns, places
}

// count reports whether the cell holds a verdict.
func (c *column) count(cell string) bool {
	word := verdict.FindStringSubmatch(strings.ToUpper(sheet.Tidy(cell[:min(len(cell), len(" [ERROR] "))])))
	switch {
	case word == nil:
		return false
	case word[1] == "PASS":
		c.passed++
	case word[1] == "FAIL":
		c.failed++
	default:
		c.errored++
	}
	return true
}
