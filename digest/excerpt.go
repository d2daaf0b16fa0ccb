package digest

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
)

const (
	excerptLeaders    = 3 // the rows at the head of a table that are always kept
	excerptNeighbours = 2 // above and below the event's own
	excerptResults    = 12
)

// AddExcerpts gives each public event the figures that it rests on, from the snapshot of its day.
func AddExcerpts(s *bench.Snapshot, events []bench.Event) {
	x := excerpter{s, map[string]func() indexedTable{}}
	for _, by := range []bench.Ranking{bench.Calibrated, bench.Index} {
		x.tables[string(by)] = sync.OnceValue(func() indexedTable { return indexTable(leaderboard.Overall(s, by)) })
	}
	for _, b := range s.Boards {
		x.tables[b.ID] = sync.OnceValue(func() indexedTable { return indexTable(leaderboard.OnBoard(b)) })
	}
	for i, e := range events {
		if e.Audience != bench.Watchers {
			events[i].Excerpts = slices.DeleteFunc(x.excerpts(e), func(part bench.Excerpt) bool { return len(part.Rows) == 0 })
		}
	}
}

type excerpter struct {
	snapshot *bench.Snapshot
	tables   map[string]func() indexedTable // by what an event calls its board
}

// indexedTable knows each model's first row, so that a day of many events does not search the table for each.
type indexedTable struct {
	leaderboard.Table
	rowOf map[*bench.Model]int
}

func indexTable(t leaderboard.Table) indexedTable {
	rowOf := make(map[*bench.Model]int, len(t.Rows))
	for i, r := range slices.Backward(t.Rows) {
		rowOf[r.Model] = i
	}
	return indexedTable{t, rowOf}
}

func (x excerpter) excerpts(e bench.Event) []bench.Excerpt {
	m := x.snapshot.Model(e.Model)
	switch {
	case e.Kind == bench.SourceStale:
		return []bench.Excerpt{faults(x.snapshot.Source(e.Source))}
	case m == nil, e.Kind == bench.Retracted, e.Kind == bench.Retiring:
		return nil
	case e.Kind == bench.PriceChange:
		return []bench.Excerpt{x.resellers(m, e.Facts.Others), x.prices(m)}
	case overall(e):
		return []bench.Excerpt{x.standing(e.Board, m), x.results(m, e.Facts)}
	case e.Kind == bench.RankChange:
		return []bench.Excerpt{x.standing(e.Board, m)}
	}
	return []bench.Excerpt{x.standing(string(leaderboard.Default), m), x.results(m, e.Facts), x.prices(m)}
}

// standing is the head of a table, and the rows around the model's.
func (x excerpter) standing(board string, m *bench.Model) (part bench.Excerpt) {
	if x.tables[board] == nil {
		return part
	}
	table := x.tables[board]()
	own, listed := table.rowOf[m]
	if !listed {
		return part
	}
	part.Title = table.By.Name
	for i := 0; i < min(len(table.Rows), own+excerptNeighbours+1); i++ {
		if i == excerptLeaders {
			i = max(i, own-excerptNeighbours)
		}
		r := table.Rows[i]
		row := bench.ExcerptRow{Figure: table.By.Format(r.Score)}
		if r.Result != nil {
			row = x.result(r.Result)
		}
		row.Name, row.Rank, row.Subject = r.Name(), r.RankText(), i == own
		part.Rows = append(part.Rows, row)
	}
	return part
}

// results is the model's best result on each board: those that the event names, then the most telling.
func (x excerpter) results(m *bench.Model, named bench.Facts) bench.Excerpt {
	var results []*bench.Result
	for _, c := range m.Configurations {
		for _, r := range c.Results {
			if r.Rank > 0 || r.SelfReported {
				results = append(results, r)
			}
		}
	}
	namedBoards := slices.Concat(named.New, named.Revised, []string{named.Board})
	isNamed := func(r *bench.Result) int {
		if slices.Contains(namedBoards, r.Board.Name) {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(results, func(a, b *bench.Result) int {
		return cmp.Or(isNamed(b)-isNamed(a), leaderboard.ByUsefulness(a.Board, b.Board))
	})
	part := bench.Excerpt{Title: "Its results"}
	if most := max(excerptResults, len(namedBoards)); len(results) > most {
		part.Title = "Its main results, of " + message.Count(len(results), "board")
		results = results[:most]
	}
	for _, r := range results {
		row := x.result(r)
		row.Name, row.Rank = r.Board.Name, leaderboard.ResultRank(r)
		part.Rows = append(part.Rows, row)
	}
	return part
}

func (x excerpter) result(r *bench.Result) bench.ExcerptRow {
	return bench.ExcerptRow{
		Figure:    message.Score(r.Board, r.Score) + leaderboard.ResultMarks(r).Aside(),
		Publisher: leaderboard.Publisher(x.snapshot, r.Board), URL: r.Link(), Source: r.Board.Source,
	}
}

// prices is the list price, and what the other catalogues said. A negotiated price is never in news.
func (x excerpter) prices(m *bench.Model) bench.Excerpt {
	part := bench.Excerpt{Title: "Its price per 1M tokens"}
	p := m.ListPrice
	if p == nil {
		return part
	}
	listed := x.quote("List price", p.Rates, p.Origin)
	if p.Basis == bench.MedianPrice {
		listed.Name = "Median of " + message.Count(p.Providers, "seller")
	}
	listed.URL = cmp.Or(p.URL, listed.URL)
	part.Rows = append(part.Rows, listed)
	for _, check := range p.Checks {
		part.Rows = append(part.Rows, x.quote("Cross-check", check.Rates, check.Origin))
	}
	return part
}

// resellers is the price at each of the sellers that an event names, cheapest first.
func (x excerpter) resellers(m *bench.Model, named []string) bench.Excerpt {
	offers := slices.SortedFunc(maps.Values(m.Resellers()), func(a, b *bench.SellerOffer) int {
		return cmp.Or(cmp.Compare(a.Rates.Blended(), b.Rates.Blended()), cmp.Compare(a.Seller, b.Seller))
	})
	part := bench.Excerpt{Title: "The resellers that moved, per 1M tokens"}
	for _, o := range offers {
		if seller := names.SellerName(o.Seller); slices.Contains(named, seller) {
			part.Rows = append(part.Rows, x.quote(seller, o.Rates, *o.Origin))
		}
	}
	return part
}

func (x excerpter) quote(name string, rates bench.Rates, from bench.Origin) bench.ExcerptRow {
	row := bench.ExcerptRow{Name: name, Figure: message.Rates(rates), Source: from.Source}
	if source := x.snapshot.Source(from.Source); source != nil {
		row.Publisher, row.URL = source.Name, source.URL
	}
	return row
}

func faults(source *bench.Source) bench.Excerpt {
	part := bench.Excerpt{Title: "What was wrong"}
	if source == nil {
		return part
	}
	for _, fault := range source.Faults {
		part.Rows = append(part.Rows, bench.ExcerptRow{Name: cmp.Or(fault.Board, source.Name), Figure: fault.Cause, Source: source.ID})
	}
	return part
}
