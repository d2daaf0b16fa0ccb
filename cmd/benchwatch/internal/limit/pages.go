package limit

import (
	"net/http"
	"sync"
	"time"
)

const (
	// MaxPages is how many pages are answered at once. Each holds its body and a compressor, and
	// takes CPU from the bots.
	MaxPages = 8

	pageWait    = 5 * time.Second // for a turn
	stalledFor  = time.Second     // a reader that takes nothing for this long loses its turn to one that waits
	lookForRoom = 100 * time.Millisecond
)

// Pages lets MaxPages requests through at once. The others wait a little, and are then refused.
func Pages(next http.Handler) http.Handler {
	return &pages{next: next, turns: make(chan struct{}, MaxPages), writing: map[*pageWriter]time.Time{}}
}

type pages struct {
	next  http.Handler
	turns chan struct{}

	mu      sync.Mutex
	writing map[*pageWriter]time.Time // since when each has been in one Write
}

func (p *pages) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	giveUp, look := time.After(pageWait), time.Tick(lookForRoom)
	for {
		select {
		case p.turns <- struct{}{}:
			defer func() { <-p.turns }()
			p.next.ServeHTTP(&pageWriter{w, p}, r)
			return
		case <-look:
			p.cutOffStalled()
		case <-giveUp:
			w.Header().Set("Retry-After", "5")
			http.Error(w, "The site is busy: try again in a moment.", http.StatusServiceUnavailable)
			return
		case <-r.Context().Done():
			return
		}
	}
}

// cutOffStalled ends one answer whose reader has stalled, if there is one.
func (p *pages) cutOffStalled() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for w, since := range p.writing {
		if time.Since(since) > stalledFor {
			_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now())
			delete(p.writing, w)
			return
		}
	}
}

type pageWriter struct {
	http.ResponseWriter
	pages *pages
}

func (w *pageWriter) Write(data []byte) (int, error) {
	p := w.pages
	p.mu.Lock()
	p.writing[w] = time.Now()
	p.mu.Unlock()
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.writing, w)
	}()
	return w.ResponseWriter.Write(data)
}
