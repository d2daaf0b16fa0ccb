package pipeline

import (
	"context"
	"sync"

	"benchwatch/internal/bench"
)

// served is the newest snapshot as readers last got it, unless a run of this process built it.
type served struct {
	sync.Mutex
	id       int64
	snapshot *bench.Snapshot
}

// newestSnapshot takes the snapshot from memory, else from the cache, else builds it.
func (p *Pipeline) newestSnapshot(ctx context.Context, v *view) (*bench.Snapshot, error) {
	head, err := p.Store.Head(ctx)
	if err != nil {
		return nil, err
	}
	if head.ID == 0 {
		return nil, ErrNoSnapshot
	}
	last := &p.served[v.scope]
	last.Lock()
	defer last.Unlock()
	if last.id == head.ID {
		return last.snapshot, nil
	}
	last.id, last.snapshot = 0, nil
	if s := p.builtByRun(head.ID, v); s != nil {
		return s, nil
	}
	s, err := p.cachedOrBuilt(ctx, v)
	if err != nil {
		return nil, err
	}
	if err := p.addMovement(ctx, s, v); err != nil {
		return nil, err
	}
	last.id, last.snapshot = head.ID, s
	return s, nil
}

func (p *Pipeline) builtByRun(id int64, v *view) *bench.Snapshot {
	p.mu.Lock()
	day := p.newest
	p.mu.Unlock()
	if day == nil || day.ID != id {
		return nil
	}
	day.mu.Lock()
	defer day.mu.Unlock()
	return day.built[v.scope]
}

// forget drops the snapshots in memory.
func (p *Pipeline) forget() {
	p.remember(nil)
	for i := range p.served {
		last := &p.served[i]
		last.Lock()
		last.id, last.snapshot = 0, nil
		last.Unlock()
	}
}
