package slack

import "sync"

const (
	maxAnswers        = 256 // under way at once
	maxAnswersPerUser = 32
)

// workerPool runs answers in the background, and bounds them so that one user cannot take every place.
// The zero value is ready to use.
type workerPool struct {
	mu      sync.Mutex
	byUser  map[string]int
	total   int
	closed  bool
	running sync.WaitGroup
}

// start reports whether there was a place for the job.
func (p *workerPool) start(user string, job func()) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || p.total >= maxAnswers || p.byUser[user] >= maxAnswersPerUser {
		return false
	}
	if p.byUser == nil {
		p.byUser = map[string]int{}
	}
	p.total++
	p.byUser[user]++
	p.running.Go(func() {
		defer p.leave(user)
		job()
	})
	return true
}

func (p *workerPool) leave(user string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total--
	p.byUser[user]--
	if p.byUser[user] == 0 {
		delete(p.byUser, user)
	}
}

// close turns new jobs away and waits for the others.
func (p *workerPool) close() {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	p.running.Wait()
}
