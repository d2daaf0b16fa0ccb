package own

import (
	"bytes"
	"cmp"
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
	commas      bool
	scoreTitle  string
	onlyGuessed bool // see header
	skipped     []string
}

// leftOut is the fault of a row that the table itself says is no result.
type leftOut struct{ error }

type record struct {
	row     int // the line in CSV and Markdown, the position in JSON; from 1
	cells   [fields]string
	others  map[string]string // the cells of the other columns, by title; none is empty
	written string            // the model's cell with its footnote marks
	exact   bool              // the score is a JSON number, so its point is a decimal point
	fault   error             // why the row could not be split into cells
}

var (
	linkTarget = regexp.MustCompile(`(?:\]\(|<|href=")(https?://[^\s)>"]+)`)
	// ornament is a medal, a tick or an arrow, as a character or by its name in Markdown.
	ornament = regexp.MustCompile(`[\x{2190}-\x{21FF}\x{25A0}-\x{27BF}\x{2B00}-\x{2BFF}\x{1F300}-\x{1FAFF}\x{FE0F}]|(^| ):[a-z0-9_]+:( |$)`)
	// verdicts are the scores of single tests.
	verdicts = map[string]string{"pass": "100%", "passed": "100%", "true": "100%", "fail": "0%", "failed": "0%", "false": "0%"}
)

func (r *record) set(f field, cell string) {
	cell = sheet.Tidy(cell)
	text := sheet.Tidy(plaintext.WithoutMarkup(cell))
	switch f {
	case link:
		text = cell
		if inBrackets := linkTarget.FindStringSubmatch(cell); inBrackets != nil {
			text = inBrackets[1]
		}
	case model:
		r.written = strings.ReplaceAll(cell, "**", "")
		text = withoutOrnaments(text)
	case score:
		text = withoutOrnaments(text)
	}
	r.cells[f] = text
}

func withoutOrnaments(text string) string {
	return cmp.Or(strings.Join(strings.Fields(ornament.ReplaceAllString(text, " ")), " "), text)
}

func (r *record) setOther(title, cell string) {
	if cell = strings.TrimSpace(cell); cell == "" {
		return
	}
	if r.others == nil {
		r.others = map[string]string{}
	}
	r.others[title] = cell
}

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
		t, err = m.readText(text)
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
	if lowerIsBetter.MatchString(t.scoreTitle) && !m.LowerIsBetter {
		return t, fmt.Errorf("the title %.40q says that a lower score is better: set lower_is_better", t.scoreTitle)
	}
	t.fillMergedCells()
	t.scoreVerdicts()
	if err := t.choose(task, m.Task); err != nil {
		return t, err
	}
	if err := t.chooseMetric(m.Metric); err != nil || m.Bridge {
		return t, err
	}
	return t, t.readOtherColumns()
}

var lowerIsBetter = regexp.MustCompile(`(?i)↓|⬇|(lower|less|smaller) (is )?better`)

// fillMergedCells names the model of each task, where a sheet names it only beside its first.
func (t *table) fillMergedCells() {
	for i := 1; i < len(t.records); i++ {
		r, above := &t.records[i], t.records[i-1]
		isNextTask := r.cells[task] != "" && r.cells[task] != above.cells[task] && r.row == above.row+1
		if r.cells[model] == "" && isNextTask && !sheet.IsSummary(r.cells[task]) {
			r.cells[model], r.written = above.cells[model], above.written
		}
	}
}

// scoreVerdicts scores a column of passes and fails. Among numbers, "failed" is a run without a score.
func (t *table) scoreVerdicts() {
	hasNumber := func(r record) bool { return strings.ContainsAny(r.cells[score], "0123456789") }
	if slices.ContainsFunc(t.records, hasNumber) || t.onlyGuessed {
		return
	}
	for i, r := range t.records {
		t.records[i].cells[score] = cmp.Or(verdicts[strings.ToLower(r.cells[score])], r.cells[score])
	}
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
