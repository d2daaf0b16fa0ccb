package chart

import (
	"cmp"
	"fmt"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// Media plots the quality of a mode's models against their price. Where the board gives too few
// prices for that, it shows the leaders' scores with their intervals.
func Media(s *bench.Snapshot, table leaderboard.Media) (*Chart, error) {
	mode := table.Mode
	if table.Board == nil || len(table.Rows) == 0 {
		return nil, fmt.Errorf("there is no %s board yet", mode)
	}
	var configs []*bench.Configuration
	prices := map[*bench.Configuration]bench.Num{}
	for _, row := range table.Rows {
		configs = append(configs, row.Configuration)
		prices[row.Configuration] = row.Price
	}
	p := plane{y: leaderboard.OfBoard(table.Board), x: leaderboard.Measure{
		Name: "Price", Unit: "USD " + leaderboard.MediaUnit(mode), LowerIsBetter: true, Log: true, Format: message.USD,
		Of:       func(c *bench.Configuration) bench.Num { return prices[c] },
		Evidence: func(*bench.Configuration) leaderboard.Evidence { return leaderboard.Evidence{} },
	}}
	dots := p.dots(configs)
	if len(dots) < 2 {
		return mediaRanking(s, table), nil
	}
	p.rank(dots)
	var notes []string
	if unpriced := len(configs) - len(dots); unpriced > 0 {
		notes = []string{"Left out for want of a price: " + message.Count(unpriced, "model") + "."}
	}
	return p.scatterChart(s, dots, "Quality against price: "+string(mode), message.Count(len(dots), "model"), notes), nil
}

func mediaRanking(s *bench.Snapshot, table leaderboard.Media) *Chart {
	rows := table.Rows[:min(len(table.Rows), maxPlotRows)]
	var labs []bench.Lab
	var span []float64
	for _, row := range rows {
		r := row.Result
		labs = append(labs, r.Configuration.Model.Lab)
		span = append(span, r.Score, r.Low.Or(bench.Some(r.Score)).V, r.High.Or(bench.Some(r.Score)).V)
	}
	low, high := slices.Min(span), slices.Max(span)
	markFor, keys := labLegend(labs)

	body := dotPlot{heading: "Model", ends: [2]string{message.Score(table.Board, low), message.Score(table.Board, high)}}
	data := provenance{snapshot: s}
	var items []string
	for i, row := range rows {
		r := row.Result
		text := message.Score(table.Board, r.Score)
		point := plotPoint{mark: markFor(labs[i]), at: between(low, high, r.Score), best: row.Rank == 1}
		point.text = text + data.add(leaderboard.OfResult(r))
		if r.Low.OK && r.High.OK {
			point.low, point.high = between(low, high, r.Low.V), between(low, high, r.High.V)
		}
		body.rows = append(body.rows, plotRow{nameOf(r.Configuration, labelType, nameColumn), []plotPoint{point}})
		items = append(items, spoken(r.Configuration.Name())+" "+text)
	}
	day := cmp.Or(table.Board.Date, s.Date)
	c := &Chart{
		Title:    table.Board.Name,
		Alt:      altText(fmt.Sprintf("Dot chart of the leaders of %s on %s: ", spoken(table.Board.Name), day), items),
		Notes:    []string{"Too few prices to plot. They come with an Artificial Analysis Pro key."},
		subtitle: fmt.Sprintf("The top %d of %s on %s. Bars are 95%% intervals.", len(rows), message.Count(len(table.Rows), "model"), day),
		legend:   keys,
		body:     body,
	}
	data.credit(c)
	return c
}
