package own

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/sheet"
)

// Titles of columns that no field claims, as foldTitle gives them.
var (
	statusTitle = regexp.MustCompile(`^(run)?(status|state)$`)
	effortTitle = regexp.MustCompile(`^(extended)?(reasoning|thinking)(mode)?$`)
	// changeTitle is of something that was done to the model, which makes it another.
	changeTitle = regexp.MustCompile(`^(is|with|use)?((fine)?tun(ed?|ing)|ft|sft|adapter|lora|rag|quant(i[sz](ed|ation))?)$`)
	// settingTitle is of something that every run has. It names a set-up only where one model has several.
	settingTitle = regexp.MustCompile(`^(method|approach|strategy|pipeline|agent|harness|framework|tools?|retriev(al|er)|precision|` +
		`systemprompt|prompt(version|variant|name|template|style))$`)
	// dialTitle is of such a setting that is a number. Under the other titles, numbers are scores.
	dialTitle = regexp.MustCompile(`^(temp(erature)?|(n|num)?(few)?shots?|checkpoint|bits|quant(i[sz]ation)?)$`)
)

// What their cells may say.
var (
	unfinished = regexp.MustCompile(`(?i)^(running|started|pending|queued|in.progress|incomplete|partial|cancell?ed|aborted|crashed|killed)$`)
	finished   = regexp.MustCompile(`(?i)^(done|finished|completed?)$`)
	failed     = regexp.MustCompile(`(?i)^(failed|error(ed)?)$`)
	switchedOn = regexp.MustCompile(`(?i)^(yes|y|true|on|enabled|x|✓|✔|✅)$`)
	stock      = regexp.MustCompile(`(?i)^(no|n|0|false|off|disabled|none|default|base|baseline|stock|vanilla|plain|✗|❌)$`)
	tuned      = regexp.MustCompile(`(?i)^(our |a )?(fine[- _]?tuned?|tuned|lora|qlora|sft|dpo)\b`)
	setUpWord  = regexp.MustCompile(`(?i)(^|[^a-z])(baseline|stock|vanilla|ours|tuned?|finetuned?|lora|rag|cot|shot|with|without|prompt|v\d+|before|after|old|new)([^a-z]|$)`)
)

// column is one that no field claims.
type column struct {
	title   string
	records []*record // those with a cell in it
}

// readOtherColumns takes from the columns that no field claims what they say of a run, so that a tune
// is never averaged with its stock model. It refuses one that tells a model's rows apart in a way unknown.
func (t *table) readOtherColumns() error {
	for _, c := range t.otherColumns() {
		switch title := foldTitle(c.title); {
		case statusTitle.MatchString(title):
			c.markUnfinished()
		case changeTitle.MatchString(title) && !c.holdsScores():
			c.takeSetUps()
		case effortTitle.MatchString(title):
			c.takeEfforts()
		default:
			c.takeTunes()
		}
	}
	for _, c := range t.differing() {
		switch title := foldTitle(c.title); {
		case dialTitle.MatchString(title), settingTitle.MatchString(title) && !c.holdsScores():
			c.takeSetUps()
		case c.holdsDates():
			c.takeDates()
		}
	}
	return t.checkRepeats()
}

func (t *table) otherColumns() []column {
	byTitle := map[string][]*record{}
	for i, r := range t.records {
		for title := range r.others {
			if r.fault == nil {
				byTitle[title] = append(byTitle[title], &t.records[i])
			}
		}
	}
	var columns []column
	for _, title := range slices.Sorted(maps.Keys(byTitle)) {
		columns = append(columns, column{title, byTitle[title]})
	}
	return columns
}

// cell is a record's tidy text in the column, as far as a name could hold it.
func (c column) cell(r *record) string {
	return plaintext.WithoutMarkup(sheet.Tidy(plaintext.Clip(r.others[c.title], maxName)))
}

func (c column) has(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(c.records, func(r *record) bool { return pattern.MatchString(c.cell(r)) })
}

// markUnfinished takes "failed" for a run's status only beside "done". Beside "passed" it is a test's result.
func (c column) markUnfinished() {
	ofRuns := c.has(finished)
	for _, r := range c.records {
		status := c.cell(r)
		failedRun := ofRuns && failed.MatchString(status)
		if failedRun || unfinished.MatchString(status) {
			r.fault = leftOut{fmt.Errorf("its status is %q", status)}
		}
	}
}

func (c column) takeSetUps() {
	for _, r := range c.records {
		switch text := c.cell(r); {
		case switchedOn.MatchString(text):
			r.addSetUp(c.title)
		case !isStock(text):
			r.addSetUp(c.title + " " + text)
		}
	}
}

func isStock(setUp string) bool { return sheet.IsAbsent(setUp) || stock.MatchString(setUp) }

// takeTunes heeds a note such as "fine-tuned on tickets".
func (c column) takeTunes() {
	const longestNote = 60 // anything longer is a prompt or an answer
	for _, r := range c.records {
		if note := r.others[c.title]; len(note) <= longestNote && tuned.MatchString(note) {
			r.addSetUp(c.cell(r))
		}
	}
}

func (r *record) addSetUp(text string) {
	if !isStock(r.cells[setUp]) {
		text = r.cells[setUp] + ", " + text
	}
	r.cells[setUp] = sheet.Tidy(text)
}

// takeEfforts leaves a column of that title alone if it holds anything else, such as scores on reasoning.
func (c column) takeEfforts() {
	efforts := make([]bench.Effort, len(c.records))
	for i, r := range c.records {
		switch text := c.cell(r); {
		case names.ParseEffort(text) != "":
			efforts[i] = names.ParseEffort(text)
		case switchedOn.MatchString(text):
			efforts[i] = bench.EffortThinking
		case !isStock(text):
			return
		}
	}
	for i, r := range c.records {
		r.cells[effort] = cmp.Or(r.cells[effort], string(efforts[i]))
	}
}

// holdsScores reports whether the column has a number that is no 0 or 1, as "RAG" has among the tasks of a wide table.
func (c column) holdsScores() bool {
	return slices.ContainsFunc(c.records, func(r *record) bool {
		text := c.cell(r)
		return text != "0" && text != "1" && isNumber(text)
	})
}

// holdsDates passes over numbers, though a spreadsheet may hold a date as one: they are more often tokens or times.
func (c column) holdsDates() bool {
	return !slices.ContainsFunc(c.records, func(r *record) bool {
		text := sheet.FirstOfMonth(c.cell(r))
		_, err := sheet.Dates.Value(text, "")
		_, isUnixTime := sheet.UnixTime(text)
		onlyANumber := isNumber(text) && !isUnixTime
		return onlyANumber || errors.Is(err, sheet.ErrUnreadable)
	})
}

func (c column) takeDates() {
	for _, r := range c.records {
		r.cells[date] = cmp.Or(r.cells[date], c.cell(r))
	}
}

func isNumber(text string) bool {
	_, err := sheet.Decimals.Value(withoutMargin(text), "")
	return !errors.Is(err, sheet.ErrUnreadable)
}
