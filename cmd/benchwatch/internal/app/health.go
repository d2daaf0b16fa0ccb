package app

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/store"
)

// How long each may go on before the bot calls itself unwell.
const (
	lateRun      = 2 * time.Hour
	lateMessage  = time.Hour
	disconnected = 2 * time.Minute
)

// afterPanic is how long a panic keeps the bot unwell: long enough for any monitor to see it.
const afterPanic = time.Hour

// health is the answer of /healthz.
type health struct {
	Status       string                        `json:"status"` // ok, degraded or unwell
	Problems     []string                      `json:"problems"`
	LastRun      bench.Day                     `json:"last_run,omitempty"`
	LastRunAt    time.Time                     `json:"last_run_at,omitzero"`
	StaleSources []string                      `json:"stale_sources"`
	Outbox       outboxHealth                  `json:"outbox"`
	Connections  map[bench.Platform]connection `json:"connections"`
}

type outboxHealth struct {
	Waiting       int     `json:"waiting"`
	OldestSeconds float64 `json:"oldest_seconds"`
	Refused       int     `json:"refused"`
	Paused        int     `json:"paused_channels"`
}

type connection struct {
	Connected bool   `json:"connected"`
	Detail    string `json:"detail"`
	Connects  int    `json:"connects"`
}

func (h *health) degraded(format string, args ...any) {
	h.Status, h.Problems = cmp.Or(h.Status, "degraded"), append(h.Problems, fmt.Sprintf(format, args...))
}

func (h *health) unwell(format string, args ...any) {
	h.degraded(format, args...)
	h.Status = "unwell"
}

// monitor judges the bot's own health. Its answers may be public, so they leave causes to the log.
type monitor struct {
	*App
	scheduled bool
	started   time.Time

	mu        sync.Mutex
	runFailed bool
	lastUp    map[bench.Platform]time.Time
}

func newMonitor(a *App, scheduled bool) *monitor {
	return &monitor{App: a, scheduled: scheduled, started: a.Now(), lastUp: map[bench.Platform]time.Time{}}
}

func (m *monitor) noteRun(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.runFailed = err != nil
}

func (m *monitor) noteConnections() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for name, p := range m.platforms {
		if p.Health().Connected {
			m.lastUp[name] = m.Now()
		}
	}
}

func (m *monitor) check(ctx context.Context) health {
	h := health{Problems: []string{}, Connections: map[bench.Platform]connection{}}
	now := m.Now()
	if err := cmp.Or(m.checkRuns(ctx, &h, now), m.checkOutbox(ctx, &h, now)); err != nil {
		m.report(ctx, "cannot read the database", err)
		h.unwell("the database cannot be read")
	}
	h.StaleSources = staleSources(m.snapshot(bench.Public)) // a private board is counted, but not named
	if n := len(staleSources(m.snapshot(bench.Team))); n > 0 {
		h.degraded("%s stale", message.Count(n, "source"))
	}
	if at := m.lastPanic.Load(); at != nil && now.Sub(*at) < afterPanic {
		h.unwell("benchwatch met a fault of its own at %s; the log has the details", at.UTC().Format(time.RFC3339))
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	if m.runFailed {
		h.unwell("the last daily run failed")
	}
	for name, p := range m.platforms {
		c := connection(p.Health())
		switch h.Connections[name] = c; {
		case c.Connected:
		case now.Sub(cmp.Or(m.lastUp[name], m.started)) > disconnected:
			h.unwell("%s is not connected", name)
		default:
			h.degraded("%s is connecting", name)
		}
	}
	slices.Sort(h.Problems)
	h.Status = cmp.Or(h.Status, "ok")
	return h
}

func staleSources(s *bench.Snapshot) []string {
	ids := []string{}
	for _, src := range s.Sources {
		if src.State == bench.StateStale {
			ids = append(ids, src.ID)
		}
	}
	return ids
}

func (m *monitor) checkRuns(ctx context.Context, h *health, now time.Time) error {
	head, err := m.Store.Head(ctx)
	if err != nil {
		return err
	}
	h.LastRun = head.Day
	late := now.Add(-lateRun)
	switch due := m.Config.Today(m.Config.Daily().Last(late)); {
	case head.Day >= due:
	case m.scheduled && m.started.Before(late):
		h.unwell("the run of %s is overdue", due)
	default: // it is catching up, or another process has the job
		h.degraded("there has been no run for %s", due)
	}
	digests, err := m.Store.Digests(ctx, store.DigestQuery{Since: cmp.Or(head.Day, "9999"), Until: head.Day})
	if i := slices.IndexFunc(digests, func(d bench.Digest) bool { return !d.Alert }); i >= 0 {
		h.LastRunAt = digests[i].Created
	}
	return err
}

func (m *monitor) checkOutbox(ctx context.Context, h *health, now time.Time) error {
	b, err := m.Store.Backlog(ctx)
	if err != nil {
		return err
	}
	h.Outbox = outboxHealth{Waiting: b.Waiting, Refused: b.Refused, Paused: b.Paused}
	if age := now.Sub(b.Oldest.Time()); b.Waiting > 0 {
		if h.Outbox.OldestSeconds = max(age, 0).Round(time.Second).Seconds(); age > lateMessage {
			h.unwell("a message has waited for %s", age.Round(time.Minute))
		}
	}
	refusals, err := m.Store.Refusals(ctx, now.Add(-24*time.Hour))
	if len(refusals) > 0 {
		h.degraded("%s refused in the last day", message.Count(len(refusals), "message"))
	}
	return err
}

func (m *monitor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := m.check(r.Context())
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	if h.Status == "unwell" {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_ = json.NewEncoder(w).Encode(h) // the client has gone
}
