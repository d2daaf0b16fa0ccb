package slack

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

const (
	maxAnswers        = 256 // under way at once
	maxAnswersPerUser = 32
)

// workerPool runs answers in the background, and bounds them so that one user cannot take every place.
type workerPool struct {
	places *semaphore.Weighted
	mu     sync.Mutex
	byUser map[string]int
}

// start reports whether there was a place for the job.
func (p *workerPool) start(user string, job func()) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byUser[user] >= maxAnswersPerUser || !p.places.TryAcquire(1) {
		return false
	}
	p.byUser[user]++
	go func() {
		defer p.leave(user)
		job()
	}()
	return true
}

func (p *workerPool) leave(user string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.places.Release(1)
	p.byUser[user]--
	if p.byUser[user] == 0 {
		delete(p.byUser, user)
	}
}

// close turns new jobs away and waits for the others.
func (p *workerPool) close() error { return p.places.Acquire(context.Background(), maxAnswers) }
