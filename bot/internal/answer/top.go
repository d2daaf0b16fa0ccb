package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
	"benchwatch/internal/message"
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
func (d *Service) Top(ctx context.Context, q Question) (Answer, error) {
	t, lab, err := d.readTop(q.Args)
	if err != nil {
		return Answer{}, err
	}
	if p, err := q.Args.Pick(); t.Subject != "" && err == nil && (p.Under > 0 || p.Context > 0) {
		return d.Pick(ctx, q) // "best model under $2"
	}
	if mode, ok := command.Mode(t.Subject); ok {
		return d.media(ctx, q, command.Media{Mode: mode, Count: t.Count, Page: t.Page})
	}
	lb, err := d.leaderboard(t)
	if err != nil {
		return Answer{}, err
	}
	t.Subject, t.By = lb.subject, command.If(lb.subject != "" || lb.by != string(d.ranking()), lb.by)
	s := d.sheet(q, topCommand(t))
	rows := lb.rows
	narrowed := t.Open || t.Lab != ""
	if narrowed {
		rows = slices.DeleteFunc(rows, func(r place) bool {
			m := r.config.Model
			return t.Open && !m.Open || t.Lab != "" && m.Lab.ID != t.Lab
		})
	}
	shown, first := topRows(s, rows, t.Count, t.Page, func(n int) string { longer := t; longer.Count = n; return topCommand(longer) })
	data := topData{Date: d.Snapshot.Date, By: lb.id, Total: len(rows), Rows: s.standings(lb, rows, first, len(shown))}

	which := narrowing(lab, t.Open)
	what := command.Join(which, lb.title) + command.If(t.All, ", all efforts")
	switch {
	case len(shown) == 0:
		s.say("%s", command.Join("No model", which, "is ranked", lb.title, "yet.", lb.needs))
		return s.done(data)
	case first == 0:
		s.Title = fmt.Sprintf("Top %d %s", len(shown), what)
	default:
		s.Title = fmt.Sprintf("Places %d–%d %s", first+1, first+len(shown), what)
	}
	s.topTable(lb, data.Rows, t)
	if lb.moves {
		data.Since = d.Snapshot.Since
		s.climbers(data.Rows)
	}
	if lb.id == string(bench.Index) && first == 0 && !narrowed {
		s.secondOpinion(data.Rows[0].config.Model)
	}
	s.topButtons(t, lb)
	return s.done(data)
}

// narrowing says which models a list is limited to, if any.
func narrowing(lab Named, open bool) string {
	return command.Join(around("from ", lab.Name, ""), command.If(open, "with open weights"))
}

// readTop reads the arguments, of which one may be a lab unless it is part of a board's name.
func (d *Service) readTop(args command.Args) (command.Top, Named, error) {
	isBoard := func(text string) bool { return d.board(text) != nil }
	t, err := args.Top(isBoard)
	if t.Subject == "" || d.Ranks(t.Subject) {
		return t, Named{}, err
	}
	words := strings.Fields(string(args))
	for i, word := range words {
		typed, spelt := strings.CutPrefix(strings.ToLower(word), "lab:")
		if lab, ok := d.Lab(typed); ok {
			t, err = command.Args(command.Join(slices.Delete(words, i, i+1)...)).Top(isBoard)
			t.Lab = lab.ID
			return t, lab, err
		} else if spelt {
			return t, Named{}, Refuse("I know no lab called %s.", command.Quote(typed))
		}
	}
	return t, Named{}, err
}

// board finds a board, unless its name is a category's.
func (d *Service) board(text string) *bench.Board {
	if !d.boardNames[message.Fold(text)] {
		return nil
	}
	if _, ok := command.Category(text); ok {
		return nil
	}
	return measure.FindBoard(d.Snapshot, text)
}

// Ranks reports whether the text names something that top can show.
func (d *Service) Ranks(text string) bool {
	_, isCategory := command.Category(text)
	_, isMode := command.Mode(text)
	_, isMeasure := measure.Find(d.Snapshot, text)
	return isCategory || isMode || isMeasure || d.board(text) != nil
}

func topCommand(t command.Top) string {
	return command.Join("top", positive(t.Count), t.Subject, around("lab:", t.Lab, ""), command.If(t.Open, "open"), command.If(t.All, "all"), around("by:", t.By, ""))
}

// topRows returns the rows to show and the place of the first. The count asked for is a page,
// unless that is too long for chat.
func topRows[T any](s *sheet, rows []T, count, page int, commandFor func(count int) string) (shown []T, first int) {
	size := cmp.Or(count, chatRows)
	switch {
	case !s.paged && page > 1:
		size = cmp.Or(count, terminalRows)
	case !s.paged:
		size = min(cmp.Or(count, terminalRows), len(rows))
		if size < len(rows) {
			s.hint(fmt.Sprintf("%d more:", len(rows)-size), commandFor(min(len(rows), command.MaxRows)))
		}
		return rows[:size], 0
	case size > mostChatRows:
		rows, size = rows[:min(size, len(rows))], mostChatRows
	}
	shown = paginate(s, rows, page, size)
	return shown, (s.page - 1) * size
}

