package answer

import (
	"cmp"
	"fmt"
	"slices"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
	"benchwatch/internal/message"
)

// letter stands for a model in the tables, where a phone has no room for names.
func letter(i int) string { return string(rune('A' + i)) }

func (s *sheet) verdict(data compareData) {
	counted := len(slices.DeleteFunc(slices.Clone(data.Boards), func(on contest) bool { return on.board.Composite }))
	if counted < len(data.Boards) && counted > 0 {
		s.note("Composites of other boards are shown, but not counted as wins.")
	}
	var lines []message.Line
	for i, who := range data.Models {
		wins := command.If(counted > 0, fmt.Sprintf(": ahead on %d of %s", who.Wins, message.Count(counted, "shared board")))
		line := message.Line{{Text: letter(i) + " = " + who.config.Name(), Bold: true}, {Text: who.Marks.aside() + wins}}
		if warning := s.retirement(who.config.Model); warning != nil {
			line = slices.Concat(line, message.Text(". "), warning)
		}
		lines = append(lines, line)
	}
	if len(data.Boards) == 0 {
		lines = append(lines, message.Text("They share no board, so no results can be compared."))
	}
	s.lines("", lines...)
}

// A lineup is a row of a comparison: a name, and a cell for each model.
type lineup struct {
	name, best string
	cells      []string
}

func (s *sheet) lineups(first string, models int, rows []lineup) {
	columns := []column[lineup]{text(first, 0, func(r lineup) string { return r.name })}
	for i := range models {
		columns = append(columns, figure(letter(i), 0, func(r lineup) string { return cmp.Or(r.cells[i], absent) }))
	}
	tabulate(s, "", rows, append(columns, text("Win", models-2, func(r lineup) string { return r.best }))...)
}

func (s *sheet) sideBySide(models []contender) {
	var rows []lineup
	row := func(name string, cell func(contender) string) {
		cells := make([]string, len(models))
		for i, who := range models {
			cells[i] = cell(who)
		}
		if cmp.Or(cells...) != "" {
			rows = append(rows, lineup{name: name, cells: cells})
		}
	}
	rate := func(of func(bench.Rates) bench.Num) func(contender) string {
		return func(who contender) string {
			m := who.config.Model
			if m.Price == nil || !of(m.Price.Rates).OK {
				return ""
			}
			return s.symbols(s.showsPrice(m)) + message.USD(of(m.Price.Rates).V)
		}
	}
	row("Index rank", func(who contender) string {
		return command.If(who.Index.OK && who.config == who.subject.Configurations[0], "#"+positive(who.subject.Rank))
	})
	row("Index", func(who contender) string { return some(who.Index, tenths) })
	row("Cal. rank", func(who contender) string {
		isBest := who.subject.Effort == "" || who.config == bestBy(who.subject.Configurations, bench.Calibrated)
		return command.If(isBest, around("#", positive(who.subject.CalibratedRank), ""))
	})
	row("Calibrated", func(who contender) string { return some(who.Calibrated, tenths) })
	row("Boards (n)", func(who contender) string { return positive(who.Coverage) })
	quality, _ := measure.Find(s.Snapshot, "quality")
	row("Quality", func(who contender) string {
		if !who.config.Quality.OK {
			return ""
		}
		return s.symbols(s.showsMeasure(quality, who.config)) + tenths(who.config.Quality.V)
	})
	row("$/1M in", rate(func(r bench.Rates) bench.Num { return bench.Some(r.Input) }))
	row("$/1M out", rate(func(r bench.Rates) bench.Num { return bench.Some(r.Output) }))
	row("$/1M cached", rate(func(r bench.Rates) bench.Num { return r.CacheRead }))
	row("Tokens/s", func(who contender) string {
		c := who.subject.timed()
		if c == nil {
			return ""
		}
		return s.symbols(s.shows(measure.Evidence{Speed: c.SpeedOrigins})|when(c != who.config, otherEffort)) + whole(c.Speed.TokensPerSecond.V)
	})
	row("Context", func(who contender) string { return contextSize(who.config.Model) })
	s.lineups("", len(models), rows)
}

func (s *sheet) contestTable(models []contender, contests []contest) {
	rows := make([]lineup, len(contests))
	for i, on := range contests {
		s.credit(on.board.Source)
		rows[i] = lineup{name: on.board.Name, best: "=", cells: make([]string, len(models))}
		if on.winner >= 0 {
			rows[i].best = letter(on.winner)
		}
		for j, score := range on.Scores {
			if score.OK {
				rows[i].cells[j] = s.symbols(on.Marks[j]) + message.Score(on.board, score.V)
			}
		}
	}
	s.lineups("Board", len(models), rows)
}
