package site

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"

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

func (e *siteCache) header() header {
	return header{e.snapshot.Date, e.snapshot.Method, credits(e.snapshot)}
}

func jsonResponse(doc any) (*response, error) {
	body, err := json.Marshal(doc)
	return &response{body: append(body, '\n'), mediaType: "application/json"}, err
}

// number reads a whole number from the query.
func (r *request) number(name string, absent, most int) (int, error) {
	if r.query.Get(name) == "" {
		return absent, nil
	}
	n, err := strconv.Atoi(r.query.Get(name))
	if err != nil || n < 0 || n > most {
		return 0, badQuery("%s must be a whole number from 0 to %d.", name, most)
	}
	return n, nil
}

func exportAPI(_ context.Context, r *request) (*response, error) {
	return jsonResponse(Export(r.snapshot))
}

// standings is the table that the query asks for: by a category, a board or any other measure.
func (r *request) standings() (by string, rows []leaderboard.Row, err error) {
	ranking := cmp.Or(bench.Ranking(r.query.Get("ranking")), leaderboard.Default)
	if ranking != bench.Index && ranking != bench.Calibrated {
		return "", nil, badQuery("ranking must be calibrated or index.")
	}
	by = cmp.Or(r.query.Get("by"), string(ranking))
	all, err := strconv.ParseBool(cmp.Or(r.query.Get("all"), "false"))
	if err != nil {
		return "", nil, badQuery("all must be true or false.")
	}
	limit, err := r.number("limit", maxRows, maxRows)
	if err != nil {
		return "", nil, err
	}
	m, ok := leaderboard.Find(r.snapshot, by)
	if slices.Contains(bench.Categories, bench.Category(by)) {
		m = leaderboard.InCategory(ranking, bench.Category(by))
	} else if board := r.snapshot.Board(by); board != nil && !ok {
		m = leaderboard.OfBoard(board)
	} else if !ok {
		return "", nil, badQuery("Nothing is ranked by %s. Give index, calibrated, quality, value, reliability, price, speed, latency, a category or a board.", quote(by))
	}
	rows = leaderboard.Rank(r.snapshot, leaderboard.Query{By: m, AllEfforts: all}).Rows
	return m.ID, rows[:min(len(rows), limit)], nil
}

func leaderboardAPI(_ context.Context, r *request) (*response, error) {
	type row struct {
		Rank         *int      `json:"rank"`
		PreviousRank *int      `json:"previous_rank"`
		Tied         bool      `json:"tied"`
		Score        float64   `json:"score"`
		Low          bench.Num `json:"low"` // of the score's interval or band
		High         bench.Num `json:"high"`
		rankingJSON
		Retired bool        `json:"retired"`
		Stale   bool        `json:"stale"`
		Price   *price.JSON `json:"price"`
		Speed   bench.Speed `json:"speed"`
	}
	by, rows, err := r.standings()
	if err != nil {
		return nil, err
	}
	return jsonResponse(struct {
		header
		By    string     `json:"by"`
		Since *bench.Day `json:"since"`
		Rows  []row      `json:"rows"`
	}{r.header(), by, orNull(r.snapshot.Since), each(rows, func(s leaderboard.Row) row {
		return row{orNull(s.Rank), orNull(s.Was), s.Tied, s.Score, s.Low, s.High, newRankingJSON(s.Configuration), s.Model.Ended(r.snapshot.Date), stale(s.Configuration), price.ToJSON(s.Model.Price), s.Speed}
	})})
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
