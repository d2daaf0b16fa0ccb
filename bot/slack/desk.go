package slack

import "sync"

const (
	maxAnswers        = 256 // under way at once
	maxAnswersPerUser = 32
)

// desk runs answers in the background, and bounds them so that one user cannot take every place.
// The zero value is ready to use.
type desk struct {
	mu      sync.Mutex
	byUser  map[string]int
	total   int
	closed  bool
	running sync.WaitGroup
}

// start reports whether there was a place for the job.
func (d *desk) start(user string, job func()) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed || d.total >= maxAnswers || d.byUser[user] >= maxAnswersPerUser {
		return false
	}
	if d.byUser == nil {
		d.byUser = map[string]int{}
	}
	d.total++
	d.byUser[user]++
	d.running.Go(func() {
		defer d.leave(user)
		job()
	})
	return true
}

func (d *desk) leave(user string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.total--
	if d.byUser[user]--; d.byUser[user] == 0 {
		delete(d.byUser, user)
	}
}

// close turns new jobs away and waits for the others.
func (d *desk) close() {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	d.running.Wait()
}