// A standing is a row of a leaderboard as it is shown.
type standing struct {
	place
	Rank int  `json:"rank,omitempty"`
	Tied bool `json:"tied"` // with the nearest row above that is not
	configRef
	Score      float64   `json:"score"`
	Low        bench.Num `json:"low"` // of the band or interval
	High       bench.Num `json:"high"`
	Index      bench.Num `json:"index"`
	Calibrated bench.Num `json:"calibrated"`
	Coverage   int       `json:"coverage"`
	Price      bench.Num `json:"price"` // the 3:1 blend
	Moved      bench.Num `json:"moved"` // places gained
	New        bool      `json:"new"`
	URL        string    `json:"url,omitempty"`
	Marks      marks     `json:"marks"`
}

func (s *sheet) standings(lb *leaderboard, rows []place, first, n int) []standing {
	out, tied := make([]standing, n), lb.ties(rows[:first+n])
	for i := range out {
		p := rows[first+i]
		c := p.config
		row := standing{
			place: p, Rank: p.rank, configRef: refer(c), Score: p.score, Low: p.low, High: p.high,
			Index: c.Index, Calibrated: c.Calibrated.Score, Coverage: cmp.Or(p.boards, c.Coverage), Price: blended(c.Model),
			Tied:  tied[first+i],
			Marks: modelMarks(c.Model) | s.showsPrice(c.Model) | lb.shows(s, p),
		}
		if p.result != nil {
			row.URL = p.result.Link()
		}
		if lb.moves {
			_, before := s.Snapshot.Before[c.Model.ID].Standing(bench.Ranking(lb.id))
			if row.New = before == 0; !row.New {
				row.Moved = bench.Some(float64(before - p.rank))
			}
		}
		out[i] = row
	}
	return out
}

func (r standing) move() string {
	switch {
	case r.New:
		return "new"
	case r.Moved.V > 0:
		return "▲" + whole(r.Moved.V)
	case r.Moved.V < 0:
		return "▼" + whole(-r.Moved.V)
	}
	return ""
}

func (s *sheet) topTable(lb *leaderboard, rows []standing, t command.Top) {
	// The effort has its own column, so that cutting a long name cannot hide it.
	effortDrop := 2
	if t.All {
		effortDrop = 0
	}
	price := figure("$/1M", 0, func(r standing) string { return some(r.Price, dollars) })
	if t.All && lb.id != "price" {
		price.Drop = 1
	}
	tabulate(s, "", rows, slices.Concat([]column[standing]{
		figure("#", 0, func(r standing) string { return command.If(r.Tied, "=") + positive(r.Rank) }),
		text("Move", 1, standing.move),
		text("Model", 0, func(r standing) string { return r.Name }),
		text("Effort", effortDrop, func(r standing) string { return effortName(r.config) }),
	}, lb.columns, []column[standing]{
		price,
		text("", 0, func(r standing) string { return s.symbols(r.Marks) }),
		text("Lab", 9, func(r standing) string { return r.config.Model.Lab.Name }),
	})...)

	tied := slices.ContainsFunc(rows, func(r standing) bool { return r.Tied })
	about := slices.Clone(lb.about)
	about = append(about, message.Span{Text: around(" ", command.Join(command.If(tied, "= is a tie with the row that heads its group: "+lb.tie+"."), command.If(t.Open || t.Lab != "", "# is the place among all models."), s.blendNote()), "")})
	s.notes = slices.Insert(s.notes, 0, about)
}

// climbers tells the main moves in words, since a phone has no room for their column.
func (s *sheet) climbers(rows []standing) {
	const most = 4
	rows = slices.DeleteFunc(slices.Clone(rows), func(r standing) bool { return !r.New && r.Moved.V <= 0 })
	slices.SortStableFunc(rows, func(a, b standing) int {
		if a.New != b.New {
			return cmp.Compare(a.Moved.V, b.Moved.V) // a newcomer has no figure, and goes first
		}
		return cmp.Compare(b.Moved.V, a.Moved.V)
	})
	var up []string
	for _, r := range rows[:min(len(rows), most)] {
		up = append(up, r.Name+" ("+r.move()+")")
	}
	if len(rows) > most {
		up = append(up, fmt.Sprintf("and %d more", len(rows)-most))
	}
	s.lines("", labelled("Up since "+string(s.Snapshot.Since)+":", strings.Join(up, ", ")))
}

// secondOpinion names the calibrated leaders where they differ, since the index is hard on a new
// model that only the hardest boards have tested.
func (s *sheet) secondOpinion(leader *bench.Model) {
	best := bench.BestOfEach(s.Snapshot.ByCalibrated)
	if len(best) == 0 || best[0].Model == leader {
		return
	}
	var names []string
	for _, c := range best[:min(len(best), 3)] {
		names = append(names, c.Model.Name+" "+tenths(c.Calibrated.Score.V)+(modelMarks(c.Model)|s.showsScore(c)).aside())
	}
	s.lines("", labelled("Best by calibrated score:", strings.Join(names, ", ")))
}

func (s *sheet) topButtons(t command.Top, lb *leaderboard) {
	switched := t
	switched.All = !t.All
	s.button(cmp.Or(command.If(t.All, "Best effort only"), "All efforts"), topCommand(switched))
	switch bench.Ranking(lb.id) {
	case bench.Index:
		t.By = string(bench.Calibrated)
		s.button("By calibrated score", topCommand(t))
	case bench.Calibrated:
		t.By = string(bench.Index)
		s.button("By index", topCommand(t))
	}
	s.more("the full leaderboard", "/")
}
