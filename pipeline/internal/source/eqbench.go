package source

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["eqbench"] = filePerBoard(readEQBench) }

// readEQBench finds a board's Field, a variable, in a script. The script is never run.
func readEQBench(s *boardBuilder, script []byte) error {
	assignment := regexp.MustCompile(regexp.QuoteMeta(s.board.Field) + "\\s*=\\s*[`{]").FindIndex(script)
	if assignment == nil {
		return fmt.Errorf("no variable %s", s.board.Field)
	}
	value := script[assignment[1]-1:]
	if value[0] == '{' {
		return readEQBenchJSON(s, value)
	}
	text, _, closed := bytes.Cut(value[1:], []byte("`"))
	if !closed {
		return errors.New("the table is cut off")
	}
	table, err := read.CSV(append(bytes.Clone(bytes.TrimSpace(text)), '\n'), "model_name")
	if err != nil {
		return err
	}
	s.misfits(table.Misfits)
	for r := range table.All() {
		s.addText(bench.Row{
			Subject: eqBenchSubject(r.Get("model_name")),
			Low:     read.Figure(r.Get("ci_low_norm")), High: read.Figure(r.Get("ci_high_norm")),
		}, r.Get("elo_norm", "elo_score"))
	}
	return nil
}

func readEQBenchJSON(s *boardBuilder, value []byte) error {
	var doc struct {
		Generated string `json:"generated_at"`
		Models    read.List[struct {
			Model string    `json:"model"`
			Elo   bench.Num `json:"elo"`
			Low   bench.Num `json:"ci_low"`
			High  bench.Num `json:"ci_high"`
		}] `json:"models"`
	}
	if err := read.JSON(value, &doc); err != nil {
		return err
	}
	s.Date = read.Day(doc.Generated)
	s.misfits(doc.Models.Misfits)
	for _, m := range doc.Models.All() {
		s.add(bench.Row{Subject: eqBenchSubject(m.Model), Low: m.Low, High: m.High}, m.Elo)
	}
	return nil
}

// eqBenchSubject drops the marks for "new" and "not safe for work".
func eqBenchSubject(name string) bench.Subject {
	return bench.Subject{Label: strings.TrimLeft(name, "*!")}
}
