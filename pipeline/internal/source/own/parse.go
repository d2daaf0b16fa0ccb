package own

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
	"benchwatch/pipeline/internal/fetch"
)

const maxProblems = 20 // reported one by one

func (m mapping) parse(payloads []fetch.Payload) (*bench.Reading, error) {
	if isSummary(payloads[0].Body) {
		return m.parseSummary(payloads[0].Body)
	}
	all, err := m.parseTables(payloads)
	if err != nil {
		return nil, err
	}
	t := m.newTable()
	rows, skipped := m.combine(all.runs)
	t.Rows = rows
	if all.percent && m.Scale == "" {
		t.Scale = bench.Percent
	}
	return &bench.Reading{Tables: []bench.Table{t}, Problems: m.problems(append(all.faults, skipped...))}, nil
}

func (m mapping) newTable() bench.Table {
	return bench.Table{Board: m.Board, Version: m.Version, OwnRuns: !m.Bridge}
}

func (m mapping) parseTable(body []byte) (converted, error) {
	t, err := m.readTable(body)
	if err != nil {
		return converted{}, err
	}
	return m.convert(t)
}

// parseTables reads a folder's tables as one. The last payload may list the files that were left out.
func (m mapping) parseTables(payloads []fetch.Payload) (converted, error) {
	if len(payloads) == 1 {
		return m.parseTable(payloads[0].Body)
	}
	var all converted
	var tables []namedTable
	for _, p := range payloads {
		if isSummary(p.Body) {
			s, err := decodeSummary(p.Body)
			if err != nil {
				return all, err
			}
			all.faults = append(all.faults, s.Skipped...)
			continue
		}
		one, err := m.parseTable(p.Body)
		if err != nil {
			return all, fmt.Errorf("%s: %w", p.URL, err)
		}
		tables = append(tables, namedTable{p.URL, one})
	}
	takeFromNames(tables)
	for _, t := range tables {
		all.runs = append(all.runs, t.runs...)
		for _, fault := range t.faults {
			all.faults = append(all.faults, t.name+": "+fault)
		}
		all.percent = all.percent || t.percent
	}
	if len(all.runs) > maxRows {
		return all, errTooManyRows
	}
	return all, checkScales(tables)
}

// namedTable is a file in a folder.
type namedTable struct {
	name string
	converted
}

// takeFromNames dates a file's undated rows by its name. A model in "finetuned.csv" is a tune if another
// file has it too.
func takeFromNames(tables []namedTable) {
	isStock := map[string]bool{}
	for _, t := range tables {
		if tuneWord.MatchString(t.name) {
			continue
		}
		for _, r := range t.runs {
			isStock[spellingless(r.Label)] = true
		}
	}
	for _, t := range tables {
		at, ofTunes := timeInName(t.name), tuneWord.MatchString(t.name)
		for i := range t.runs {
			r := &t.runs[i]
			if r.Date == "" {
				r.setTime(at)
			}
			if ofTunes && isStock[spellingless(r.Label)] {
				r.setUp = cmp.Or(r.setUp, "tuned")
			}
		}
	}
}

// checkScales refuses to set 0.8 in one file beside 80% in another.
func checkScales(tables []namedTable) error {
	const surelyNoShare = 10 // a lower score may be in points, as 0.8 may
	shares := slices.IndexFunc(tables, func(t namedTable) bool {
		return !t.percent && areShares(t.runs) && slices.ContainsFunc(t.runs, func(r run) bool { return r.Score > 0 })
	})
	percent := slices.IndexFunc(tables, func(t namedTable) bool {
		return t.percent || !slices.ContainsFunc(t.runs, func(r run) bool { return r.Score < surelyNoShare })
	})
	if shares < 0 || percent < 0 || len(tables[shares].runs) < 2 {
		return nil
	}
	return fmt.Errorf("%s has scores from 0 to 1, and %s from 0 to 100: write them all in one way", tables[shares].name, tables[percent].name)
}

var datedName = regexp.MustCompile(`(20\d\d)[-_]?(\d\d)[-_]?(\d\d)(?:[T_-](\d\d)[-:]?(\d\d))?`)

// timeInName is zero for a file whose name and folder have no date.
func timeInName(name string) time.Time {
	parts := datedName.FindStringSubmatch(name)
	if parts == nil {
		return time.Time{}
	}
	day := parts[1] + parts[2] + parts[3]
	t, err := time.Parse("200601021504", day+parts[4]+parts[5])
	if err != nil {
		t, _ = time.Parse("20060102", day)
	}
	return t
}

func (m mapping) problems(faults []string) []bench.Problem {
	if more := len(faults) - maxProblems; more > 0 {
		faults = append(slices.Clip(faults[:maxProblems]), fmt.Sprintf("%d more bad rows", more))
	}
	var problems []bench.Problem
	for _, text := range faults {
		problems = append(problems, bench.Problem{Board: m.Board, Text: plaintext.Clean(text)})
	}
	return problems
}
