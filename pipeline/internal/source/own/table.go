package own

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"benchwatch/pipeline/internal/fetch"
)

// The fields of a record.
const (
	model = iota
	score
	effort
	date
	link
	fields
)

// keys are the fields' names under "columns" in config.
var keys = [fields]string{"model", "score", "effort", "date", "link"}

// columns are the fields' names in the file; empty for those that are not read.
func (m mapping) columns() [fields]string {
	return [fields]string{m.Columns.Model, m.Columns.Score, m.Columns.Effort, m.Columns.Date, m.Columns.Link}
}

// inputTable is the mapped cells of a file in either format, still as text.
type inputTable struct {
	records []record
	// commas is set where commas separate the cells, which spreadsheets do only beside a decimal point.
	commas bool
}

type record struct {
	row   int // the line in CSV, the position in JSON; from 1
	cells [fields]string
	exact bool  // the score is a JSON number, so its point is a decimal point
	fault error // why the row could not be split into cells
}

// looksLikeJSON sees past comments and code fences, so that the error can name them.
var looksLikeJSON = regexp.MustCompile(`^((//|\x60{3}).*\n\s*)*(\{|\[\s*[\[\]{])`)

func (m mapping) readTable(body []byte) (inputTable, error) {
	if len(body) > maxBytes {
		return inputTable{}, errTooLarge
	}
	text := string(fetch.UTF8(body))
	switch start := strings.TrimSpace(text); {
	case strings.HasPrefix(start, "<"):
		return inputTable{}, errors.New("this is a web page, not CSV or JSON: use an address that downloads the data without signing in")
	case m.Rows != "" || looksLikeJSON.MatchString(start):
		return m.readJSON([]byte(text))
	}
	return m.readCSV(text)
}

// noColumn says which column is missing, and which there are.
func (m mapping) noColumn(field int, found []string) error {
	return fmt.Errorf("no column %q: set columns.%s to one of %s", m.columns()[field], keys[field], quoted(found))
}

func quoted(names []string) string {
	const most = 12
	var parts []string
	for _, name := range names[:min(len(names), most)] {
		parts = append(parts, fmt.Sprintf("%.40q", name))
	}
	if len(names) > most {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}
