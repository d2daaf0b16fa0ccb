package answer

import (
	"cmp"
	"slices"
	"strconv"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
	"benchwatch/internal/message"
	"benchwatch/internal/score"
)

const aboutScores = "Idx is the index over n boards, where 50 is average. Cal. is the calibrated score, which also allows for how hard each board is."

// A leaderboard is one order of configurations, with how to show it.
type leaderboard struct {
	id          string
	subject, by string // the words of top that name it
	title       string // follows "Top 10"
	about       message.Line
	needs       string // why it may be empty
	rows        []place
	columns     []column[standing]
	shows       func(*sheet, place) marks
	tied        func(above, below place) bool // nil if it has no ties
	tie         string                        // what a tie is
	moves       bool                          // the snapshot knows last week's ranks
}

// A place is a row of a leaderboard.
type place struct {
	config    *bench.Configuration
	rank      int
	score     float64
	low, high bench.Num
	boards    int           // of a roll-up
	result    *bench.Result // on a board
	within    *place        // on the leaderboard that this one reorders, perhaps at another effort
}

func (d *Service) leaderboard(t command.Top) (*leaderboard, error) {
	// "top by:coding" is "top coding", but "by:agent" is the cost of that workload.
	if _, isWorkload := bench.FindWorkload(t.By); t.Subject == "" && !isWorkload {
		t.Subject, t.By = cmp.Or(t.By, string(d.ranking())), ""
	}
	var lb *leaderboard
	category, isCategory := command.Category(t.Subject)
	if isCategory {
		lb = d.rollups(category, t.All)
	} else if b := d.board(t.Subject); b != nil {
		lb = onBoard(b, t.All)
	} else if t.Subject != "" && t.By != "" {
		return nil, d.unknownFigure(t.Subject, func(id string) string { t.Subject = id; return topCommand(t) })
	} else {
		t.Subject, t.By = "", t.Subject+t.By
	}
	if t.By == "" {
		return lb, nil
	}
	m, ok := measure.Find(d.Snapshot, t.By)
	switch {
	case !ok:
		return nil, d.unknownFigure(t.By, func(id string) string { t.By = id; return topCommand(t) })
	case lb == nil && m.IsRanking():
		return d.overall(bench.Ranking(m.ID), t.All), nil
	case isCategory && m.ID == string(bench.Calibrated):
		return d.bySkill(category, lb, t.All), nil
	}
	return d.byMeasure(m, lb, t.All)
}

// ranking is the overall order that news follows.
func (d *Service) ranking() bench.Ranking { return cmp.Or(d.config.News.Ranking, bench.Index) }

// ties marks the rows that tie with the first of their group.
func (lb *leaderboard) ties(rows []place) []bool {
	return measure.Ties(rows, func(p place) int { return p.rank }, func(head, p place) bool { return lb.tied != nil && lb.tied(head, p) })
}

func withinMargin(above, below place) bool { return measure.Near(above.score, below.score) }

func indexColumn(drop int) column[standing] {
	return figure("Index", drop, func(r standing) string { return some(r.Index, tenths) })
}

func coverageColumn(drop int) column[standing] {
	return figure("n", drop, func(r standing) string { return positive(r.Coverage) })
}

func bandColumn(name string, drop int) column[standing] {
	return figure(name, drop, func(r standing) string { return command.If(r.Low.OK && r.High.OK, band(r.Low.V, r.High.V)) })
}

func (d *Service) overall(by bench.Ranking, allEfforts bool) *leaderboard {
	calibrated := figure("Cal.", 0, func(r standing) string { return some(r.Calibrated, tenths) })
	index := indexColumn(0)
	index.Name = "Idx" // both scores have to fit a phone
	if allEfforts && by == bench.Calibrated {
		index.Drop = 3
	} else if allEfforts {
		calibrated.Drop = 3
	}
	lb := &leaderboard{
		id: string(by), by: string(by), about: message.Text(aboutScores), needs: "A model needs results on five boards in two categories.",
		shows: func(s *sheet, p place) marks { return s.showsScore(p.config) },
		tied:  withinMargin, tie: "within 1.0 point", moves: !allEfforts && len(d.Snapshot.Before) > 0,
	}
	if by == bench.Calibrated {
		lb.title = "by calibrated score"
		ranks := figure("Ranks", 4, func(r standing) string { return rankRange(r.config.Calibrated) })
		lb.columns = []column[standing]{calibrated, bandColumn("90%", 5), ranks, index, coverageColumn(0)}
	} else {
		lb.title = "by index"
		lb.columns = []column[standing]{index, calibrated, coverageColumn(0)}
	}
	configs := d.Snapshot.Ranked(by)
	if !allEfforts {
		configs = bench.BestOfEach(configs)
	}
	lb.rows = make([]place, len(configs))
	for i, c := range configs {
		lb.rows[i] = place{config: c, rank: i + 1, score: c.Score(by).V}
		if by == bench.Calibrated {
			lb.rows[i].low, lb.rows[i].high = bench.Some(c.Calibrated.Low), bench.Some(c.Calibrated.High)
		}
	}
	return lb
}

