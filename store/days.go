package store

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"benchwatch/internal/bench"
)

// Inputs is a stored snapshot: the readings from which its scores can be built by any method.
type Inputs struct {
	ID        int64
	Date      bench.Day
	Polled    bool   // taken between daily runs
	Method    string // the fingerprint under which the day's points were computed
	Endpoints []bench.Endpoint
}

// States lists the endpoints and their earlier states: all that has a reading.
func (in *Inputs) States() []*bench.Endpoint {
	var states []*bench.Endpoint
	for i := range in.Endpoints {
		states = append(states, in.Endpoints[i].States()...)
	}
	return states
}

// Head describes the newest state of the store, cheaply.
type Head struct {
	ID  int64     // of the newest snapshot, daily or polled; zero before the first run
	Day bench.Day // of the newest daily run
}

// Head finds the newest snapshot.
func (r reader) Head(ctx context.Context) (h Head, err error) {
	err = r.get(ctx, &h, `SELECT
		coalesce((SELECT max(id) FROM snapshots), 0) AS id,
		coalesce((SELECT max(date) FROM snapshots WHERE polled = 0), '') AS day`)
	return h, err
}

// Newest loads the newest snapshot, daily or polled.
func (s *Store) Newest(ctx context.Context) (*Inputs, error) {
	return s.inputs(ctx, nil, `ORDER BY id DESC LIMIT 1`)
}

// Day loads the snapshot of one daily run. Readings that it shares with known, which may be nil,
// are not decoded again.
func (s *Store) Day(ctx context.Context, date bench.Day, known *Inputs) (*Inputs, error) {
	return s.inputs(ctx, known, `WHERE polled = 0 AND date = ?`, date)
}

func (s *Store) inputs(ctx context.Context, known *Inputs, where string, args ...any) (*Inputs, error) {
	var row struct {
		Inputs
		Packed []byte
	}
	if err := s.get(ctx, &row, `SELECT id, date, polled, method, endpoints AS packed FROM snapshots `+where, args...); err != nil {
		return nil, err
	}
	in := &row.Inputs
	if err := unpackJSON(row.Packed, &in.Endpoints); err != nil {
		return nil, fmt.Errorf("load the snapshot of %s: %w", in.Date, err)
	}
	decoded := map[string]*bench.Reading{}
	if known != nil {
		for _, e := range known.States() {
			decoded[e.ReadingHash] = e.Reading
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, e := range in.States() {
		e.Reading = decoded[e.ReadingHash]
		if e.Reading == nil && e.ReadingHash != "" {
			group.Go(func() (err error) {
				e.Reading, err = s.reading(ctx, e.ReadingHash)
				return err
			})
		}
	}
	return in, group.Wait()
}

// PutSnapshot stores a snapshot whose readings are stored, in place of an earlier one of that date and kind.
func (t *Tx) PutSnapshot(ctx context.Context, in *Inputs) error {
	endpoints, err := packJSON(in.Endpoints)
	if err != nil {
		return err
	}
	return t.get(ctx, &in.ID, `INSERT OR REPLACE INTO snapshots (date, polled, method, endpoints) VALUES (?, ?, ?, ?) RETURNING id`,
		in.Date, in.Polled, in.Method, endpoints)
}

// Outdated lists the days whose points were computed by another method, newest first.
func (r reader) Outdated(ctx context.Context, method string) (days []bench.Day, err error) {
	// Two ranges, since "!=" would scan every day.
	err = r.list(ctx, &days, `
		SELECT date FROM snapshots WHERE polled = 0 AND method < ?1 UNION ALL
		SELECT date FROM snapshots WHERE polled = 0 AND method > ?1 ORDER BY 1 DESC`, method)
	return days, err
}

// NewestFingerprint is bytes that differ whenever Newest would load something else, also after a
// backup has been restored. It decodes no reading.
func (r reader) NewestFingerprint(ctx context.Context) (fingerprint []byte, err error) {
	err = r.get(ctx, &fingerprint, `SELECT id || ' ' || date || ' ' || hex(endpoints) FROM snapshots ORDER BY id DESC LIMIT 1`)
	return fingerprint, err
}
