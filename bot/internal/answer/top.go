package answer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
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
	table := svc.rank(view.query)
	rows := table.Rows
	if t.Filter != "" {
		rows = slices.DeleteFunc(slices.Clone(rows), func(r leaderboard.Row) bool { return !filter.Admits(r.Model) })
	}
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
		rb.lines(topLead(table.By, rows, data.Rows))
	}
	rb.topTable(view, data.Rows, t)
	if table.Since != "" {
		rb.climbers(data.Rows)
	}
	rb.topButtons(t, view)
	return rb.done(data)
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
	return command.Join("top", positive(t.Count), t.Subject, t.Filter, command.Flag("open", t.Open), command.Flag("all", t.All), around("by:", t.By, ""))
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
