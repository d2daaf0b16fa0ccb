package site

import (
	"context"
	"path"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
)

// figure is a chart on a page.
type figure struct {
	*chart.Plot
	Sets    []tab
	Picture string // the path of the chart as a file, if it has one
}

var chartSets = []struct {
	set  chart.Set
	name string
}{{chart.Default, "Frontier"}, {chart.Top50, "Top 50"}, {chart.All, "All"}}

// frontierPath lacks its ending: a slash for the page, or an extension for a picture.
func frontierPath(y leaderboard.Measure, set chart.Set) string {
	return "/charts/frontier/" + y.ID + "/" + string(set)
}

func (sc *siteCache) againstCost(y leaderboard.Measure, set chart.Set) (*chart.Chart, error) {
	if y.ID == string(leaderboard.Default) && set == chart.Default {
		return sc.frontier()
	}
	return chart.Frontier(sc.snapshot, leaderboard.TaskCost, y, set)
}

// frontierFigure is nil where there is nothing to draw.
func (sc *siteCache) frontierFigure(y leaderboard.Measure, set chart.Set) *figure {
	c, err := sc.againstCost(y, set)
	if err != nil {
		return nil
	}
	f := &figure{Plot: c.Plot(), Picture: frontierPath(y, set) + ".svg"}
	for _, s := range chartSets {
		f.Sets = append(f.Sets, tab{s.name, frontierPath(y, s.set) + "/", s.set == set})
	}
	return f
}

// chosenFrontier reads the measure and the set from the path.
func (r *request) chosenFrontier() (leaderboard.Measure, chart.Set, error) {
	if y, ok := leaderboard.Find(r.snapshot, r.arg(0)); ok {
		for _, s := range chartSets {
			if string(s.set) == r.arg(1) {
				return y, s.set, nil
			}
		}
	}
	return leaderboard.Measure{}, "", notFound("There is no such chart.")
}

func frontierPage(_ context.Context, r *request) (*response, error) {
	y, set, err := r.chosenFrontier()
	if err != nil {
		return nil, err
	}
	f := r.frontierFigure(y, set)
	if f == nil {
		return nil, notFound("There is no such chart: no model has both figures.")
	}
	return r.show("chart", page{Title: y.Name + " against task cost", Description: f.Subtitle, Data: f})
}

func frontierImage(_ context.Context, r *request) (*response, error) {
	y, set, err := r.chosenFrontier()
	if err != nil {
		return nil, err
	}
	return r.picture(r.againstCost(y, set))
}

// effortsChart sets a model's efforts among those that its verdict names.
func (sc *siteCache) effortsChart(m *bench.Model) (*chart.Chart, error) {
	return chart.Efforts(sc.snapshot, m, sc.neighbours(m))
}

func effortsImage(_ context.Context, r *request) (*response, error) {
	m, err := r.model(r.arg(0))
	if err != nil {
		return nil, err
	}
	return r.picture(r.effortsChart(m))
}

func trendImage(ctx context.Context, r *request) (*response, error) {
	m, err := r.model(r.arg(0))
	if err != nil {
		return nil, err
	}
	points, err := r.trend(ctx, m)
	if err != nil {
		return nil, err
	}
	return r.picture(chart.Trend(r.snapshot, []chart.Series{{Model: m, Points: points}}, leaderboard.Default))
}

// mediaFigure is nil without prices to plot.
func (sc *siteCache) mediaFigure(table leaderboard.Media) *figure {
	c, err := chart.Media(sc.snapshot, table)
	if err != nil {
		return nil
	}
	if plot := c.Plot(); plot != nil {
		return &figure{Plot: plot, Picture: "/charts/media/" + string(table.Mode) + ".svg"}
	}
	return nil
}

func mediaImage(_ context.Context, r *request) (*response, error) {
	mode := bench.Mode(r.arg(0))
	if !slices.Contains(bench.Modes, mode) {
		return nil, notFound("There is no such chart.")
	}
	return r.picture(chart.Media(r.snapshot, leaderboard.RankMedia(r.snapshot, mode)))
}

// picture draws a chart in the format that the path names. The reason why there is none is fit to show.
func (r *request) picture(c *chart.Chart, why error) (*response, error) {
	if why != nil {
		return nil, notFound("There is no such chart: %v", why)
	}
	if path.Ext(r.path) == ".png" {
		body, err := c.PNG()
		return &response{body: body, mediaType: "image/png"}, err
	}
	body, err := c.SVG()
	return &response{body: body, mediaType: "image/svg+xml"}, err
}
