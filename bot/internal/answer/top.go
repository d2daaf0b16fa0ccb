package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

const (
	chatRows     = 10
	terminalRows = 20
	mostChatRows = 25 // still fits the smallest message with its small print
)

type topData struct {
	Date  bench.Day  `json:"date"`
	By    string     `json:"by"` // a measure, a category or a board
	Since bench.Day  `json:"since,omitempty"`
	Total int        `json:"total"`
	Rows  []standing `json:"rows"`
}

// Top is a leaderboard: overall, by a measure, of a category or on a board.
func (svc *Service) Top(ctx context.Context, q Question) (Answer, error) {
	args, filter, err := svc.cutFilter(q.Args)
	if err != nil {
		return Answer{}, err
	}
	t, lab, err := svc.readTop(args)
	if err != nil {
		return Answer{}, err
	}
	if lab != "" {
		filter.Labs = append(filter.Labs, lab)
	}
	t.Filter = command.FilterWords(filter)
	p, err := args.Pick()
	limited := p.Under > 0 || p.TaskUnder > 0 || p.Context > 0
	if t.Subject != "" && err == nil && limited {
		return svc.Pick(ctx, q) // "best model under $2"
	}
	if mode, ok := command.Mode(t.Subject); ok {
		return svc.media(ctx, q, command.Media{Mode: mode, Count: t.Count, Page: t.Page})
	}
	view, err := svc.view(t)
	if err != nil {
		return Answer{}, err
	}
	t.Subject, t.By = view.subject, view.by
	if view.by == string(svc.ranking()) && view.query.Within == nil {
		t.By = ""
	}
	rb := svc.newReply(q, topCommand(t))
	view.query.AllEfforts, view.query.Open = t.All, t.Open
	table := leaderboard.Rank(svc.Snapshot, view.query)
	rows := slices.DeleteFunc(table.Rows, func(r leaderboard.Row) bool { return !filter.Admits(r.Model) })
	shown, first := topRows(rb, rows, t.Count, t.Page, func(n int) string { longer := t; longer.Count = n; return topCommand(longer) })
	data := topData{Date: svc.Snapshot.Date, By: table.By.ID, Since: table.Since, Total: len(rows), Rows: rb.standings(table, shown)}

	filter.Open = t.Open
	which := svc.filterTitle(filter)
	what := command.Join(which, view.title)
	if t.All {
		what += ", all efforts"
	}
	switch {
	case len(shown) == 0:
		rb.say("%s", command.Join("No model", which, "is ranked", view.title, "yet.", view.needs))
		return rb.done(data)
	case first == 0:
		rb.Title = fmt.Sprintf("Top %d %s", len(shown), what)
	default:
		rb.Title = fmt.Sprintf("Places %d–%d %s", first+1, first+len(shown), what)
	}
	if first == 0 {
		rb.lines("", topLead(table.By, rows, data.Rows))
	}
	rb.topTable(view, data.Rows, t)
	if table.Since != "" {
		rb.climbers(data.Rows)
	}
	rb.topButtons(t, view)
	return rb.done(data)
}

// narrowing says which models a list is limited to, if any.
func narrowing(lab Named, open bool) string {
	from := around("from ", lab.Name, "")
	if open {
		return command.Join(from, "with open weights")
	}
	return from
}

// readTop reads the arguments, of which one may be a lab unless it is part of a board's name.
func (svc *Service) readTop(args command.Args) (t command.Top, labID string, err error) {
	isBoard := func(text string) bool { return svc.board(text) != nil }
	t, err = args.Top(isBoard)
	if t.Subject == "" || svc.Ranks(t.Subject) {
		return t, "", err
	}
	words := strings.Fields(string(args))
	for i, word := range words {
		if lab, ok := svc.Lab(strings.ToLower(word)); ok {
			t, err = command.Args(command.Join(slices.Delete(words, i, i+1)...)).Top(isBoard)
			return t, lab.ID, err
		}
	}
	return t, "", err
}

// board finds a board, unless its name is a category's.
func (svc *Service) board(text string) *bench.Board {
	if !svc.boardNames[plaintext.Fold(text)] {
		return nil
	}
	if _, ok := command.Category(text); ok {
		return nil
	}
	return leaderboard.FindBoard(svc.Snapshot, text)
}

// Ranks reports whether the text names something that top can show.
func (svc *Service) Ranks(text string) bool {
	_, isCategory := command.Category(text)
	_, isMode := command.Mode(text)
	_, isMeasure := leaderboard.Find(svc.Snapshot, text)
	return isCategory || isMode || isMeasure || svc.board(text) != nil
}

func topCommand(t command.Top) string {
	words := []string{"top", positive(t.Count), t.Subject, t.Filter}
	if t.Open {
		words = append(words, "open")
	}
	if t.All {
		words = append(words, "all")
	}
	return command.Join(append(words, around("by:", t.By, ""))...)
}

// topRows returns the rows to show and the place of the first. The count asked for is a page,
// unless that is too long for chat.
func topRows[T any](rb *replyBuilder, rows []T, count, page int, commandFor func(count int) string) (shown []T, first int) {
	size := cmp.Or(count, chatRows)
	switch {
	case !rb.paged && page > 1:
		size = cmp.Or(count, terminalRows)
	case !rb.paged:
		size = min(cmp.Or(count, terminalRows), len(rows))
		if size < len(rows) {
			rb.hint(fmt.Sprintf("%d more:", len(rows)-size), commandFor(min(len(rows), command.MaxRows)))
		}
		return rows[:size], 0
	case size > mostChatRows:
		rows, size = rows[:min(size, len(rows))], mostChatRows
	}
	shown = paginate(rb, rows, page, size)
	return shown, (rb.page - 1) * size
}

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
			Marks: leaderboard.ModelMarks(c.Model) | rb.showsPrice(c.Model) | rb.shows(table.Evidence(r)),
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

// rankCell writes a rank, with "=" if it is shared.
func rankCell(r leaderboard.Row) string {
	if r.Tied {
		return "=" + positive(r.Rank)
	}
	return positive(r.Rank)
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
	price := figure("Price", 0, func(r standing) string { return some(r.Price, message.BareUSD) })
	if t.All && view.query.By.ID != "price" {
		price.Drop = 1
	}
	tabulate(rb, "", rows, slices.Concat([]column[standing]{
		figure("#", 0, func(r standing) string { return rankCell(r.row) }),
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
	slices.SortStableFunc(rows, func(a, b standing) int {
		if a.New != b.New {
			return cmp.Compare(a.Moved.V, b.Moved.V) // a newcomer has no figure, and goes first
		}
		return cmp.Compare(b.Moved.V, a.Moved.V)
	})
	var up []string
	for _, r := range rows {
		up = append(up, r.Name+" ("+r.move()+")")
	}
	rb.lines("", labelled("Up since "+string(rb.Snapshot.Since)+":", message.ListFirst(most, up)))
}

func (rb *replyBuilder) topButtons(t command.Top, view *tableView) {
	switched := t
	switched.All = !t.All
	label := "All efforts"
	if t.All {
		label = "Best effort only"
	}
	rb.button(label, topCommand(switched))
	switch bench.Ranking(view.by) {
	case bench.Index:
		t.By = string(bench.Calibrated)
		rb.button("By calibrated score", topCommand(t))
	case bench.Calibrated:
		t.By = string(bench.Index)
		rb.button("By index", topCommand(t))
	}
	rb.more("the full leaderboard", "/")
}
