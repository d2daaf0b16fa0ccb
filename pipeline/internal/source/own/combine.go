package own

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

// run is one score, before those of a model are combined.
type run struct {
	bench.Row
	written string // the model's name with its footnote marks, if it has any
	setUp   string
	task    string
	at      time.Time // zero if it has no date
}

func (r *run) setTime(t time.Time) {
	if !t.IsZero() {
		r.at, r.Date = t, bench.DayOf(t)
	}
}

// summaryTask names the row in which a table has averaged a model's tasks itself.
var summaryTask = regexp.MustCompile(`^(average|avg|mean|overall|total|all)$`)

// combine gives each model the mean of its tasks, each at its newest run. Without tasks it gives a row
// for each day, so that the older runs can be shown; in a snapshot the newest counts.
func (m mapping) combine(runs []run) (rows []bench.Row, skipped []string) {
	tasks := map[string]bool{}
	for _, r := range runs {
		if !summaryTask.MatchString(r.task) {
			tasks[r.task] = true
		}
	}
	hasTasks := len(tasks) > 1
	nameSetUps(runs)
	if !m.Bridge {
		markBaseModels(runs)
	}
	groups := map[group][]run{}
	for i, g := range m.groupsOf(runs) {
		switch r := runs[i]; {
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
		runs, namesakes := withoutNamesakes(runs)
		rows, skipped = append(rows, meanOfTasks(runs, len(tasks))), append(skipped, namesakes...)
	}
	slices.SortFunc(rows, compareRows)
	slices.Sort(skipped)
	return rows, slices.Compact(skipped)
}

// group is the runs that make one row.
type group struct {
	model  string
	effort bench.Effort
	// variant keeps apart a dated snapshot or an offer, which the public sources may show to be a model of its own.
	variant string
	day     bench.Day
}

// groupsOf gives each run its group, which is the same however its model is spelled. On a public
// board each spelling is a run of its own.
func (m mapping) groupsOf(runs []run) []group {
	groups := make([]group, len(runs))
	mentions := make([]names.Mention, len(runs))
	for i, r := range runs {
		groups[i] = group{model: spellingless(r.Label), effort: r.Effort}
		mentions[i] = names.Mention{Subject: r.Subject, Own: true}
	}
	if m.Bridge {
		return groups
	}
	for i, match := range m.resolver.Resolve(mentions, nil).Matches {
		if match.Model == "" {
			continue
		}
		groups[i] = group{model: match.Model, effort: match.Effort, variant: match.Version}
		if match.AlternateOffer {
			groups[i].variant = match.Variant
		}
	}
	return groups
}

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
