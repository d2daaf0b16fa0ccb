package own

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/sheet"
	"benchwatch/pipeline/internal/source/internal/read"
	"benchwatch/pipeline/internal/source/own/internal/evaltool"
)

const maxScore = 1e9

// converted is the runs of one or more tables.
type converted struct {
	runs    []run
	percent bool     // they show that they are percentages
	faults  []string // each cost a row or a cell
	// guessedTitle is that of the scores, if their column was taken for want of any other.
	guessedTitle string
}

// dropLeftOut notes the rows that are no results, so that they do not count as bad ones.
func (t *table) dropLeftOut() {
	t.records = slices.DeleteFunc(t.records, func(r record) bool {
		_, isLeftOut := errors.AsType[leftOut](r.fault)
		if isLeftOut {
			t.skipped = append(t.skipped, fmt.Sprintf("row %d: %v", r.row, r.fault))
		}
		return isLeftOut
	})
}

// convert refuses a table whose good rows may be good only by chance.
func (m mapping) convert(t table) (converted, error) {
	t.dropLeftOut()
	c := m.converter(t)
	all := converted{percent: c.percent}
	if t.onlyGuessed {
		all.guessedTitle = t.scoreTitle
	}
	for _, r := range t.records {
		next, kept, err := c.convert(r)
		couldChangeARank := !kept || c.datesMapped // a row is kept if only its date is in doubt
		if errors.Is(err, sheet.ErrAmbiguous) && couldChangeARank {
			return all, fmt.Errorf("row %d: %w", r.row, err)
		} else if err != nil {
			all.faults = append(all.faults, fmt.Sprintf("row %d: %v", r.row, err))
		}
		if kept {
			all.runs = append(all.runs, next)
		}
	}
	switch lost := len(t.records) - len(all.runs); {
	case len(t.records) == 0 && len(t.skipped) > 0:
		return all, errors.New("no row has a score: " + t.skipped[0])
	case len(t.records) == 0:
		return all, fmt.Errorf("no row has a score: fill the column %.40q, or name another in columns.score", cmp.Or(t.scoreTitle, m.scoreTitle()))
	case len(all.runs) == 0 && sheet.Fold(t.scoreTitle) != sheet.Fold(m.scoreTitle()):
		return all, fmt.Errorf("the column %.40q was taken for the scores, but %s; or name another in columns.score", t.scoreTitle, all.faults[0])
	case lost > len(all.runs):
		return all, fmt.Errorf("%d of %d rows are unreadable, such as %s", lost, len(t.records), all.faults[0])
	case len(all.runs) > 1 && areShares(all.runs) && c.percent && !c.signs:
		return all, errors.New("no score is above 1, so they look like shares: write them from 0 to 100, or set scale: points")
	}
	all.faults = append(all.faults, t.skipped...)
	return all, nil
}

func areShares(runs []run) bool {
	return !slices.ContainsFunc(runs, func(r run) bool { return r.Score < 0 || r.Score > 1 })
}

// converter reads records in the way that their columns as a whole are written.
type converter struct {
	decimal, dates string // empty where nothing decides
	signs          bool   // some scores carry a percent sign
	percent        bool
	datesMapped    bool            // config names their column
	reruns         map[string]bool // the models whose dates decide which of their runs counts
	efforts        bool            // the effort column holds efforts, and not the days that a run took
}

func (m mapping) converter(t table) converter {
	var scores, days []string
	c := converter{datesMapped: m.Columns.Date != "", reruns: map[string]bool{}}
	dayOf := map[string]string{}
	for _, r := range t.records {
		if r.fault != nil {
			continue
		}
		days = append(days, r.cells[date])
		if !r.exact {
			scores = append(scores, withoutMargin(r.cells[score]))
		}
		if day, seen := dayOf[r.cells[model]]; seen && day != r.cells[date] {
			c.reruns[r.cells[model]] = true
		}
		dayOf[r.cells[model]] = r.cells[date]
	}
	isEffort := func(text string) bool { return names.ParseEffort(norm.NFKC.String(text)) != "" }
	c.efforts = m.Columns.Effort != "" || slices.ContainsFunc(t.values(effort), isEffort)
	c.decimal, c.dates = cmp.Or(m.Decimal, decimals.Infer(scores)), cmp.Or(m.Dates, dates.Infer(days))
	c.signs = slices.ContainsFunc(scores, func(text string) bool {
		_, err := decimals.value(text, c.decimal)
		signed := err == nil && sheet.IsPercent(text)
		return signed || fraction.MatchString(text)
	})
	c.percent = m.Scale == bench.Percent
	if m.Scale == "" {
		c.percent = c.signs || sheet.IsPercent(t.scoreTitle)
	}
	// Scores that all look like 81.234 in a file of commas are what any program prints.
	if c.decimal == "" && t.commas && !slices.ContainsFunc(scores, func(text string) bool { return !strings.Contains(text, ".") }) {
		c.decimal = "."
	}
	return c
}

