package site

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/price"
)

const (
	maxRows   = 100_000
	maxTokens = 100_000_000
)

// header begins each document made from the snapshot.
type header struct {
	Date          bench.Day      `json:"date"`
	MethodVersion string         `json:"method_version"`
	Credits       []bench.Credit `json:"credits"`
}

func (sc *siteCache) header() header {
	return header{sc.snapshot.Date, sc.snapshot.Method, credits(sc.snapshot)}
}

func jsonResponse(doc any) (*response, error) {
	body, err := json.Marshal(doc)
	return &response{body: append(body, '\n'), mediaType: "application/json"}, err
}

func exportAPI(_ context.Context, r *request) (*response, error) {
	return jsonResponse(Export(r.snapshot))
}

var leaderboardParams = append([]string{"by", "ranking", "all", "limit"}, viewParams...)

// leaderboardAPI gives the table that the query asks for: by a category, a board or any other measure.
func leaderboardAPI(_ context.Context, r *request) (*response, error) {
	by, err := r.measure()
	if err != nil {
		return nil, err
	}
	all, err := r.flag("all")
	if err != nil {
		return nil, err
	}
	return r.rankTable(leaderboard.Query{By: by, AllEfforts: all}).download(r)
}

func (r *request) measure() (leaderboard.Measure, error) {
	ranking := cmp.Or(bench.Ranking(r.query.Get("ranking")), leaderboard.Default)
	if ranking != bench.Index && ranking != bench.Calibrated {
		return leaderboard.Measure{}, badQuery("ranking must be calibrated or index.")
	}
	by := cmp.Or(r.query.Get("by"), string(ranking))
	if slices.Contains(bench.Categories, bench.Category(by)) {
		return leaderboard.InCategory(ranking, bench.Category(by)), nil
	}
	if m, ok := leaderboard.Find(r.snapshot, by); ok {
		return m, nil
	}
	if board := r.snapshot.Board(by); board != nil { // of images or video
		return leaderboard.OfBoard(board), nil
	}
	return leaderboard.Measure{}, badQuery("Nothing is ranked by %s. Give index, calibrated, quality, value, reliability, price, speed, latency, a category or a board.", quote(by))
}

func modelAPI(_ context.Context, r *request) (*response, error) {
	type configuration struct {
		rankingJSON
		Speed   bench.Speed  `json:"speed"`
		Results []resultJSON `json:"results"`
	}
	m, err := r.model(r.arg(0))
	if err != nil {
		return nil, err
	}
	return jsonResponse(struct {
		header
		modelCosts
		Lab          *string    `json:"lab"`
		AutoDetected bool       `json:"auto_detected"`
		Open         bool       `json:"open"`
		Released     *bench.Day `json:"released"`
		Context      *int       `json:"context"`
		Deprecated   bool       `json:"deprecated"`
		Retires      *bench.Day `json:"retires"`
		price.EndJSON
		Rank           *int            `json:"rank"`
		CalibratedRank *int            `json:"calibrated_rank"`
		Configurations []configuration `json:"configurations"`
	}{
		r.header(), newModelCosts(m, bench.Workloads), orNull(m.Lab.ID), !m.Known, m.Open, orNull(m.Released),
		orNull(m.Context), m.Deprecated, orNull(m.Retires), price.ToEndJSON(m, r.snapshot.Date), orNull(m.Rank), orNull(m.CalibratedRank),
		each(leaderboard.Efforts(m), func(c *bench.Configuration) configuration {
			return configuration{newRankingJSON(c), c.Speed, each(c.Results, newResultJSON)}
		}),
	})
}

type modelCosts struct {
	Model     string      `json:"model"`
	Name      string      `json:"name"`
	Price     *price.JSON `json:"price"`
	Workloads []cost      `json:"workloads"`
}

func newModelCosts(m *bench.Model, workloads []bench.Workload) modelCosts {
	return modelCosts{m.ID, m.Name, price.ToJSON(m.Price), costs(m, workloads)}
}

func costsAPI(_ context.Context, r *request) (*response, error) {
	in, errIn := r.number("in", 0, maxTokens)
	out, errOut := r.number("out", 0, maxTokens)
	if err := cmp.Or(errIn, errOut); err != nil {
		return nil, err
	}
	workloads := bench.Workloads
	if in+out > 0 {
		workloads = []bench.Workload{{ID: "custom", In: in, Out: out}}
	}
	models := slices.DeleteFunc(slices.Clone(r.snapshot.Models), func(m *bench.Model) bool { return m.Price == nil || modelPath(m) == "" })
	if id := r.query.Get("model"); id != "" {
		m, err := r.model(id)
		if err != nil {
			return nil, err
		}
		models = []*bench.Model{m}
	}
	return jsonResponse(struct {
		header
		Models []modelCosts `json:"models"`
	}{r.header(), each(models, func(m *bench.Model) modelCosts { return newModelCosts(m, workloads) })})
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
