package answer

import (
	"cmp"
	"slices"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// A tableView is how to show one kind of leaderboard.
type tableView struct {
	query       leaderboard.Query
	subject, by string // the words of top that name it
	title       string // follows "Top 10"
	about       message.Line
	needs       string // why it may be empty
	columns     []column[standing]
}

// view reads which leaderboard a top command asks for.
func (svc *Service) view(t command.Top) (*tableView, error) {
	// "top by:coding" is "top coding", but "by:agent" is the cost of that workload.
	if _, isWorkload := bench.FindWorkload(t.By); t.Subject == "" && !isWorkload {
		t.Subject, t.By = cmp.Or(t.By, string(svc.ranking())), ""
	}
	var within *tableView
	category, isCategory := command.Category(t.Subject)
	if isCategory {
		within = svc.categoryView(category, svc.ranking(), t.All)
	} else if b := svc.board(t.Subject); b != nil {
		within = boardView(b)
	} else if t.Subject != "" && t.By != "" {
		return nil, svc.unknownFigure(t.Subject, func(id string) string { t.Subject = id; return topCommand(t) })
	} else {
		t.By = t.Subject + t.By
	}
	if t.By == "" {
		return within, nil
	}
	m, ok := leaderboard.Find(svc.Snapshot, t.By)
	switch {
	case !ok:
		if within == nil {
			t.Subject = ""
		}
		return nil, svc.unknownFigure(t.By, func(id string) string { t.By = id; return topCommand(t) })
	case m.Needs != "" && !m.Available(svc.Snapshot):
		return nil, Refuse("%s needs %s, and no model has its inputs here. Nothing is substituted for it.", m.Name, m.Needs)
	case within == nil && m.IsRanking():
		return overallView(m), nil
	case isCategory && m.IsRanking():
		return svc.categoryView(category, bench.Ranking(m.ID), t.All), nil
	}
	return measureView(m, within, t.All), nil
}

func boardsColumn(drop int) column[standing] {
	return figure("Boards", drop, func(r standing) string { return positive(r.Boards) })
}

func scoreColumn(name string) column[standing] {
	return figure(name, 0, func(r standing) string { return message.Tenths(r.Score) })
}

// calibratedColumns are a calibrated score and how sure it is.
func calibratedColumns() []column[standing] {
	interval := figure("±", 0, func(r standing) string { return margin(r.Low, r.High, message.Whole) })
	return []column[standing]{scoreColumn("Score"), interval, boardsColumn(3)}
}

// margin writes half of an interval, if there is one.
func margin(low, high bench.Num, format func(float64) string) string {
	return some(bench.Num{V: (high.V - low.V) / 2, OK: low.OK && high.OK}, format)
}

const aboutInterval = "± is its 90% interval."

func overallView(m leaderboard.Measure) *tableView {
	v := &tableView{query: leaderboard.Query{By: m}, by: m.ID, title: "by " + measureName(m)}
	if m.ID == leaderboard.Index.ID {
		v.about = message.Text("An index of 50 is average on the boards that tested a model.")
		v.needs = "A model needs results on five boards in two categories."
		v.columns = []column[standing]{scoreColumn("Index"), boardsColumn(1)}
		return v
	}
	v.about = message.Text("A score of 50 is average. " + aboutInterval)
	v.needs = "A model needs a result on a board that counts."
	v.columns = calibratedColumns()
	return v
}

func rankRange(e bench.Estimate) string {
	if e.BestRank == e.WorstRank {
		return positive(e.BestRank)
	}
	return positive(e.BestRank) + "–" + positive(e.WorstRank)
}

// categoryView ranks a category or, where that would list too few models, shows its main board.
func (svc *Service) categoryView(category bench.Category, by bench.Ranking, allEfforts bool) *tableView {
	q := leaderboard.Query{By: leaderboard.InCategory(by, category), AllEfforts: allEfforts}
	boards := slices.DeleteFunc(slices.Clone(svc.Snapshot.Boards), func(b *bench.Board) bool { return b.Category != category || b.Mode != "" })
	if len(boards) > 0 && leaderboard.TooFew(svc.Snapshot, q) {
		v := boardView(slices.MinFunc(boards, leaderboard.ByUsefulness))
		v.about = slices.Concat(message.Textf("%s has too few models for a ranking of its own. ", q.By.Name), v.about)
		v.subject, v.by = string(category), string(by)
		return v
	}
	v := &tableView{query: q, subject: string(category), by: string(by), title: "in " + categoryName(category)}
	if by == bench.Calibrated {
		v.about = message.Text("Score leans on results in " + categoryName(category) + ". " + aboutInterval)
		v.needs = "A model needs a result on one of its boards."
		v.columns = calibratedColumns()
		return v
	}
	bandDrop := 0
	if allEfforts {
		bandDrop = 1
	}
	v.about = message.Text("Score is the mean percentile, recent results counting more; the band runs from the worst board to the best.")
	v.needs = "A model needs results on two of its boards."
	v.columns = []column[standing]{scoreColumn("Score"), figure("Band", bandDrop, func(r standing) string { return band(r.Low.V, r.High.V) }), boardsColumn(3)}
	return v
}

func boardView(b *bench.Board) *tableView {
	return &tableView{
		query: leaderboard.Query{By: leaderboard.OfBoard(b)}, subject: b.ID, title: "on " + b.Name,
		about: message.Line{{Text: b.Name, URL: b.URL}, {Text: ": " + aboutBoard(b) + "."}},
		columns: []column[standing]{
			figure("Score", 0, func(r standing) string { return message.Score(b, r.Score) }),
			figure("±", 3, func(r standing) string { return margin(r.Low, r.High, message.Tenths) }),
			figure("Date", 4, func(r standing) string { return string(r.row.Result.Date) }),
		},
	}
}

// measureView orders by a measure: all models, or those within a category or a board.
func measureView(m leaderboard.Measure, within *tableView, allEfforts bool) *tableView {
	v := &tableView{query: leaderboard.Query{By: m}, by: m.ID, title: "by " + measureName(m), about: message.Text(aboutMeasure(m))}
	if m.ID != leaderboard.Price.ID { // every leaderboard has that column
		v.columns = []column[standing]{figure(heading(m), 0, func(r standing) string { return m.Format(r.Score) })}
	}
	if within == nil {
		drop := len(v.columns) // a phone has room for the score only where no other column takes it
		if allEfforts {
			drop++
		}
		v.columns = append(v.columns, number("Overall", drop, message.Tenths, func(r standing) bench.Num { return r.Calibrated }))
		return v
	}
	place := " Place is the rank " + within.title
	if !allEfforts {
		place += ", at the model's best effort there"
	}
	v.query.Within, v.subject = &within.query.By, within.subject
	v.title = within.title + " " + v.title
	v.about = append(v.about, message.Span{Text: place + "."})
	v.columns = append(v.columns, figure("Place", 0, func(r standing) string {
		if r.row.Place == nil {
			return ""
		}
		return positive(r.row.Place.Rank)
	}))
	return v
}

func aboutBoard(b *bench.Board) string {
	facts := []string{around("by ", b.Publisher, ""), around("version ", b.Version, ""), around("dated ", string(b.Date), "")}
	if b.Retired {
		facts = append(facts, "retired", around("succeeded by ", b.SupersededBy, ""))
	} else if b.Frozen {
		facts = append(facts, "frozen")
	}
	if b.Scale == bench.Points {
		facts = append(facts, around("in ", b.Unit, ""))
	}
	if b.LowerIsBetter {
		facts = append(facts, "lower is better")
	}
	weight := "not counted"
	if b.Counted {
		weight = "weight " + command.Number(b.Weight)
	} else if b.Fitted {
		weight = "counted only in the calibrated score"
	}
	return dotted(append(facts, categoryName(b.Category), weight)...)
}
