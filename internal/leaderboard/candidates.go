package leaderboard

import (
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// candidates is every row that the query may show, best first and not yet ranked.
func (q Query) candidates(s *bench.Snapshot) []Row {
	var rows []Row
	switch {
	case q.Within != nil:
		rows = q.rowsWithin(s)
	case q.By.Kind == KindBoard:
		rows = boardRows(q.By.Board)
	case q.By.Kind == KindRollup && q.AllEfforts:
		rows = q.By.everyRollup(s)
	case q.By.IsRanking():
		rows = q.By.rows(s.Ranked(bench.Ranking(q.By.ID)))
	case q.By.Kind == KindCost, q.By.Kind == KindContext, q.By.Kind == KindCategoryScore: // the cheapest of all are models that nobody has tested
		rows = q.By.rows(s.Ranked(Default))
	default:
		rows = q.By.rows(everyConfiguration(s))
	}
	if q.By.Kind == KindCost {
		rows = slices.DeleteFunc(rows, func(r Row) bool { return !price.Sells(r.Model, s.Date) })
	}
	return rows
}

// rows is the configurations that have the measure, best first.
func (m Measure) rows(configs []*bench.Configuration) []Row {
	rows := make([]Row, 0, len(configs))
	for _, c := range configs {
		if v := m.Of(c); v.OK {
			rows = append(rows, m.row(c, v.V))
		}
	}
	slices.SortFunc(rows, m.order)
	return rows
}

func (m Measure) row(c *bench.Configuration, score float64) Row {
	r := Row{Configuration: c, Score: score, Boards: c.Calibrated.Boards}
	switch {
	case m.Kind == KindBoard:
		return resultRow(c.ResultOn(m.Board))
	case m.Kind == KindRollup:
		r.Band, _ = c.Rollup(m.Category)
		r.Low, r.High = bench.Some(r.Band.Low), bench.Some(r.Band.High)
		r.Boards = r.Band.Boards
	case m.Kind == KindCategoryScore:
		in, _ := c.CategoryScore(m.Category)
		r.Low, r.High = bench.Some(in.Low), bench.Some(in.High)
		r.Boards = in.Boards
	case m.IsRanking() && m.ID == string(bench.Index):
		r.Boards = c.Coverage
	case m.IsRanking():
		r.Low, r.High = bench.Some(c.Calibrated.Low), bench.Some(c.Calibrated.High)
	}
	return r
}

func resultRow(r *bench.Result) Row {
	return Row{Configuration: r.Configuration, Score: r.Score, Low: r.Low, High: r.High, Result: r}
}

func boardRows(b *bench.Board) []Row {
	rows := make([]Row, len(b.Results))
	for i, r := range b.Results {
		rows[i] = resultRow(r)
	}
	return rows
}

// everyRollup includes the roll-ups that rest only on frozen boards.
func (m Measure) everyRollup(s *bench.Snapshot) []Row {
	m.Of = func(c *bench.Configuration) bench.Num {
		r, ok := c.Rollup(m.Category)
		return bench.Num{V: r.Score, OK: ok}
	}
	return m.rows(everyConfiguration(s))
}

// rowsWithin puts the rows of a category or a board in another order.
func (q Query) rowsWithin(s *bench.Snapshot) []Row {
	within := Rank(s, Query{By: *q.Within, AllEfforts: q.AllEfforts}).Rows
	places := map[*bench.Configuration]*Row{}
	var configs []*bench.Configuration
	for i, r := range within {
		// Another effort's speed or cost would say little of the run that earned the place, so it only stands in.
		efforts := r.Model.Configurations
		isScore := q.By.IsRanking()
		earned := !isScore && q.By.Of(r.Configuration).OK
		if q.AllEfforts || earned {
			efforts = []*bench.Configuration{r.Configuration}
		}
		for _, c := range efforts {
			places[c] = &within[i]
		}
		configs = append(configs, efforts...)
	}
	rows := q.By.rows(configs)
	for i := range rows {
		rows[i].Place = places[rows[i].Configuration]
	}
	return rows
}

func everyConfiguration(s *bench.Snapshot) []*bench.Configuration {
	configs := make([]*bench.Configuration, 0, len(s.Models))
	for _, m := range s.Models {
		configs = append(configs, m.Configurations...)
	}
	return configs
}
