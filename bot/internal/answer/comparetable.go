package answer

import (
	"cmp"
	"fmt"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// letter stands for a model in the tables, where a phone has no room for names.
func letter(i int) string { return string(rune('A' + i)) }

// wins says which letter is which model, and on how many boards it is ahead.
func (rb *replyBuilder) wins(models []contender, compared leaderboard.Comparison) {
	if compared.Counted < len(compared.Boards) {
		rb.note("Composites and self-reported results are not counted as wins.")
	}
	var lines []message.Line
	for i, who := range models {
		wins := ""
		if compared.Counted > 0 {
			wins = fmt.Sprintf(": ahead on %d of %s", who.Wins, message.Count(compared.Counted, "shared board"))
		}
		line := message.Line{{Text: letter(i) + " = " + who.config.Name(), Bold: true}, {Text: who.Marks.Aside() + wins}}
		if warning := rb.retirement(who.config.Model); warning != nil {
			line = slices.Concat(line, message.Text(". "), warning)
		}
		lines = append(lines, line)
	}
	if len(compared.Boards) == 0 {
		lines = append(lines, message.Text("They share no board, so no results can be compared."))
	}
	rb.lines(lines...)
}

// better says who is ahead by the score that top and pick go by, in the category if there is one.
func (rb *replyBuilder) better(models []contender, category bench.Category) {
	by := leaderboard.OfRanking(rb.ranking())
	if category != "" {
		by = leaderboard.InCategory(rb.ranking(), category)
	}
	var configs []*bench.Configuration
	for _, who := range models {
		configs = append(configs, cmp.Or(by.Best(who.subject.configs()), who.config))
	}
	configs = by.Sorted(configs)
	if last := configs[len(configs)-1]; !by.Of(last).OK {
		rb.lines(lead(last.Name(), "has no score%s yet, so only single results can tell which is better.", inCategory(category)))
		return
	}
	first, second := leaderboard.Row{Score: by.Of(configs[0]).V}, leaderboard.Row{Score: by.Of(configs[1]).V}
	verb := "is ahead of"
	if by.Ties(first, second) {
		verb = "ties with"
	}
	rb.lines(lead(configs[0].Name(), "%s %s%s: %s against %s.", verb, configs[1].Name(),
		cmp.Or(inCategory(category), " overall"), message.Tenths(first.Score), message.Tenths(second.Score)))
}

// A comparisonRow is a row of a comparison: a name, and a cell for each model.
type comparisonRow struct {
	name, best string
	cells      []string
}

func (rb *replyBuilder) comparisonTable(first string, models int, rows []comparisonRow) {
	columns := []column[comparisonRow]{text(first, 0, func(r comparisonRow) string { return r.name })}
	for i := range models {
		columns = append(columns, figure(letter(i), 0, func(r comparisonRow) string { return cmp.Or(r.cells[i], absent) }))
	}
	winDrop := models - 2 // with a third model, a phone may lose the column
	tabulate(rb, "", rows, append(columns, text("Win", winDrop, func(r comparisonRow) string { return r.best }))...)
}

func (rb *replyBuilder) sideBySide(models []contender) {
	var rows []comparisonRow
	row := func(name string, cell func(contender) string) {
		cells := make([]string, len(models))
		for i, who := range models {
			cells[i] = cell(who)
		}
		if cmp.Or(cells...) != "" {
			rows = append(rows, comparisonRow{name: name, cells: cells})
		}
	}
	rate := func(of func(bench.Rates) bench.Num) func(contender) string {
		return func(who contender) string {
			m := who.config.Model
			if m.Price == nil || !of(m.Price.Rates).OK {
				return ""
			}
			return rb.symbols(rb.showsPrice(m.Price)) + message.USD(of(m.Price.Rates).V)
		}
	}
	// A model's rank is that of its best effort, so it stands only beside that effort's figures.
	by := rb.ranking()
	score := leaderboard.OfRanking(by)
	row("Rank", func(who contender) string {
		m := who.config.Model
		best := score.Best(m.Configurations)
		if best == who.config {
			return "#" + positive(m.RankBy(by))
		}
		if best != nil && who.subject.Effort == "" {
			rb.note(fmt.Sprintf("By %s, %s is #%d%s.", measureName(score), m.Name, m.RankBy(by), whichEffort(best)))
		}
		return ""
	})
	row(heading(score), func(who contender) string { return some(score.Of(who.config), message.Tenths) })
	if by == bench.Calibrated {
		row("±", func(who contender) string { return some(who.config.Calibrated.Margin(), message.Whole) })
	}
	row("Boards", func(who contender) string { return positive(who.config.Boards(by)) })
	row("Quality", func(who contender) string {
		if !who.config.Quality.OK {
			return ""
		}
		return rb.symbols(rb.showsMeasure(leaderboard.Quality, who.config)) + message.Tenths(who.config.Quality.V)
	})
	row("$/1M in", rate(func(r bench.Rates) bench.Num { return bench.Some(r.Input) }))
	row("$/1M out", rate(func(r bench.Rates) bench.Num { return bench.Some(r.Output) }))
	row("$/1M cached", rate(func(r bench.Rates) bench.Num { return r.CacheRead }))
	row("Tokens/s", func(who contender) string {
		c := who.subject.timed()
		if c == nil {
			return ""
		}
		return rb.symbols(rb.showsSpeed(c)|leaderboard.OtherEffort.When(c != who.config)) + message.Whole(c.Speed.TokensPerSecond.V)
	})
	row("Context", func(who contender) string { return tokenLimit(who.config.Model.Context) })
	rb.comparisonTable("", len(models), rows)
}

func (rb *replyBuilder) boardTable(models []contender, boards []leaderboard.BoardComparison) {
	rows := make([]comparisonRow, len(boards))
	for i, on := range boards {
		rb.credit(on.Board.Source)
		rows[i] = comparisonRow{name: on.Board.Name, cells: make([]string, len(models))}
		if winner, ok := on.Winner(); ok {
			rows[i].best = letter(winner)
		} else if len(on.Leaders) > 1 {
			rows[i].best = "="
		}
		for j, r := range on.Results {
			if r != nil {
				rows[i].cells[j] = rb.symbols(on.Marks[j]) + message.Score(on.Board, r.Score)
			}
		}
	}
	rb.comparisonTable("Board", len(models), rows)
}
