package own

import (
	"bytes"
	"errors"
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
	if bytes.HasPrefix(payloads[0].Body, []byte(summaryStart)) {
		return m.parseSummary(payloads[0].Body)
	}
	all, err := m.parseTables(payloads)
	if err != nil {
		return nil, err
	}
	t := m.newTable()
	t.Rows = m.combine(all.runs)
	if all.percent && m.Scale == "" {
		t.Scale = bench.Percent
	}
	return &bench.Reading{Tables: []bench.Table{t}, Problems: m.problems(all.faults)}, nil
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

// parseTables reads a folder's tables as one. A date in a file's name is that of its undated rows.
func (m mapping) parseTables(payloads []fetch.Payload) (converted, error) {
	if len(payloads) == 1 {
		return m.parseTable(payloads[0].Body)
	}
	var all converted
	for _, p := range payloads {
		one, err := m.parseTable(p.Body)
		if _, otherKind := errors.AsType[missingColumn](err); otherKind {
			one.faults = []string{err.Error()}
		} else if err != nil {
			return all, fmt.Errorf("%s: %w", p.URL, err)
		}
		for _, r := range one.runs {
			if r.Date == "" {
				r.setTime(timeInName(p.URL))
			}
			all.runs = append(all.runs, r)
		}
		for _, fault := range one.faults {
			all.faults = append(all.faults, p.URL+": "+fault)
		}
		all.percent = all.percent || one.percent
	}
	switch {
	case len(all.runs) == 0:
		return all, errors.New(all.faults[0])
	case len(all.runs) > maxRows:
		return all, errTooManyRows
	}
	return all, nil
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
