package pipeline

import (
	"context"
	"sync"

	"benchwatch/internal/bench"
)

// served is the newest snapshot as readers get it. It may come from the cache file, so a run never starts from it.
type served struct {
	sync.Mutex
	id       int64
	snapshot *bench.Snapshot
}

func (s *served) set(id int64, snapshot *bench.Snapshot) {
	s.Lock()
	defer s.Unlock()
	s.id, s.snapshot = id, snapshot
}

// newestSnapshot takes the snapshot from memory, else from the cache, else builds it.
func (p *Pipeline) newestSnapshot(ctx context.Context, v *view) (*bench.Snapshot, error) {
	last := &p.served[v.scope]
	last.Lock()
	defer last.Unlock()
	head, err := p.Store.Head(ctx)
	if err != nil {
		return nil, err
	}
	if head.ID == 0 {
		return nil, ErrNoSnapshot
	}
	if last.id == head.ID {
		return last.snapshot, nil
	}
	last.id, last.snapshot = 0, nil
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

// remember keeps what a run has stored, for the next run and for readers.
func (p *Pipeline) remember(day *storedDay) {
	for scope, s := range day.built {
		if s != nil {
			p.served[scope].set(day.ID, s)
		}
	}
	p.setNewest(day)
}

// forget drops the snapshots in memory.
func (p *Pipeline) forget() {
	p.setNewest(nil)
	for scope := range p.served {
		p.served[scope].set(0, nil)
	}
}
