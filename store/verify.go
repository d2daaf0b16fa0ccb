package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/mattn/go-sqlite3"

	"benchwatch/internal/bench"
	"benchwatch/store/internal/blob"
)

var damageCodes = []sqlite3.ErrNo{sqlite3.ErrCorrupt, sqlite3.ErrNotADB}

// DamageError says that a database does not hold what was stored in it.
type DamageError struct {
	Path  string
	Cause error
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("%s is damaged (%s): %s", e.Path, e.Cause, restoreAdvice)
}

// Verify reads the whole database: its pages, indexes and references, every payload and reading
// against its hash, and every snapshot.
func (s *Store) Verify(ctx context.Context) error { return s.damage(ctx, s.findDamage(ctx)) }

// damage words a failed check, unless it failed for another cause than the data.
func (s *Store) damage(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case hasCode(err, sqlite3.ErrBusy, sqlite3.ErrLocked, sqlite3.ErrFull):
		return err
	}
	return &DamageError{s.path, err}
}

func (r reader) findDamage(ctx context.Context) error {
	for _, check := range []func(context.Context) error{r.checkTables, r.checkBlobs, r.checkSnapshots, r.checkState} {
		if err := check(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (r reader) checkTables(ctx context.Context) error {
	var faults []string
	err := r.list(ctx, &faults, `
		SELECT replace(integrity_check, char(10), ' ') FROM pragma_integrity_check WHERE integrity_check != 'ok'
		UNION ALL SELECT 'a row of ' || "table" || ' has lost its parent' FROM pragma_foreign_key_check
		UNION ALL SELECT 'event ' || id || ' cannot be read' FROM events WHERE NOT json_valid(body)
		UNION ALL SELECT 'digest ' || id || ' cannot be read' FROM digests WHERE NOT json_valid(body) OR NOT json_valid(coalesce(team_body, '{}'))
		UNION ALL SELECT 'channel ' || id || ' cannot be read' FROM channels WHERE NOT json_valid(body)
		UNION ALL SELECT 'message ' || id || ' cannot be read' FROM outbox WHERE NOT json_valid(letter)
		LIMIT 1`)
	if len(faults) > 0 {
		return errors.New(faults[0])
	}
	return err
}

// checkBlobs goes through each whole blob and then its differences, so that it is unpacked once.
func (r reader) checkBlobs(ctx context.Context) error {
	var blobs []struct {
		Hash    string
		IsDelta bool `db:"is_delta"`
	}
	if err := r.list(ctx, &blobs, `SELECT hash, base IS NOT NULL AS is_delta FROM blobs ORDER BY coalesce(base, hash), is_delta`); err != nil {
		return err
	}
	var base []byte
	for _, b := range blobs {
		var body, data []byte
		err := r.get(ctx, &body, `SELECT body FROM blobs WHERE hash = ?`, b.Hash)
		if err != nil {
			return err
		}
		if b.IsDelta {
			data, err = blob.ExpandAgainst(base, body)
		} else {
			data, err = blob.Expand(body)
			base = data
		}
		if err != nil || Hash(data) != b.Hash {
			return fmt.Errorf("the payload or reading %s is not as it was stored", b.Hash)
		}
	}
	return nil
}

// checkSnapshots checks that each can be read, and that all it refers to is there.
func (r reader) checkSnapshots(ctx context.Context) error {
	rows, err := r.q.QueryContext(ctx, `SELECT date, endpoints FROM snapshots`)
	if err != nil {
		return err
	}
	defer rows.Close()
	neededBy := map[string]bench.Day{}
	for rows.Next() {
		var date bench.Day
		var packed []byte
		var in Inputs
		if err := rows.Scan(&date, &packed); err != nil {
			return err
		}
		if err := unpackJSON(packed, &in.Endpoints); err != nil {
			return fmt.Errorf("the snapshot of %s cannot be read", date)
		}
		for _, e := range in.States() {
			neededBy[e.ReadingHash] = date
			for _, f := range e.Fetches {
				neededBy[f.Payload] = date
			}
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	delete(neededBy, "")
	var lacking []bench.Day
	err = r.list(ctx, &lacking, `SELECT value FROM json_each(?) WHERE key NOT IN (SELECT hash FROM blobs) LIMIT 1`, asJSON[map[string]bench.Day]{neededBy})
	if len(lacking) > 0 {
		return fmt.Errorf("the snapshot of %s has lost a payload or reading", lacking[0])
	}
	return err
}

func (r reader) checkState(ctx context.Context) error {
	var rows []struct {
		Key  string
		Body []byte
	}
	err := r.list(ctx, &rows, `SELECT key, body FROM state`)
	for _, row := range rows {
		if _, err := blob.Expand(row.Body); err != nil {
			return fmt.Errorf("the record %q cannot be read", row.Key)
		}
	}
	return err
}