func rankRange(e bench.Estimate) string {
	if e.BestRank == e.WorstRank {
		return positive(e.BestRank)
	}
	return strconv.Itoa(e.BestRank) + "–" + strconv.Itoa(e.WorstRank)
}

func (d *Service) rollups(category bench.Category, allEfforts bool) *leaderboard {
	table := score.RollupTable(d.Snapshot, category, allEfforts)
	if b := d.mainBoard(category); len(table) == 0 && b != nil {
		lb := onBoard(b, allEfforts)
		lb.about = slices.Concat(message.Textf("%s has no roll-up, since no model is on two of its boards. ", capital(categoryName(category))), lb.about)
		lb.subject = string(category)
		return lb
	}
	bandDrop := 0
	if allEfforts {
		bandDrop = 1
	}
	lb := &leaderboard{
		id: string(category), subject: string(category), title: "in " + categoryName(category),
		about: message.Text("Score is the mean percentile on n boards, recent results counting more; the band runs from the worst to the best of them."),
		needs: "A model needs results on two of its boards.",
		columns: []column[standing]{
			figure("Score", 0, func(r standing) string { return tenths(r.Score) }), bandColumn("Band", bandDrop), coverageColumn(0),
		},
		shows: func(s *sheet, p place) marks {
			return s.shows(measure.Evidence{Results: inCategory(p.config, category)})
		},
		tied: func(above, below place) bool { return above.rank == below.rank }, tie: "within 1.0 point",
	}
	for _, row := range table {
		r := row.Rollup
		lb.rows = append(lb.rows, place{config: row.Configuration, rank: row.Rank, score: r.Score, low: bench.Some(r.Low), high: bench.Some(r.High), boards: r.Boards})
	}
	return lb
}

// mainBoard is a category's most useful board, or nil if it has none.
func (d *Service) mainBoard(category bench.Category) (best *bench.Board) {
	for _, b := range d.Snapshot.Boards {
		if b.Category == category && b.Mode == "" && (best == nil || byUsefulness(b, best) < 0) {
			best = b
		}
	}
	return best
}

func inCategory(c *bench.Configuration, category bench.Category) []*bench.Result {
	var out []*bench.Result
	for _, r := range c.Results {
		if r.Board.Category == category && !r.Board.Composite {
			out = append(out, r)
		}
	}
	return out
}

func onBoard(b *bench.Board, allEfforts bool) *leaderboard {
	lb := &leaderboard{
		id: b.ID, subject: b.ID, title: "on " + b.Name,
		about: message.Line{{Text: b.Name, URL: b.URL}, {Text: ": " + aboutBoard(b) + "."}},
		columns: []column[standing]{
			figure("Score", 0, func(r standing) string { return message.Score(b, r.Score) }),
			figure("±", 3, func(r standing) string { return command.If(r.Low.OK && r.High.OK, tenths((r.High.V-r.Low.V)/2)) }),
			figure("Date", 4, func(r standing) string { return string(r.result.Date) }),
		},
		shows: func(s *sheet, p place) marks {
			return s.shows(measure.Evidence{Results: []*bench.Result{p.result}}) | resultMarks(p.result)
		},
		tied: func(above, below place) bool { return measure.Tied(above.result, below.result) },
		tie:  "level, or within that row's interval",
	}
	results, ranks := measure.Placings(b, allEfforts)
	for i, r := range results {
		lb.rows = append(lb.rows, place{config: r.Configuration, rank: ranks[i], score: r.Score, low: r.Low, high: r.High, result: r})
	}
	return lb
}

// add ranks a row after the others. Equal scores share a rank.
func (lb *leaderboard) add(p place) {
	p.rank = len(lb.rows) + 1
	if last := len(lb.rows) - 1; last >= 0 && lb.rows[last].score == p.score {
		p.rank = lb.rows[last].rank
	}
	lb.rows = append(lb.rows, p)
}

func aboutBoard(b *bench.Board) string {
	weight := "not in the index"
	if b.Counted {
		weight = "weight " + command.Number(b.Weight) + " in the index"
	}
	return dotted(around("by ", b.Publisher, ""), around("version ", b.Version, ""), around("dated ", string(b.Date), ""),
		command.If(b.Frozen, "frozen"), command.If(b.Scale == bench.Points, around("in ", b.Unit, "")), command.If(b.LowerIsBetter, "lower is better"),
		categoryName(b.Category), weight)
}
