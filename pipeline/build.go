package pipeline

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/source"
	"benchwatch/pipeline/snapshot"
)

// build scores the endpoints of the view's sources. What was stored decides which of them count, so
// reading a day needs no keys.
func (v *view) build(date bench.Day, endpoints []bench.Endpoint, ids names.AssignedIDs) (*bench.Snapshot, names.AssignedIDs) {
	in := snapshot.Input{Date: date, Boards: v.catalogue.Boards, Names: v.names, AssignedIDs: ids, Prices: v.config.Prices}
	for _, src := range v.catalogue.Sources {
		own := slices.DeleteFunc(slices.Clone(endpoints), func(e bench.Endpoint) bool { return e.Source != src.ID })
		in.Endpoints = append(in.Endpoints, own...)
		in.Sources = append(in.Sources, v.summarise(src, own))
	}
	return snapshot.Build(in)
}

// summarise gives a source's state from those of its endpoints.
func (v *view) summarise(src source.Source, endpoints []bench.Endpoint) *bench.Source {
	s := &bench.Source{SourceInfo: src.SourceInfo, State: bench.StateOK}
	var causes []string
	for _, e := range endpoints {
		if e.Failure != "" && !v.board(e.ID).Retired { // the page of a retired board may go at any time
			causes = append(causes, e.Failure)
		}
		for _, h := range e.Held {
			causes = append(causes, aboutBoard(v.board(h.Board).Name, h.Cause))
		}
		if e.Reading != nil {
			addReading(s, e)
		}
	}
	causes = slices.Compact(causes)
	switch {
	case len(endpoints) == 0:
		s.State, s.Cause = bench.StateOff, cmp.Or(src.Off, "not read yet")
	case len(causes) > 0:
		s.State, s.Cause = bench.StateStale, message.Clip(message.Clean(causes[0]), maxCause)
		if len(causes) > 1 {
			s.Cause += ", and " + message.Count(len(causes)-1, "more fault")
		}
	case src.Cadence == bench.Frozen:
		s.State = bench.StateFrozen
	}
	return s
}

func addReading(s *bench.Source, e bench.Endpoint) {
	if s.LastSuccess.IsZero() || e.LastSuccess.Before(s.LastSuccess) {
		s.LastSuccess = e.LastSuccess
	}
	r := e.Reading
	s.Changed = max(s.Changed, e.Changed)
	s.Rows += len(r.Offers) + len(r.Speeds) + len(r.Posts)
	for _, t := range r.Tables {
		s.Rows += len(t.Rows)
	}
	for _, problem := range r.Problems {
		s.Problems = append(s.Problems, aboutBoard(problem.Board, problem.Text))
	}
}

func aboutBoard(board, text string) string {
	if board == "" {
		return text
	}
	return board + ": " + text
}

// splice is the earlier endpoints with the later values of some boards.
func splice(earlier, later []bench.Endpoint, boards map[string]bool) []bench.Endpoint {
	var endpoints []bench.Endpoint
	add := func(e bench.Endpoint, reading bench.Reading, wanted bool) {
		reading.Tables = slices.DeleteFunc(slices.Clone(reading.Tables), func(t bench.Table) bool { return boards[t.Board] != wanted })
		e.Reading = &reading
		endpoints = append(endpoints, e)
	}
	for _, e := range earlier {
		if e.Reading != nil {
			add(e, *e.Reading, false)
		}
	}
	for _, e := range later {
		if e.Reading != nil {
			add(e, bench.Reading{Tables: e.Reading.Tables}, true)
		}
	}
	return endpoints
}

// points is what trends keep of a day.
func points(s *bench.Snapshot) []bench.Point {
	calibrated := map[*bench.Model]bench.Num{}
	for _, c := range bench.BestOfEach(s.ByCalibrated) {
		calibrated[c.Model] = c.Calibrated.Score
	}
	var all []bench.Point
	for _, m := range s.Models {
		point := bench.Point{Date: s.Date, Model: m.ID, Rank: m.Rank, CalibratedRank: m.CalibratedRank, Calibrated: calibrated[m]}
		if m.Rank > 0 {
			point.Index, point.Coverage = m.Configurations[0].Index, m.Configurations[0].Coverage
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