// convert reads one record. A bad link, or a bad date that decides nothing, is reported but costs only itself.
func (c converter) convert(r record) (next run, kept bool, err error) {
	if r.fault != nil {
		return next, false, r.fault
	}
	var scoreErr, effortErr, dateErr, linkErr error
	next.Label, next.written, next.task = r.cells[model], r.written, sheet.Fold(r.cells[task])
	next.Score, scoreErr = c.score(r)
	if c.efforts {
		next.Effort, effortErr = effortOf(r.cells[effort])
	}
	if !isStock(r.cells[setUp]) {
		next.setUp = r.cells[setUp]
	}
	if err := cmp.Or(checkName(next.Label), checkName(evaltool.WithSetUp(next.Label, next.setUp)), scoreErr, effortErr); err != nil {
		return next, false, err
	}
	if text := r.cells[date]; !sheet.IsAbsent(text) {
		next.Date, dateErr = dates.value(sheet.FirstOfMonth(text), c.dates)
	}
	switch {
	case dateErr != nil && c.reruns[r.cells[model]]:
		return next, false, dateErr
	case dateErr != nil:
		next.Date = ""
	case next.Date != "":
		next.at = sheet.Moment(next.Date, r.cells[date])
	}
	next.URL = read.Link(r.cells[link])
	if next.URL == "" && !sheet.IsAbsent(r.cells[link]) {
		linkErr = errors.New("the link is not a web address: begin it with https://, or leave it empty")
	}
	return next, true, cmp.Or(dateErr, linkErr)
}

var (
	// margin follows a score: "± 1.2", "(45/50)". It is dropped, since nothing says what kind of interval it is.
	margin   = regexp.MustCompile(`^(.*?[\d%]) ?(?:(?:±|\+/?-) ?\d[\d.,]*( ?%)?|\([^()]*\)|\[[^\[\]]*\])$`)
	fraction = regexp.MustCompile(`^(\d+(?:[.,]\d{1,2})?) ?(?:/|of|out of) ?(\d+)$`)
)

func withoutMargin(text string) string {
	parts := margin.FindStringSubmatch(text)
	switch {
	case parts == nil:
		return text
	case sheet.IsPercent(parts[1]):
		return parts[1]
	}
	return parts[1] + parts[2]
}

func (c converter) score(r record) (float64, error) {
	text := withoutMargin(r.cells[score])
	v, err := c.number(text, r.exact)
	offScale := v < 0 || v > 100
	signed := sheet.IsPercent(text) || fraction.MatchString(text)
	switch {
	case err != nil:
		return 0, err
	case math.Abs(v) >= maxScore:
		return 0, fmt.Errorf("the score %.40q is too large: use a unit that keeps scores below a billion", text)
	case c.percent && offScale:
		return 0, fmt.Errorf("the score %.40q is not from 0 to 100: correct it, or set scale: points", text)
	case c.signs && !signed && v > 0 && v <= 1:
		return 0, fmt.Errorf("the score %.40q could be a share or a percentage: give it a percent sign, like the others", text)
	}
	return v, nil
}

// number reads a fraction, "45/50", as a percentage.
func (c converter) number(text string, exact bool) (float64, error) {
	if parts := fraction.FindStringSubmatch(text); parts != nil {
		part, _ := decimals.value(parts[1], "")
		if whole, _ := decimals.value(parts[2], ""); whole > 0 {
			return 100 * part / whole, nil
		}
	}
	mark := c.decimal
	if exact {
		mark = "."
	}
	v, err := decimals.value(text, mark)
	if errors.Is(err, sheet.ErrAmbiguous) && c.percent {
		return decimals.value(text+"%", mark) // which has no thousands
	}
	return v, err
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
