package own

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"benchwatch/internal/plaintext"
	"benchwatch/internal/sheet"
)

// table is the cells that matter of a file in any format, still as text.
type table struct {
	records []record
	// commas is set where commas separate the cells, which spreadsheets do only beside a decimal point.
	commas     bool
	scoreTitle string
	skipped    []string
}

type record struct {
	row   int // the line in CSV and Markdown, the position in JSON; from 1
	cells [fields]string
	exact bool  // the score is a JSON number, so its point is a decimal point
	fault error // why the row could not be split into cells
}

func (r *record) set(f field, cell string) {
	if f != link {
		cell = plaintext.WithoutMarkup(sheet.Tidy(cell))
	} else if inBrackets := linkTarget.FindStringSubmatch(cell); inBrackets != nil {
		cell = inBrackets[1]
	}
	r.cells[f] = sheet.Tidy(cell)
}

var linkTarget = regexp.MustCompile(`(?:\]\(|<|href=")(https?://[^\s)>"]+)`)

// decode reads UTF-8, UTF-16 with a byte-order mark, or the Windows-1252 of Excel's plain "CSV".
func decode(body []byte) string {
	unmarked := unicode.UTF8.NewDecoder()
	if !utf8.Valid(body) {
		unmarked = charmap.Windows1252.NewDecoder()
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked), body) // bad bytes become U+FFFD, not an error
	return string(bytes.TrimPrefix(text, []byte("\ufeff")))
}

// looksLikeJSON sees past comments and code fences, so that the error can name them.
var looksLikeJSON = regexp.MustCompile(`^\s*((//|\x60{3}).*\n\s*)*(\{|\[\s*[\[\]{])`)

func (m mapping) readTable(body []byte) (t table, err error) {
	if len(body) > maxBytes {
		return t, errTooLarge
	}
	text := decode(body)
	if m.Rows != "" || looksLikeJSON.MatchString(text) {
		t, err = m.readJSON(text)
	} else {
		t, err = m.readCSV(text)
	}
	if err != nil && strings.HasPrefix(strings.TrimSpace(text), "<") {
		return t, errors.New("this is a web page, not CSV or JSON: use an address that downloads the data without signing in")
	} else if err != nil {
		return t, err
	}
	// A row without a score is a note, or a model that has not been run.
	t.records = slices.DeleteFunc(t.records, func(r record) bool {
		unscored := r.fault == nil && sheet.IsAbsent(r.cells[score])
		return unscored || sheet.IsSummary(r.cells[model])
	})
	if err := t.choose(task, m.Task); err != nil {
		return t, err
	}
	return t, t.chooseMetric(m.Metric)
}

// values lists what a column holds.
func (t *table) values(f field) []string {
	var values []string
	for _, r := range t.records {
		if r.fault == nil {
			values = append(values, sheet.Fold(r.cells[f]))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// choose keeps the rows with one value in a column, if config gives one.
func (t *table) choose(f field, value string) error {
	if value == "" {
		return nil
	}
	value = sheet.Fold(value)
	if all := t.values(f); !slices.Contains(all, value) {
		return fmt.Errorf("no row has the %s %.40q: set %[1]s to one of %[3]s, or name its column in columns.%[1]s", known[f].key, value, quoted(all))
	}
	t.records = slices.DeleteFunc(t.records, func(r record) bool { return r.fault == nil && sheet.Fold(r.cells[f]) != value })
	return nil
}

// chooseMetric refuses to average one task's accuracy with its latency. Tasks may differ in their metrics.
func (t *table) chooseMetric(wanted string) error {
	if wanted != "" {
		return t.choose(metric, wanted)
	}
	ofTask := map[string]string{}
	for _, r := range t.records {
		if r.fault != nil {
			continue
		}
		name := sheet.Fold(r.cells[metric])
		if other, seen := ofTask[r.cells[task]]; seen && name != other {
			return fmt.Errorf("its rows have different metrics: set metric to one of %s", quoted(t.values(metric)))
		}
		ofTask[r.cells[task]] = name
	}
	return nil
}
