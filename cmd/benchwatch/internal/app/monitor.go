package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/store"
)

const (
	disconnected = 2 * time.Minute  // how long a bot may be, before benchwatch is unwell
	catchingUp   = 15 * time.Minute // for the run that is owed when serve starts
	afterPanic   = time.Hour        // long enough for any monitor to see it
)

// health is the answer of /healthz.
type health struct {
	Status       string                        `json:"status"`
	Problems     []string                      `json:"problems"`
	LastRun      bench.Day                     `json:"last_run,omitempty"`
	LastRunAt    time.Time                     `json:"last_run_at,omitzero"`
	StaleSources []string                      `json:"stale_sources"`
	Outbox       outboxHealth                  `json:"outbox"`
	Connections  map[bench.Platform]connection `json:"connections"`

	worst status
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

func (h *health) note(s status, summary string) {
	h.worst = max(h.worst, s)
	if s != well && !slices.Contains(h.Problems, summary) {
		h.Problems = append(h.Problems, summary)
	}
}

// monitor adds what only a running serve knows. Its answers may be public, so they name no
// destination and no private board, and leave causes to the log and to `doctor`.
type monitor struct {
	*App
	scheduled bool
	started   time.Time

	mu                sync.Mutex
	runErr, backupErr error
	lastUp            map[bench.Platform]time.Time
}

func newMonitor(a *App, scheduled bool) *monitor {
	return &monitor{App: a, scheduled: scheduled, started: a.Now(), lastUp: map[bench.Platform]time.Time{}}
}

func (m *monitor) noteRun(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.runErr = err
}

func (m *monitor) noteBackup(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.backupErr = err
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

// check runs one at a time, so that many callers cannot take all of the database's readers.
func (m *monitor) check(ctx context.Context) health {
	m.mu.Lock()
	defer m.mu.Unlock()
	h := health{Problems: []string{}, Connections: map[bench.Platform]connection{}}
	if err := errors.Join(m.checkRuns(ctx, &h), m.checkDestinations(ctx, &h)); err != nil {
		m.report(ctx, "cannot read the database", err)
		h.note(unwell, "the database cannot be read")
	}
	h.StaleSources = staleSources(m.snapshot(bench.Public)) // a private board is counted, but not named
	if n := len(staleSources(m.snapshot(bench.Team))); n > 0 {
		h.note(degraded, message.Count(n, "source")+" stale")
	}
	if at := m.lastPanic.Load(); at != nil && m.Now().Sub(*at) < afterPanic {
		h.note(unwell, "benchwatch met a fault of its own at "+at.UTC().Format(time.RFC3339)+"; the log has the details")
	}
	if _, damaged := errors.AsType[*store.DamageError](m.backupErr); damaged {
		h.note(unwell, "the database is damaged")
	} else if m.backupErr != nil {
		h.note(degraded, "the daily backup failed")
	}
	m.checkConnections(&h)
	slices.Sort(h.Problems)
	h.Status = h.worst.String()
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

func (m *monitor) checkRuns(ctx context.Context, h *health) error {
	head, err := m.Store.Head(ctx)
	if err != nil {
		return err
	}
	h.LastRun = head.Day
	p, up := m.checkLastRun(head.Day), m.Now().Sub(m.started)
	switch owed := p.status != well && head.Day <= m.Config.Today(m.Now()); {
	case owed && m.scheduled && up < catchingUp:
		p.status = degraded
	case owed && m.scheduled: // it knows at what time the run was due
		p.status = unwell
	case head.Day == "" && up > 24*time.Hour+lateRun:
		p.status = unwell
	}
	h.note(p.status, p.summary)
	if m.runErr != nil {
		h.note(unwell, "the last daily run failed")
	}
	if head.Day == "" {
		return nil
	}
	digests, err := m.Store.Digests(ctx, store.DigestQuery{Since: head.Day, Until: head.Day})
	if i := slices.IndexFunc(digests, func(d bench.Digest) bool { return !d.Alert }); i >= 0 {
		h.LastRunAt = digests[i].Created
	}
	return err
}

func (m *monitor) checkDestinations(ctx context.Context, h *health) error {
	report, err := m.checkDelivery(ctx, !m.scheduled)
	h.Outbox = report.outbox
	for _, p := range report.problems {
		h.note(p.status, p.summary)
	}
	return err
}

func (m *monitor) checkConnections(h *health) {
	for name, p := range m.platforms {
		c := connection(p.Health())
		h.Connections[name] = c
		if c.Connected {
			continue
		}
		if m.Now().Sub(cmp.Or(m.lastUp[name], m.started)) > disconnected {
			h.note(unwell, fmt.Sprintf("%s is not connected", name))
		} else {
			h.note(degraded, fmt.Sprintf("%s is connecting", name))
		}
	}
}

func (m *monitor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := m.check(r.Context())
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	if h.worst == unwell {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_ = json.NewEncoder(w).Encode(h) // the client has gone
}
