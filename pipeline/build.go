package pipeline

import (
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/memory"
	"benchwatch/internal/names"
	"benchwatch/pipeline/snapshot"
)

// build scores the endpoints of the view's sources. What was stored decides which of them count, so
// reading a day needs no keys.
func (v *view) build(date bench.Day, endpoints []bench.Endpoint, ids names.AssignedIDs) (*bench.Snapshot, names.AssignedIDs) {
	in := snapshot.Input{Date: date, Boards: v.catalogue.Boards, Names: v.names, AssignedIDs: ids, Prices: v.config.Prices}
	endpoints = v.withoutWithdrawn(endpoints)
	for _, src := range v.catalogue.Sources {
		own := slices.DeleteFunc(slices.Clone(endpoints), func(e bench.Endpoint) bool { return e.Source != src.ID })
		in.Endpoints = append(in.Endpoints, own...)
		in.Sources = append(in.Sources, v.summarise(src, own))
	}
	makeRoom(in.Sources)
	return snapshot.Build(in)
}

func makeRoom(sources []*bench.Source) {
	rows := 0
	for _, src := range sources {
		rows += src.Rows
	}
	memory.MakeRoom(rows)
}

// splice is the earlier endpoints with the later values of some boards.
func splice(earlier, later []bench.Endpoint, boards map[string]bool) []bench.Endpoint {
	spliced := func(t bench.Table) bool { return boards[t.Board] }
	kept := func(t bench.Table) bool { return !boards[t.Board] }
	var endpoints []bench.Endpoint
	for _, e := range earlier {
		if e.Reading != nil {
			e.Reading = new(*e.Reading)
			e.Reading.Tables = slices.DeleteFunc(slices.Clone(e.Reading.Tables), spliced)
			endpoints = append(endpoints, e)
		}
	}
	for _, e := range later {
		if e.Reading != nil {
			e.Reading = &bench.Reading{Tables: slices.DeleteFunc(slices.Clone(e.Reading.Tables), kept)}
			endpoints = append(endpoints, e)
		}
	}
	return endpoints
}

// points is what trends keep of a day.
func points(s *bench.Snapshot) []bench.Point {
	var all []bench.Point
	for _, m := range s.Models {
		point := bench.Point{Date: s.Date, Model: m.ID, Rank: m.Rank, CalibratedRank: m.CalibratedRank}
		if best := leaderboard.Calibrated.Best(m.Configurations); best != nil {
			point.Calibrated = best.Calibrated.Score
		}
		if best := leaderboard.Index.Best(m.Configurations); best != nil {
			point.Index, point.Coverage = best.Index, best.Coverage
		}
		if m.ListPrice != nil && len(m.Listings) > 0 {
			point.Price = bench.Some(m.ListPrice.Blended())
		}
		if point.Calibrated.OK || point.Price.OK {
			all = append(all, point)
		}
	}
	return all
}
