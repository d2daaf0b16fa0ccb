package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

type trendData struct {
	By     bench.Ranking `json:"by"`
	Days   int           `json:"days"`
	Models []history     `json:"models"`
}

type history struct {
	Model  string       `json:"model"`
	Name   string       `json:"name"`
	Points []trendPoint `json:"points"`
}

type trendPoint struct {
	Date     bench.Day `json:"date"`
	Rank     int       `json:"rank,omitempty"`
	Score    bench.Num `json:"score"`
	Coverage int       `json:"coverage"`
	Price    bench.Num `json:"price"` // the 3:1 blend of the list price
}

const (
	trendDays = 30
	trendRows = 8
)

// Trend follows models' score, rank and list price through the stored days.
func (svc *Service) Trend(ctx context.Context, q Question) (Answer, error) {
	t, err := q.Args.Trend()
	if err != nil {
		return Answer{}, err
	}
	t.Days, t.By = cmp.Or(t.Days, trendDays), cmp.Or(t.By, svc.ranking())
	commandFor := func(names []string, days int) string {
		return command.Join("trend", strings.Join(names, " vs "), command.Flag(positive(days)+" days", days != trendDays), svc.byWords(t.By))
	}
	subjects, _, err := findEach(svc.findMeasured, t.Names, func(names []string) string { return commandFor(names, t.Days) })
	if err != nil {
		return Answer{}, err
	}
	series, err := svc.series(ctx, subjects, t.Days)
	if err != nil {
		return Answer{}, err
	}
	data := trendData{By: t.By, Days: t.Days}
	var ids, titles []string
	points := 0
	for _, one := range series {
		data.Models = append(data.Models, historyOf(one, t.By))
		ids, titles, points = append(ids, one.Model.ID), append(titles, one.Model.Name), points+len(one.Points)
	}
	rb := svc.newReply(q, commandFor(ids, t.Days))
	rb.Title = fmt.Sprintf("Trend of %s over %s", message.List(titles), message.Count(t.Days, "day"))
	for i, h := range data.Models {
		rb.trendLines(series[i].Model, h.Points, t.By)
	}
	if len(series) == 1 && points > 1 {
		rb.trendTable(series[0].Model, data.Models[0].Points, t.By)
	}
	if points > 0 {
		rb.note("Each model is at its best effort. A score also moves when other models' results arrive. Prices are list prices per 1M tokens, blended 3:1.")
	}
	for _, days := range []int{trendDays, 90, command.MaxTrendDays} {
		if days != t.Days {
			rb.button(message.Count(days, "day"), commandFor(ids, days))
		}
	}
	if slices.ContainsFunc(series, func(one chart.Series) bool { return len(one.Points) > 1 }) {
		key := fmt.Sprint(rb.command, points) // a recompute brings days back under the same snapshot
		rb.attach(ctx, "trend", svc.picture(key, func() (*chart.Chart, error) { return chart.Trend(svc.Snapshot, series, t.By) }))
	}
	return rb.done(data)
}

// series reads the history of each model once.
func (svc *Service) series(ctx context.Context, subjects []Subject, days int) ([]chart.Series, error) {
	if svc.store == nil {
		return nil, ErrNoHistory
	}
	var series []chart.Series
	for _, subject := range subjects {
		if slices.ContainsFunc(series, func(one chart.Series) bool { return one.Model == subject.Model }) {
			continue
		}
		points, err := svc.store.Trend(ctx, subject.ID, svc.Snapshot.Date.Add(-days))
		if err != nil {
			return nil, fmt.Errorf("read the trend of %s: %w", subject.ID, err)
		}
		series = append(series, chart.Series{Model: subject.Model, Points: points})
	}
	return series, nil
}

func historyOf(series chart.Series, by bench.Ranking) history {
	h := history{Model: series.Model.ID, Name: series.Model.Name, Points: make([]trendPoint, len(series.Points))}
	for i, p := range series.Points {
		score, rank := p.Standing(by)
		h.Points[i] = trendPoint{Date: p.Date, Rank: rank, Score: score, Coverage: p.Coverage, Price: p.Price}
	}
	return h
}

// trendLines says where a model began and where it is now.
func (rb *replyBuilder) trendLines(m *bench.Model, points []trendPoint, by bench.Ranking) {
	if len(points) == 0 {
		rb.lines(Labelled(m.Name, "has had no rank or list price in that time."))
		return
	}
	first, last := points[0], points[len(points)-1]
	// A figure's story begins on the first day that has it.
	change := func(none string, of func(trendPoint) string) string {
		i := slices.IndexFunc(points, func(p trendPoint) bool { return of(p) != "" })
		switch {
		case i < 0:
			return ""
		case i == len(points)-1:
			return of(last)
		}
		var from string
		if i > 0 {
			from = " (from " + string(points[i].Date) + ")"
		}
		return fromTo(of(points[i]), cmp.Or(of(last), none)) + from
	}
	var scoreMarks leaderboard.Marks
	if c := leaderboard.OfRanking(by).Best(m.Configurations); c != nil {
		scoreMarks = rb.showsMeasure(leaderboard.OfRanking(by), c)
	}
	period := " since " + string(first.Date)
	if len(points) == 1 {
		period = " has only one day so far, " + string(first.Date)
	}
	rb.section(m.Name+period,
		Labelled("Rank", change("unranked", func(p trendPoint) string { return around("#", positive(p.Rank), "") })),
		Labelled(heading(leaderboard.OfRanking(by)), around("", change("none", func(p trendPoint) string { return some(p.Score, message.Tenths) }), scoreMarks.Aside())),
		Labelled("Price", around("", change("unpriced", func(p trendPoint) string { return around("$", some(p.Price, message.BareUSD), "") }), rb.showsPrice(m.ListPrice).Aside())))
}

// trendTable shows days spread evenly from the first to the last.
func (rb *replyBuilder) trendTable(m *bench.Model, points []trendPoint, by bench.Ranking) {
	rows := make([]trendPoint, min(len(points), trendRows))
	for i := range rows {
		rows[i] = points[i*(len(points)-1)/(len(rows)-1)]
	}
	score := leaderboard.OfRanking(by)
	today := rb.showsPrice(m.ListPrice)
	tabulate(rb, "", rows,
		text("Date", 0, func(p trendPoint) string { return string(p.Date) }),
		figure("Rank", 0, func(p trendPoint) string { return positive(p.Rank) }),
		figure(heading(score), 0, func(p trendPoint) string { return some(p.Score, message.Tenths) }),
		number("$/1M", 0, message.BareUSD, func(p trendPoint) bench.Num { return p.Price }),
		text("", 0, func(p trendPoint) string { return rb.symbols(today.When(p.Date == rb.Snapshot.Date)) }))
}
