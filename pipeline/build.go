package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/source"
	"benchwatch/pipeline/snapshot"
	"benchwatch/store"
)

// ErrNoSnapshot means that nothing has been stored yet.
var ErrNoSnapshot = errors.New("there is no snapshot yet: `benchwatch run` takes the first, and `benchwatch demo` needs none")

// loaded is a stored snapshot, built by today's method.
type loaded struct {
	*store.Inputs
	snapshot *bench.Snapshot
}

// Snapshot builds the snapshot of a daily run, or with "" the newest of all. The newest is built
// only when it has changed, so asking for it is cheap.
func (p *Pipeline) Snapshot(ctx context.Context, date bench.Day) (*bench.Snapshot, error) {
	load := p.loadNewest
	if date != "" {
		load = func(ctx context.Context) (*loaded, error) { return p.loadDay(ctx, date, nil) }
	}
	l, err := load(ctx)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, fmt.Errorf("there was no run on %s", date)
	case err != nil:
		return nil, err
	case l == nil:
		return nil, ErrNoSnapshot
	}
	return l.snapshot, nil
}

// loadNewest gives nil before the first run.
func (p *Pipeline) loadNewest(ctx context.Context) (*loaded, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	head, err := p.Store.Head(ctx)
	if err != nil || head.ID == 0 {
		return nil, err
	}
	if p.newest == nil || p.newest.ID != head.ID {
		in, err := p.Store.Newest(ctx)
		if err != nil {
			return nil, err
		}
		if p.newest, err = p.load(ctx, in); err != nil {
			return nil, err
		}
	}
	return p.newest, nil
}

func (p *Pipeline) remember(l *loaded) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.newest = l
}

func (p *Pipeline) loadDay(ctx context.Context, date bench.Day, known *store.Inputs) (*loaded, error) {
	in, err := p.Store.Day(ctx, date, known)
	if err != nil {
		return nil, err
	}
	return p.load(ctx, in)
}

func (p *Pipeline) load(ctx context.Context, in *store.Inputs) (*loaded, error) {
	ledger, err := p.ledger(ctx)
	if err != nil {
		return nil, err
	}
	s, _ := p.build(in.Date, in.Endpoints, ledger)
	return &loaded{in, s}, p.addMovement(ctx, s)
}

func (p *Pipeline) ledger(ctx context.Context) (names.AssignedIDs, error) {
	ledger := names.AssignedIDs{}
	err := p.Store.State(ctx, ledgerKey, &ledger)
	return ledger, err
}

func (p *Pipeline) addMovement(ctx context.Context, s *bench.Snapshot) error {
	before, err := p.Store.WeekBefore(ctx, s.Date, p.method)
	s.Before = make(map[string]bench.Point, len(before))
	for _, point := range before {
		s.Since, s.Before[point.Model] = point.Date, point
	}
	return err
}

// build scores parts. What was stored decides which sources count, so reading a day needs no keys.
func (p *Pipeline) build(date bench.Day, parts []bench.Endpoint, ledger names.AssignedIDs) (*bench.Snapshot, names.AssignedIDs) {
	in := snapshot.Input{Date: date, Boards: p.catalogue.Boards, Names: p.names, AssignedIDs: ledger, Prices: p.config.Prices}
	for _, src := range p.catalogue.Sources {
		first := len(in.Endpoints)
		for _, part := range parts {
			if part.Source == src.ID {
				in.Endpoints = append(in.Endpoints, part)
			}
		}
		in.Sources = append(in.Sources, p.health(src, in.Endpoints[first:]))
	}
	return snapshot.Build(in)
}

// health sums up a source's parts.
func (p *Pipeline) health(src source.Source, parts []bench.Endpoint) *bench.Source {
	s := &bench.Source{SourceInfo: src.SourceInfo, State: bench.StateOK}
	var causes []string
	for _, part := range parts {
		if part.Failure != "" {
			causes = append(causes, part.Failure)
		}
		for _, h := range part.Held {
			causes = append(causes, strings.TrimPrefix(p.board(h.Board).Name+": ", ": ")+h.Cause)
		}
		if part.Reading == nil {
			continue
		}
		if s.LastSuccess.IsZero() || part.LastSuccess.Before(s.LastSuccess) {
			s.LastSuccess = part.LastSuccess
		}
		r := part.Reading
		s.Changed, s.Rows = max(s.Changed, part.Changed), s.Rows+len(r.Offers)+len(r.Speeds)+len(r.Posts)
		for _, t := range r.Tables {
			s.Rows += len(t.Rows)
		}
		for _, problem := range r.Problems {
			s.Problems = append(s.Problems, strings.TrimPrefix(problem.Board+": ", ": ")+problem.Text)
		}
	}
	switch causes = slices.Compact(causes); {
	case len(parts) == 0:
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

func (p *Pipeline) board(id string) bench.BoardInfo {
	if i := slices.IndexFunc(p.catalogue.Boards, func(b bench.BoardInfo) bool { return b.ID == id }); i >= 0 {
		return p.catalogue.Boards[i]
	}
	return bench.BoardInfo{ID: id, Name: id}
}

// splice is the earlier parts with the later values of some boards.
func splice(earlier, later []bench.Endpoint, boards map[string]bool) []bench.Endpoint {
	var parts []bench.Endpoint
	add := func(part bench.Endpoint, reading bench.Reading, wanted bool) {
		reading.Tables = slices.DeleteFunc(slices.Clone(reading.Tables), func(t bench.Table) bool { return boards[t.Board] != wanted })
		part.Reading = &reading
		parts = append(parts, part)
	}
	for _, part := range earlier {
		if part.Reading != nil {
			add(part, *part.Reading, false)
		}
	}
	for _, part := range later {
		if part.Reading != nil {
			add(part, bench.Reading{Tables: part.Reading.Tables}, true)
		}
	}
	return parts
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
		if point.Index.OK || point.Price.OK {
			all = append(all, point)
		}
	}
	return all
}
