package site

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/price"
)

const (
	trendDays   = 365
	trendRows   = 10
	suggestions = 5
	longestID   = 200 // with an extension, it must fit a file name
)

// modelPath is "" for a model that only resellers offer, since the site links to none of those.
func modelPath(m *bench.Model) string {
	if m == nil || len(m.ID) > longestID || strings.Trim(m.ID, ".") == "" {
		return ""
	}
	if len(m.Listings) == 0 && len(measured(m)) == 0 {
		return ""
	}
	return "/models/" + m.ID + "/"
}

// measured is the model's configurations that have results.
func measured(m *bench.Model) []*bench.Configuration {
	return slices.DeleteFunc(leaderboard.Efforts(m), func(c *bench.Configuration) bool { return len(c.Results) == 0 })
}

// byTask orders results by category, then by the board's name.
func byTask(results []*bench.Result) []*bench.Result {
	return slices.SortedStableFunc(slices.Values(results), func(a, b *bench.Result) int {
		task := slices.Index(bench.Categories, a.Board.Category) - slices.Index(bench.Categories, b.Board.Category)
		return cmp.Or(task, cmp.Compare(a.Board.Name, b.Board.Name))
	})
}

func (e *siteCache) model(id string) (*bench.Model, error) {
	if m := e.snapshot.Model(id); m != nil {
		return m, nil
	}
	why := notFound("No model has the id %s. It may have been joined with another since this link was made.", quote(id))
	if len(id) <= longestID {
		why.Near = e.finder().Suggest(id, suggestions)
	}
	return nil, why
}

func modelsPage(_ context.Context, r *request) (*response, error) {
	models := slices.DeleteFunc(slices.Clone(r.snapshot.Models), func(m *bench.Model) bool { return modelPath(m) == "" })
	slices.SortStableFunc(models, func(a, b *bench.Model) int { return cmp.Compare(b.Released, a.Released) })
	return r.page("models", "Models", models)
}

type modelData struct {
	*bench.Model
	Best       *bench.Configuration // by the index; nil if unranked
	Calibrated *bench.Configuration // by the calibrated score
	Ranked     int                  // how many models have a rank
	Tasks      []leaderboard.Task
	Measured   []*bench.Configuration
	Costs      []cost
	Timed      *bench.Configuration // whose speed the costs' times assume
	Changes    []bench.Point
	Chart      *figure
	Feed       string
}

func modelPage(ctx context.Context, r *request) (*response, error) {
	m, err := r.model(r.arg(0))
	if err != nil {
		return nil, err
	}
	points, err := r.trend(ctx, m)
	if err != nil {
		return nil, err
	}
	s := r.snapshot
	data := modelData{
		Model: m, Best: leaderboard.Index.Best(m.Configurations), Calibrated: leaderboard.Calibrated.Best(m.Configurations), Measured: measured(m),
		Tasks: leaderboard.Tasks(m),
		Costs: costs(m, bench.Workloads), Timed: leaderboard.Timed(m), Changes: changes(points), Chart: r.trendFigure(m, points),
	}
	if data.Calibrated != nil {
		data.Ranked = len(bench.BestOfEach(s.ByCalibrated))
	}
	if r.featured(m) {
		data.Feed = "/feeds/model/" + m.ID
	}
	return r.page("model", m.Name, data)
}

// featured reports whether a model has a trend chart and feeds of its own. As files, those of the
// long tail would be most of an export's time and size.
func (e *siteCache) featured(m *bench.Model) bool {
	const top = 100
	within := func(rank int) bool { return rank > 0 && rank <= top }
	return !e.static || within(m.Rank) || within(m.CalibratedRank)
}

func (e *siteCache) trend(ctx context.Context, m *bench.Model) ([]bench.Point, error) {
	return e.opts.Store.Trend(ctx, m.ID, e.snapshot.Date.Add(-trendDays))
}

// changes is the latest days on which the rank, coverage or price was new, newest first.
func changes(points []bench.Point) []bench.Point {
	days := slices.CompactFunc(slices.Clone(points), func(a, b bench.Point) bool {
		return a.CalibratedRank == b.CalibratedRank && a.Coverage == b.Coverage && a.Price == b.Price
	})
	slices.Reverse(days)
	return days[:min(len(days), trendRows)]
}

// cost is the price and time of one request.
type cost struct {
	bench.Workload
	USD     float64   `json:"usd"`
	Cached  bench.Num `json:"usd_cached"`
	Seconds bench.Num `json:"seconds"`
	Tier    *int      `json:"long_context_above"`
}

// costs is empty for an unpriced model.
func costs(m *bench.Model, workloads []bench.Workload) []cost {
	if m.Price == nil {
		return []cost{}
	}
	return each(price.Estimates(m.Price, leaderboard.Timed(m), workloads, 0), func(e price.Estimate) cost {
		return cost{e.Workload, e.USD.V, e.Cached, e.Seconds, orNull(e.Tier)}
	})
}
