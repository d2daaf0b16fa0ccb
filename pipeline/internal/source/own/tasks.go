package own

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/sheet"
	"benchwatch/pipeline/internal/source/own/internal/evaltool"
)

// isSummary tells the payload of an evaltool.Summary from a table.
func isSummary(body []byte) bool { return bytes.HasPrefix(body, []byte(`{"evaluation_runs":`)) }

func decodeSummary(body []byte) (s evaltool.Summary, err error) {
	if err := json.Unmarshal(body, &s); err != nil {
		return s, fmt.Errorf("read the summary of the runs: %w", err)
	}
	return s, nil
}

// parseSummary makes a board of each task that an evaluation tool ran. An only task is the board itself.
func (m mapping) parseSummary(body []byte) (*bench.Reading, error) {
	s, err := decodeSummary(body)
	if err != nil {
		return nil, err
	}
	if len(s.Runs) > maxRows {
		return nil, errTooManyRows
	}
	tasks, err := m.chooseTasks(s.Runs)
	if err != nil {
		return nil, err
	}
	var reading bench.Reading
	var faults []string
	taken := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(tasks)) {
		t, skipped := m.tableOf(name, tasks[name])
		faults = append(faults, skipped...)
		if len(tasks) > 1 {
			t.Board, t.Name = m.taskBoard(name, taken), name
			taken[t.Board] = true
		}
		if len(t.Rows) > 0 {
			reading.Tables = append(reading.Tables, t)
		}
	}
	faults = append(faults, s.Skipped...)
	if len(reading.Tables) == 0 && len(faults) > 0 {
		return nil, errors.New("no run has a score: " + faults[0])
	} else if len(reading.Tables) == 0 {
		return nil, errors.New("no run has a score")
	}
	reading.Problems = m.problems(faults)
	return &reading, nil
}

// chooseTasks sorts runs by the name of their task, which has its options in it where they differ.
func (m mapping) chooseTasks(runs []evaltool.Run) (map[string][]evaltool.Run, error) {
	options, differ := map[string]string{}, map[string]bool{}
	for _, r := range runs {
		if other, seen := options[r.Task]; seen && other != r.Options {
			differ[r.Task] = true
		}
		options[r.Task] = r.Options
	}
	tasks := map[string][]evaltool.Run{}
	for _, r := range runs {
		name := cmp.Or(r.Task, "untitled")
		if differ[r.Task] {
			name += " " + r.Options
		}
		name = plaintext.Clip(sheet.Tidy(name), maxName)
		tasks[name] = append(tasks[name], r)
	}
	all := slices.Sorted(maps.Keys(tasks))
	if m.Task != "" {
		maps.DeleteFunc(tasks, func(name string, runs []evaltool.Run) bool {
			return !strings.EqualFold(name, m.Task) && !strings.EqualFold(runs[0].Task, m.Task)
		})
	}
	switch {
	case len(tasks) == 0 && len(all) > 0:
		return nil, fmt.Errorf("no run has the task %.40q: set task to one of %s", m.Task, quoted(all))
	case len(tasks) > maxTasks, len(tasks) > 1 && m.Bridge:
		return nil, fmt.Errorf("it has %d tasks: set task to one of %s", len(tasks), quoted(all))
	}
	return tasks, nil
}

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// taskBoard is the id of a task's board.
func (m mapping) taskBoard(task string, taken map[string]bool) string {
	const longest = 40
	slug := notInID.ReplaceAllString(strings.ToLower(task), "-")
	slug = strings.Trim(slug[:min(len(slug), longest)], "-")
	id := m.Board + "-" + slug
	if slug == "" || taken[id] {
		return fmt.Sprintf("%s%08x", id, crc32.ChecksumIEEE([]byte(task)))
	}
	return id
}

// tableOf takes the runs that have the metric of the newest. Shares become percentages.
func (m mapping) tableOf(task string, all []evaltool.Run) (t bench.Table, skipped []string) {
	t = m.newTable()
	all, skipped = withoutTrials(task, all)
	newest := slices.MaxFunc(all, func(a, b evaltool.Run) int { return a.At.Compare(b.At) })
	if newest.LowerIsBetter && !m.LowerIsBetter {
		return t, []string{fmt.Sprintf("%s: a lower %.40s is better: give it a board with task and lower_is_better, or set metric", task, newest.Metric)}
	}
	var runs []run
	for _, r := range all {
		next := run{Row: bench.Row{Score: r.Score, Note: strings.TrimSuffix(r.Metric+", "+r.Note, ", ")}}
		next.Label, next.Effort = sheet.Tidy(r.Model), names.ParseEffort(r.Effort)
		next.Note = plaintext.Clip(sheet.Tidy(next.Note), maxName)
		next.setTime(r.At)
		switch err := checkName(next.Label); {
		case err != nil:
			skipped = append(skipped, fmt.Sprintf("%s: %v", task, err))
		case r.Metric != newest.Metric:
			skipped = append(skipped, fmt.Sprintf("%s on %s: its metric is %.40s, and the newest run's is %.40s", next.Label, task, r.Metric, newest.Metric))
		case math.Abs(r.Score) >= maxScore:
			skipped = append(skipped, fmt.Sprintf("%s on %s: its score is a billion or more", next.Label, task))
		default:
			runs = append(runs, next)
		}
	}
	scalesItself := m.Scale == "" && !m.LowerIsBetter // a loss below 1 is no share
	percent := scalesItself || m.Scale == bench.Percent
	if percent && areShares(runs) {
		t.Scale = bench.Percent
		for i, r := range runs {
			runs[i].Score = rounded(100 * r.Score)
		}
	}
	rows, namesakes := m.combine(runs)
	t.Rows = rows
	return t, append(skipped, namesakes...)
}

// withoutTrials leaves out a run that was limited to some samples, if the same model has had a fuller
// one, or any other a run ten times as long. It always keeps one.
func withoutTrials(task string, all []evaltool.Run) (kept []evaltool.Run, skipped []string) {
	const muchLonger = 10
	var most int64
	fullest := map[[2]string]int64{} // by model and effort
	for _, r := range all {
		most = max(most, r.Samples)
		length, key := r.Samples, [2]string{r.Model, r.Effort}
		if !r.Limited {
			length = cmp.Or(length, math.MaxInt64) // an old file does not count its samples
		}
		fullest[key] = max(fullest[key], length)
	}
	for _, r := range all {
		isShorter := r.Samples < fullest[[2]string{r.Model, r.Effort}] || r.Samples < most/muchLonger
		if r.Limited && isShorter {
			skipped = append(skipped, fmt.Sprintf("%.80s on %s: it was a trial, limited to some of the samples", r.Model, task))
		} else {
			kept = append(kept, r)
		}
	}
	return kept, skipped
}
