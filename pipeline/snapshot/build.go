// Package snapshot assembles one day's readings into a bench.Snapshot. Building is pure: the same
// input gives the same bits in whatever order its endpoints and rows come, and is never changed.
package snapshot

import (
	"cmp"
	"maps"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
	"benchwatch/internal/score"
	"benchwatch/internal/taskcost"
)

// Input is all that a snapshot is made of.
type Input struct {
	Date        bench.Day
	Sources     []*bench.Source // by id
	Boards      []bench.BoardInfo
	Endpoints   []bench.Endpoint // of the sources that are on
	Names       *names.Resolver
	AssignedIDs names.AssignedIDs
	Prices      map[string]config.Price // negotiated, by any label of the model, or by the id of an offer
}

// Build makes the snapshot, all but Since and Before. It also returns the assigned ids, with the day's new
// ones. The snapshot points into the readings, which must not change afterwards.
func Build(in Input) (*bench.Snapshot, names.AssignedIDs) {
	return build(in, in.Names.Resolve)
}

// build takes the resolver as a function, so that a benchmark can time the rest apart from it.
func build(in Input, resolve func([]names.Mention, names.AssignedIDs) names.Resolution) (*bench.Snapshot, names.AssignedIDs) {
	s := &bench.Snapshot{Date: in.Date, Method: score.Method, Sources: in.Sources}
	endpoints := withReadings(in.Endpoints)
	tables := chooseTables(s, endpoints, in.Boards)
	records := recordsOf(tables, endpoints)
	resolution := resolve(mentions(records), in.AssignedIDs)

	positions := byModel(resolution.Matches)
	offersOf := make(map[*bench.Model]price.Offers, len(positions))
	var rows price.Offers
	for _, id := range slices.Sorted(maps.Keys(positions)) {
		e := newEvidence(in.Date, id, resolution.Models[id], len(positions[id]))
		for _, i := range positions[id] {
			e.add(records[i], &resolution.Matches[i])
		}
		s.Models = append(s.Models, e.finish())
		offersOf[e.model] = e.offers
		rows = append(rows, e.offers...)
	}
	followTitles(s, in, rows, resolution.AssignedIDs)
	addOffers(s, append(rows, extraRows(s, in, endpoints, resolution.AssignedIDs)...))
	negotiate(s, in, resolution.AssignedIDs)
	addEnds(s, in, endpoints, resolution.AssignedIDs)
	price.MarkWithdrawn(s)
	for _, m := range s.Models {
		for _, c := range m.Configurations {
			c.ValuePrice = offersOf[m].ForValue(c)
		}
	}
	for _, t := range tables {
		sortResults(t.board)
		s.Boards = append(s.Boards, t.board)
	}
	s.Posts = posts(endpoints)
	score.Apply(s)
	taskcost.Apply(s)
	return s, resolution.AssignedIDs
}

// endpoint is one that has a reading.
type endpoint struct {
	*bench.Endpoint
	origin bench.Origin // of its offers and speeds
}

func withReadings(all []bench.Endpoint) []*endpoint {
	var endpoints []*endpoint
	for i := range all {
		if e := &all[i]; e.Reading != nil {
			origin := e.Reading.Origin
			origin.Source = e.Source
			endpoints = append(endpoints, &endpoint{e, origin})
		}
	}
	slices.SortFunc(endpoints, func(a, b *endpoint) int { return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.ID, b.ID)) })
	return endpoints
}

// posts lists the announcements, newest first.
func posts(endpoints []*endpoint) []bench.Post {
	var all []bench.Post
	for _, e := range endpoints {
		all = append(all, e.Reading.Posts...)
	}
	slices.SortFunc(all, func(a, b bench.Post) int {
		return cmp.Or(cmp.Compare(b.Date, a.Date), cmp.Compare(a.URL, b.URL), cmp.Compare(a.Title, b.Title), cmp.Compare(a.Lab, b.Lab))
	})
	return slices.Compact(all)
}
