package site

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// overall lists the scores that have a page of their own.
var overall = []leaderboard.Measure{leaderboard.Calibrated, leaderboard.Index, leaderboard.Quality, leaderboard.Value, leaderboard.Reliability}

// rankingData is what the pages of rankings and categories share.
type rankingData struct {
	By                            leaderboard.Measure
	Table                         listing
	Rankings, Categories, Efforts []tab
}

func rankingPath(id string) string {
	if id == string(leaderboard.Default) {
		return "/"
	}
	return "/rankings/" + id + "/"
}

func categoryPath(c bench.Category) string { return "/categories/" + string(c) + "/" }

// rankingData takes the path of the page with each model's best effort.
func (r *request) rankingData(by leaderboard.Measure, path string, table listing) rankingData {
	data := rankingData{By: by, Table: table, Efforts: r.effortTabs(path)}
	for _, m := range overall {
		if m.IsRanking() || m.Available(r.snapshot) {
			data.Rankings = append(data.Rankings, r.tab(m.Name, rankingPath(m.ID), rankingPath(m.ID) == path))
		}
	}
	for _, c := range bench.Categories {
		if c == by.Category || len(r.categories()[c].Rows) > 0 {
			data.Categories = append(data.Categories, r.tab(message.Heading(c), categoryPath(c), c == by.Category))
		}
	}
	return data
}

func (r *request) effortTabs(path string) []tab {
	return []tab{r.tab("Best effort", path, !r.allEfforts()), r.tab("All efforts", path+"all/", r.allEfforts())}
}

func findOverall(id string) (leaderboard.Measure, error) {
	ids := each(overall, func(m leaderboard.Measure) string { return m.ID })
	if i := slices.Index(ids, id); i >= 0 {
		return overall[i], nil
	}
	return leaderboard.Measure{}, notFound("There is no ranking by %s. There are: %s.", quote(id), strings.Join(ids, ", "))
}

func rankingPage(ctx context.Context, r *request) (*response, error) {
	by, err := findOverall(cmp.Or(r.arg(0), string(leaderboard.Default)))
	if err != nil {
		return nil, err
	}
	return r.rankTable(leaderboard.Query{By: by, AllEfforts: r.allEfforts()}).serve(r, func(table listing) (*response, error) {
		data := r.rankingData(by, rankingPath(by.ID), table)
		if r.path == "/" {
			return r.frontPage(ctx, data)
		}
		return r.show("leaderboard", page{Title: table.Name, Description: "Language models by " + by.Name + ", with their prices.", Data: struct {
			rankingData
			Chart *figure
		}{data, r.frontierFigure(by, chart.Default)}})
	})
}

func categoryPage(_ context.Context, r *request) (*response, error) {
	category := bench.Category(r.arg(0))
	if !slices.Contains(bench.Categories, category) {
		return nil, notFound("There is no category %s.", quote(r.arg(0)))
	}
	ranking, path := leaderboard.Default, categoryPath(category)
	if strings.Contains(r.pattern, "/roll-up/") {
		ranking, path = bench.Index, path+"roll-up/"
	}
	by := leaderboard.InCategory(ranking, category)
	return r.rankTable(leaderboard.Query{By: by, AllEfforts: r.allEfforts()}).serve(r, func(table listing) (*response, error) {
		measures := []tab{
			r.tab("Calibrated score", categoryPath(category), ranking != bench.Index),
			r.tab("Percentiles", categoryPath(category)+"roll-up/", ranking == bench.Index),
		}
		return r.show("category", page{Title: by.Name, Description: "The best language models for " + strings.ToLower(by.Name) + ", with their prices.", Data: struct {
			rankingData
			IsRollup bool
			Measures []tab
			Boards   []*bench.Board
		}{r.rankingData(by, path, table), ranking == bench.Index, measures, boardsIn(r.snapshot, category)}})
	})
}
