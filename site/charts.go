package site

import (
	"context"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/chart"
	"benchwatch/internal/leaderboard"
)

// figure is a chart as a page refers to it. A chart that cannot be drawn has none.
type figure struct {
	Name, Path, Alt string
}

type chartSet struct {
	id, name string
	set      chart.Set
}

var chartSets = []chartSet{
	{"default", "Frontier", chart.Default},
	{"top50", "Top 50", chart.Top50},
	{"all", "All", chart.All},
}

func (e *siteCache) againstCost(y leaderboard.Measure, set chart.Set) (*chart.Chart, error) {
	return chart.Frontier(e.snapshot, leaderboard.TaskCost, y, set)
}

func (e *siteCache) frontierFigures(y leaderboard.Measure) []figure {
	var figures []figure
	for _, s := range chartSets {
		if c, err := e.againstCost(y, s.set); err == nil {
			figures = append(figures, figure{s.name, "/charts/frontier/" + y.ID + "/" + s.id + ".svg", c.Alt})
		}
	}
	return figures
}

func frontierImage(_ context.Context, r *request) (*response, error) {
	i := slices.IndexFunc(chartSets, func(s chartSet) bool { return s.id == r.arg(1) })
	y, ok := leaderboard.Find(r.snapshot, r.arg(0))
	if !ok || i < 0 {
		return nil, notFound("There is no such chart.")
	}
	return svg(r.againstCost(y, chartSets[i].set))
}

func (e *siteCache) trendChart(m *bench.Model, points []bench.Point) (*chart.Chart, error) {
	return chart.Trend(e.snapshot, []chart.Series{{Model: m, Points: points}}, leaderboard.Default)
}

func (e *siteCache) trendFigure(m *bench.Model, points []bench.Point) *figure {
	flat := m.CalibratedRank == 0 && len(changes(points)) < 2
	if len(points) < 2 || flat || !e.featured(m) {
		return nil
	}
	c, err := e.trendChart(m, points)
	if err != nil {
		return nil
	}
	return &figure{c.Title, "/charts/trend/" + m.ID + ".svg", c.Alt}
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
	return svg(r.trendChart(m, points))
}

func (e *siteCache) mediaFigure(table leaderboard.Media) *figure {
	c, err := chart.Media(e.snapshot, table)
	if err != nil {
		return nil
	}
	return &figure{c.Title, "/charts/media/" + string(table.Mode) + ".svg", c.Alt}
}

func mediaImage(_ context.Context, r *request) (*response, error) {
	mode := bench.Mode(r.arg(0))
	if !slices.Contains(bench.Modes, mode) {
		return nil, notFound("There is no such chart.")
	}
	return svg(chart.Media(r.snapshot, leaderboard.RankMedia(r.snapshot, mode)))
}

// svg draws a chart. The reason why there is none is fit to show.
func svg(c *chart.Chart, why error) (*response, error) {
	if why != nil {
		return nil, notFound("There is no such chart: %v", why)
	}
	body, err := c.SVG()
	return &response{body: body, mediaType: "image/svg+xml"}, err
}
