package answer

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// A standing is a row of a leaderboard as it is shown.
type standing struct {
	row  leaderboard.Row
	Rank int  `json:"rank,omitempty"`
	Tied bool `json:"tied"` // it shares its rank
	configRef
	Score       float64           `json:"score"`
	Low         bench.Num         `json:"low"` // of the band or interval
	High        bench.Num         `json:"high"`
	Index       bench.Num         `json:"index"`
	Calibrated  bench.Num         `json:"calibrated"`
	Coverage    int               `json:"coverage"`
	Boards      int               `json:"boards"`      // behind the score
	Provisional bool              `json:"provisional"` // the calibrated score is
	Price       bench.Num         `json:"price"`       // the 3:1 blend
	Moved       bench.Num         `json:"moved"`       // places gained
	New         bool              `json:"new"`
	URL         string            `json:"url,omitempty"`
	Marks       leaderboard.Marks `json:"marks"`
}

func (rb *replyBuilder) standings(table leaderboard.Table, rows []leaderboard.Row) []standing {
	out := make([]standing, len(rows))
	for i, r := range rows {
		c := r.Configuration
		out[i] = standing{
			row: r, Rank: r.Rank, Tied: r.Tied, configRef: refer(c), Score: r.Score, Low: r.Low, High: r.High,
			Index: c.Index, Calibrated: c.Calibrated.Score, Coverage: cmp.Or(r.Band.Boards, c.Coverage), Price: blended(c.Model),
			Boards: r.Boards, Provisional: c.Calibrated.Provisional,
			Moved: bench.Num{V: float64(r.Moved()), OK: r.Was > 0}, New: r.New,
			Marks: leaderboard.ModelMarks(c.Model) | rb.showsPrice(c.Model.Price) | rb.shows(table.Evidence(r)),
		}
		if r.Result != nil {
			out[i].URL = r.Result.Link()
		}
		out[i].Marks |= leaderboard.Retired.When(c.Model.Ended(rb.Snapshot.Date))
		if score, ok := shownScore(table.Query); ok {
			out[i].Marks |= rb.showsMeasure(score, c)
		}
	}
	return out
}

// shownScore is which of our own scores the query's table has a column of, if any.
func shownScore(q leaderboard.Query) (leaderboard.Measure, bool) {
	switch q.By.Kind {
	case leaderboard.KindRanking, leaderboard.KindCategoryScore:
		return q.By, true
	case leaderboard.KindBoard, leaderboard.KindRollup:
		return leaderboard.Measure{}, false
	default:
		return leaderboard.Calibrated, q.Within == nil
	}
}

func (r standing) move() string {
	switch {
	case r.New:
		return "new"
	case r.Moved.V > 0:
		return "▲" + message.Whole(r.Moved.V)
	case r.Moved.V < 0:
		return "▼" + message.Whole(-r.Moved.V)
	}
	return ""
}

func (rb *replyBuilder) topTable(view *tableView, rows []standing, t command.Top) {
	// The effort has its own column, so that cutting a long name cannot hide it.
	effortDrop := 2
	if t.All {
		effortDrop = 0
	}
	price := number("Price", 0, message.BareUSD, func(r standing) bench.Num { return r.Price })
	if t.All && view.query.By.ID != "price" {
		price.Drop = 1
	}
	tabulate(rb, "", rows, slices.Concat([]column[standing]{
		figure("#", 0, func(r standing) string { return r.row.RankText() }),
		text("Move", 1, standing.move),
		text("Model", 0, func(r standing) string { return r.Name }),
		text("Effort", effortDrop, func(r standing) string { return effortName(r.row.Configuration) }),
	}, view.columns, []column[standing]{
		price,
		text("", 0, func(r standing) string { return rb.symbols(r.Marks) }),
		text("Lab", 9, func(r standing) string { return r.row.Model.Lab.Name }),
	})...)

	var notes []string
	if slices.ContainsFunc(rows, func(r standing) bool { return r.Tied }) {
		notes = append(notes, "= is a shared rank.")
	}
	if t.Open || t.Filter != "" {
		notes = append(notes, "# is the place among all models.")
	}
	if rb.seesColumn("Price") {
		notes = append(notes, "Price is $ per 1M tokens, 3:1 in to out.")
	}
	more := message.Span{Text: around(" ", command.Join(notes...), "")}
	rb.notes = slices.Insert(rb.notes, 0, append(slices.Clone(view.about), more))
}

// climbers tells the main moves in words, since a phone has no room for their column.
func (rb *replyBuilder) climbers(rows []standing) {
	const most = 2
	rows = slices.DeleteFunc(slices.Clone(rows), func(r standing) bool { return !r.New && r.Moved.V <= 0 })
	gain := func(r standing) float64 {
		if r.New {
			return math.Inf(1)
		}
		return r.Moved.V
	}
	slices.SortStableFunc(rows, func(a, b standing) int { return cmp.Compare(gain(b), gain(a)) })
	var up []string
	for _, r := range rows {
		up = append(up, r.Name+" ("+r.move()+")")
	}
	rb.lines(Labelled("Up since "+string(rb.Snapshot.Since)+":", message.ListFirst(most, up)))
}

// topLead names the first of the rows shown that has a rank, and all the rows that share it.
func topLead(by leaderboard.Measure, rows []leaderboard.Row, shown []standing) message.Line {
	i := slices.IndexFunc(shown, func(r standing) bool { return r.Rank > 0 })
	if i < 0 {
		return message.Text("None of these has an independent result.")
	}
	first := shown[i]
	var level []string
	for _, r := range rows {
		if r.Rank == first.Rank && r.Model != first.row.Model && !slices.Contains(level, r.Model.Name) {
			level = append(level, r.Model.Name)
		}
	}
	amount := by.Format(first.Score)
	if by.ID == leaderboard.Price.ID {
		amount += " per 1M tokens"
	}
	const most = 2
	return lead(first.Name, "comes first here with %s%s%s.", amount, first.Marks.Aside(), around(", level with ", message.ListFirst(most, level), ""))
}
