package own

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"benchwatch/internal/sheet"
)

// differing lists the other columns in which two rows of the same run differ.
func (t *table) differing() []column {
	sizes := map[[fields]string]int{}
	for _, r := range t.records {
		if r.fault == nil {
			sizes[r.subject()]++
		}
	}
	if len(sizes) == t.readable() {
		return nil
	}
	return slices.DeleteFunc(t.otherColumns(), func(c column) bool {
		alike := c.countAlike()
		return !slices.ContainsFunc(c.records, func(r *record) bool { return alike[c.inRun(r)] < sizes[r.subject()] })
	})
}

// readable counts the records without a fault.
func (t *table) readable() (n int) {
	for _, r := range t.records {
		if r.fault == nil {
			n++
		}
	}
	return n
}

// cellOfRun is a text in a column, among the rows of one run.
type cellOfRun struct {
	run  [fields]string
	text string
}

func (c column) inRun(r *record) cellOfRun { return cellOfRun{r.subject(), r.others[c.title]} }

func (c column) countAlike() map[cellOfRun]int {
	alike := map[cellOfRun]int{}
	for _, r := range c.records {
		alike[c.inRun(r)]++
	}
	return alike
}

// checkRepeats lets a model's rows be averaged if only figures tell them apart, or a column of tasks does.
func (t *table) checkRepeats() error {
	readable := t.readable()
	var unclear *column
	for _, c := range t.differing() {
		ofTasks := len(c.records) == readable && c.holdsTasks()
		if ofTasks && len(c.countAlike()) == readable { // the rest are then the tasks' answers
			return nil
		}
		if !ofTasks && unclear == nil && c.holdsWords() {
			unclear = &c
		}
	}
	if unclear == nil {
		return nil
	}
	return fmt.Errorf("the column %.40q tells the rows of one model apart: name it in columns.task to average them, "+
		"in columns.setup to rank each by itself, or in columns.date to count the newest", unclear.title)
}

// figure is a number, with or without a short unit.
var figure = regexp.MustCompile(`^[^\pL]*\d[^\pL]*\pL{0,3}$`)

func (c column) holdsWords() bool {
	return slices.ContainsFunc(c.records, func(r *record) bool {
		text := c.cell(r)
		return !figure.MatchString(text) && !isNumber(text) && !sheet.IsAbsent(text)
	})
}

// holdsTasks reports whether most of the cells are shared by several models, and few sound like set-ups.
func (c column) holdsTasks() bool {
	firstModel, shared := map[string]string{}, map[string]bool{}
	oneModel := true
	for _, r := range c.records {
		text, name := r.others[c.title], spellingless(r.cells[model])
		firstModel[text] = cmp.Or(firstModel[text], name)
		if firstModel[text] != name {
			shared[text] = true
		}
		oneModel = oneModel && name == spellingless(c.records[0].cells[model])
	}
	setUps := 0
	for text := range firstModel {
		if soundsLikeSetUp(text) {
			setUps++
		}
	}
	mostlyShared := 2*len(shared) >= len(firstModel)
	namesOneModelsTasks := oneModel && c.holdsWords()
	if !mostlyShared && !namesOneModelsTasks {
		return false
	}
	return 2*setUps < len(firstModel)
}

func soundsLikeSetUp(text string) bool {
	const longest = 30 // anything longer is a question
	if len(text) < 2 || len(text) > longest {
		return false
	}
	return stock.MatchString(text) || switchedOn.MatchString(text) || setUpWord.MatchString(text)
}
