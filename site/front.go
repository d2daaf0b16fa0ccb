package site

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
	"benchwatch/internal/verdict"
)

const (
	frontItems = 5  // launches, and endings
	newDays    = 14 // back from the latest launch, so that the list never empties
	soonDays   = 90
)

// answer names one model, for a reader who has five seconds.
type answer struct {
	Question string
	Term     string
	leaderboard.Row
	Marks  []string
	Remark string
}

// launch is a new model, with where it stands today.
type launch struct {
	newsItem
	Page, Today string
}

type frontData struct {
	rankingData
	Answers  []answer
	Launches []launch
	Endings  []ending
	Chart    *figure
}

func (r *request) frontPage(ctx context.Context, ranking rankingData) (*response, error) {
	launches, err := r.latestLaunches(ctx)
	if err != nil {
		return nil, err
	}
	data := frontData{ranking, r.answers(), launches, r.endingSoon(), r.frontierFigure(ranking.By, chart.Default)}
	summary := "Language models ranked across the public leaderboards, with prices, launches and end dates."
	for _, a := range data.Answers {
		summary += fmt.Sprintf(" %s: %s.", a.Question, a.Model.Name)
	}
	p := page{Title: "The best language models today", Description: summary, Data: data}
	if data.Chart != nil {
		p.Chart = frontierPath(ranking.By, chart.Default) + ".png"
	}
	return r.show("front", p)
}

// findAnswers goes by the table that stands under them, so that a reader can check each.
func (sc *siteCache) findAnswers() (answers []answer) {
	table := sc.overall()
	if len(table.Rows) == 0 {
		return nil
	}
	leader := table.Rows[0]
	add := func(question, term string, row leaderboard.Row, remark string) {
		marks := leaderboard.TaskCost.Evidence(row.Configuration).And(table.Evidence(row)).Marks(sc.snapshot)
		answers = append(answers, answer{question, term, row, (marks | leaderboard.ModelMarks(row.Model)).Words(), remark})
	}
	add("Best overall", "calibrated", leader, levelWith(table, leader))
	if row, ok := sc.bestValue(); ok {
		add("Best for the money", "best-value", row, behind(leader, row))
	}
	if i := slices.IndexFunc(table.Rows, func(row leaderboard.Row) bool { return row.Model.Open }); i >= 0 {
		add("Best open weights", "", table.Rows[i], behind(leader, table.Rows[i]))
	}
	return answers
}

// bestValue is the cheapest per task among the best. A settled score and a measured cost go before all else.
func (sc *siteCache) bestValue() (leaderboard.Row, bool) {
	field := only(first(sc.overall().Rows, verdict.MajorRank), func(row leaderboard.Row) bool {
		return row.TaskCost.USD.OK && !row.Model.Retired(sc.snapshot.Date)
	})
	if sure := only(field, func(row leaderboard.Row) bool { return row.TaskCost.Measured() && !row.Calibrated.Provisional }); len(sure) > 0 {
		field = sure
	}
	if len(field) == 0 {
		return leaderboard.Row{}, false
	}
	return slices.MinFunc(field, func(a, b leaderboard.Row) int { return cmp.Compare(a.TaskCost.USD.V, b.TaskCost.USD.V) }), true
}

func levelWith(table leaderboard.Table, leader leaderboard.Row) string {
	level := only(table.Rows[1:], func(row leaderboard.Row) bool { return row.Rank == leader.Rank })
	if len(level) == 0 {
		return "Ahead of all others."
	}
	return "Level with " + message.ListFirst(3, each(level, func(row leaderboard.Row) string { return row.Model.Name })) + "."
}

func behind(leader, row leaderboard.Row) string {
	if row.Rank == leader.Rank {
		return "As good as any."
	}
	return message.Tenths(leader.Score-row.Score) + " points behind the best."
}

// latestLaunches is the most important launches of the last fortnight that had any, less those since retracted.
func (sc *siteCache) latestLaunches(ctx context.Context) ([]launch, error) {
	var launches []newsItem
	retracted := map[string]bool{}
	for d, err := range sc.news.Digests(ctx) {
		if err != nil {
			return nil, err
		}
		if len(launches) > 0 && launches[0].Date.Sub(d.Date) > newDays {
			break
		}
		d.Recap = nil // its alerts are digests too
		for _, event := range feed.Stories(d) {
			if event.Kind == bench.Retracted {
				retracted[event.Amends] = true
			}
			if event.Kind == bench.NewModel && !retracted[event.ID] {
				launches = append(launches, newsItem{event})
			}
		}
	}
	slices.SortStableFunc(launches, func(a, b newsItem) int { return cmp.Compare(b.Weight, a.Weight) })
	launches = first(launches, frontItems)
	slices.SortStableFunc(launches, func(a, b newsItem) int { return cmp.Compare(b.Date, a.Date) })
	return each(launches, sc.launchToday), nil
}

func (sc *siteCache) launchToday(item newsItem) launch {
	l := launch{newsItem: item, Page: pathOfID(item.Model), Today: "no longer listed"}
	m := sc.snapshot.Model(sc.idToday(item.Model))
	if m == nil {
		return l
	}
	standing := "no score yet"
	if m.Media {
		standing = "image or video"
	} else if row, ranked := sc.overall().Find(m); ranked {
		standing = "rank " + row.RankText() + leaderboard.Provisional.When(row.Calibrated.Provisional).Aside()
	}
	l.Page, l.Today = pathOfID(m.ID), joinParts(m.Lab.Name, standing)
	return l
}

// endingSoon is the models that their own labs end next. Dates at other sellers fill any room that is left.
func (sc *siteCache) endingSoon() []ending {
	var ofLabs, elsewhere []ending
	named := map[*bench.Model]bool{}
	for _, end := range sc.endings(soonDays) {
		if named[end.Model] || !price.EndsModel(end.SellerOffer) || end.Earliest || !hasPage(end.Model) {
			continue
		}
		named[end.Model] = true
		if end.Own {
			ofLabs = append(ofLabs, end)
		} else {
			elsewhere = append(elsewhere, end)
		}
	}
	soon := first(append(ofLabs, elsewhere...), frontItems)
	slices.SortStableFunc(soon, func(a, b ending) int { return cmp.Compare(a.Retires, b.Retires) })
	return soon
}
