package own

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"benchwatch/internal/bench"
)

// run is one score, before those of a model are combined.
type run struct {
	bench.Row
	task string
	at   time.Time // zero if it has no date
}

func (r *run) setTime(t time.Time) {
	if !t.IsZero() {
		r.at, r.Date = t, bench.DayOf(t)
	}
}

// summaryTask names the row in which a table has averaged a model's tasks itself.
var summaryTask = regexp.MustCompile(`^(average|avg|mean|overall|total|all)$`)

// combine gives each model the mean of its tasks, each at its newest run. Without tasks it gives a row
// for each day: only the snapshot knows which names are one model, and there the newest counts.
func (m mapping) combine(runs []run) []bench.Row {
	tasks := map[string]bool{}
	for _, r := range runs {
		if !summaryTask.MatchString(r.task) {
			tasks[r.task] = true
		}
	}
	hasTasks := len(tasks) > 1
	if !m.Bridge {
		markBaseModels(runs)
	}
	type group struct {
		name   string
		effort bench.Effort
		day    bench.Day
	}
	groups := map[group][]run{}
	var rows []bench.Row
	for _, r := range runs {
		g := group{name: spellingless(r.Label), effort: r.Effort}
		switch {
		case hasTasks && tasks[r.task]:
			groups[g] = append(groups[g], r)
		case !hasTasks && m.Bridge: // on a public board each row is a run, and the best counts
			rows = append(rows, r.Row)
		case !hasTasks:
			g.day = r.Date
			groups[g] = append(groups[g], r)
		}
	}
	for _, runs := range groups {
		rows = append(rows, meanOfTasks(runs, len(tasks)))
	}
	slices.SortFunc(rows, compareRows)
	return rows
}

var separators = strings.NewReplacer(" ", "-", "_", "-")

func spellingless(label string) string { return separators.Replace(strings.ToLower(label)) }

var instructionTuned = regexp.MustCompile(`-(instruct|it|chat)\b`)

// markBaseModels keeps "Llama-3.1-8B" apart from "Llama-3.1-8B-Instruct" where a team ran both. Elsewhere
// the short name is how people write the tuned model.
func markBaseModels(runs []run) {
	isBase := map[string]bool{}
	for _, r := range runs {
		if name := spellingless(r.Label); sized.MatchString(name) && instructionTuned.MatchString(name) {
			isBase[instructionTuned.ReplaceAllString(name, "")] = true
		}
	}
	for i, r := range runs {
		if isBase[spellingless(r.Label)] {
			runs[i].Label += " (base)"
		}
	}
}

var sized = regexp.MustCompile(`\d[bm]\b`)

func meanOfTasks(runs []run, allTasks int) bench.Row {
	slices.SortFunc(runs, func(a, b run) int { return cmp.Or(b.at.Compare(a.at), compareRows(a.Row, b.Row)) })
	newest := map[string][]run{} // by task; runs of one moment are repeats, or tasks that no column names
	for _, r := range runs {
		if others := newest[r.task]; len(others) == 0 || others[0].at.Equal(r.at) {
			newest[r.task] = append(others, r)
		}
	}
	row := runs[0].Row
	row.Score = 0
	for _, task := range slices.Sorted(maps.Keys(newest)) {
		for _, r := range newest[task] {
			row.Score += r.Score / float64(len(newest[task])*len(newest))
		}
	}
	switch repeats := len(newest[runs[0].task]); {
	case len(newest) < allTasks:
		row.Note = fmt.Sprintf("only %d of %d tasks", len(newest), allTasks)
	case allTasks > 1:
		row.Note = fmt.Sprintf("mean of %d tasks", allTasks)
	case repeats > 1:
		row.Note = fmt.Sprintf("mean of %d rows", repeats)
	default:
		return row
	}
	row.Score = rounded(row.Score)
	return row
}

// rounded drops the noise of binary arithmetic, as in 61.99999999999999.
func rounded(score float64) float64 { return math.Round(score*1e9) / 1e9 }

// compareRows keeps sorting a spreadsheet from changing its reading.
func compareRows(a, b bench.Row) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Label, b.Label), cmp.Compare(a.Effort, b.Effort),
		cmp.Compare(a.Date, b.Date), cmp.Compare(a.URL, b.URL), cmp.Compare(a.Note, b.Note))
}
