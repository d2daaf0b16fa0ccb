package pipeline

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"benchwatch/internal/bench"
	"benchwatch/store"
)

// ErrNoSnapshot means that nothing has been stored yet.
var ErrNoSnapshot = errors.New("there is no snapshot yet: `benchwatch run` takes the first, and `benchwatch demo` needs none")

// storedDay is a stored snapshot, with what has been built of it by today's method.
type storedDay struct {
	*store.Inputs

	mu    sync.Mutex
	built bench.ByScope[*bench.Snapshot] // by the view's scope
}

// Snapshot builds the snapshot of a daily run, or with "" the newest of all. The newest is built
// only when it has changed, so asking for it is cheap.
func (p *Pipeline) Snapshot(ctx context.Context, date bench.Day, scope bench.Scope) (*bench.Snapshot, error) {
	if date == "" {
		return p.newestSnapshot(ctx, p.view(scope))
	}
	s, err := p.SnapshotIfAny(ctx, date, scope)
	if s == nil && err == nil {
		return nil, fmt.Errorf("there was no run on %s", date)
	}
	return s, err
}

// SnapshotIfAny builds the snapshot of a daily run. It gives nil for a day without one.
func (p *Pipeline) SnapshotIfAny(ctx context.Context, date bench.Day, scope bench.Scope) (*bench.Snapshot, error) {
	day, err := p.loadDay(ctx, date, nil)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return p.snapshotOf(ctx, day, p.view(scope))
}

// loadNewest gives nil before the first run.
func (p *Pipeline) loadNewest(ctx context.Context) (*storedDay, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	head, err := p.Store.Head(ctx)
	if err != nil || head.ID == 0 {
		return nil, err
	}
	if p.newest != nil && p.newest.ID == head.ID {
		return p.newest, nil
	}
	in, err := p.Store.Newest(ctx)
	if err != nil {
		return nil, err
	}
	if err := p.reparse(ctx, in); err != nil {
		return nil, err
	}
	p.newest = &storedDay{Inputs: in}
	return p.newest, nil
}

func (p *Pipeline) setNewest(newest *storedDay) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.newest = newest
}

// loadDay does not decode again the readings that the day shares with known, which may be nil.
func (p *Pipeline) loadDay(ctx context.Context, date bench.Day, known *store.Inputs) (*storedDay, error) {
	in, err := p.Store.Day(ctx, date, known)
	if err != nil {
		return nil, err
	}
	return &storedDay{Inputs: in}, p.reparse(ctx, in)
}

// snapshotOf builds a day once for each view, with its movement.
func (p *Pipeline) snapshotOf(ctx context.Context, day *storedDay, v *view) (*bench.Snapshot, error) {
	day.mu.Lock()
	defer day.mu.Unlock()
	if s := day.built[v.scope]; s != nil {
		return s, nil
	}
	s, err := p.buildStored(ctx, day, v)
	if err != nil {
		return nil, err
	}
	if err := p.addMovement(ctx, s, v); err != nil {
		return nil, err
	}
	day.built[v.scope] = s
	return s, nil
}

func (p *Pipeline) buildStored(ctx context.Context, day *storedDay, v *view) (*bench.Snapshot, error) {
	ids, err := p.assignedIDs(ctx, v)
	if err != nil {
		return nil, err
	}
	s, _ := v.build(day.Date, day.Endpoints, ids)
	return s, nil
}

// addMovement gives a snapshot the standings of a week before.
func (p *Pipeline) addMovement(ctx context.Context, s *bench.Snapshot, v *view) error {
	before, err := p.Store.For(v.scope).WeekBefore(ctx, s.Date, p.method)
	s.Before = make(map[string]bench.Point, len(before))
	for _, point := range before {
		s.Since = point.Date
		s.Before[point.Model] = point
	}
	return err
}
