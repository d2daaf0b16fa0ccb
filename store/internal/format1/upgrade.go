// Package format1 is the only code that reads format 1, and it reads it only to upgrade it.
package format1

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/fxamacker/cbor/v2"

	"benchwatch/store/internal/blob"
)

// revision is that of the adapters which made every reading of format 1.
const revision = "1"

// Upgrade turns a database of format 1 into one of format 2, whose changes to the tables are in tables.
func Upgrade(ctx context.Context, tx *sql.Tx, tables string) error {
	if err := redact(ctx, tx); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, tables+`CREATE TEMP TABLE private_days (date TEXT);`); err != nil {
		return err
	}
	past := history{boards: map[string][]string{}, last: map[[2]string]endpoint{}}
	hashes, err := convertReadings(ctx, tx, past.addReading)
	if err != nil {
		return err
	}
	err = editEndpoints(ctx, tx, "endpoints", func(snapshot int64, e *endpoint) error {
		e.ReadingHash, e.ReadingID = hashes[e.ReadingID], 0
		past.follow(e)
		if !strings.HasPrefix(e.Source, "own-") {
			return nil
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO private_days SELECT date FROM snapshots WHERE id = ?`, snapshot)
		return err
	})
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, hideOwnBoards+`DROP TABLE readings; DROP TABLE private_days;`)
	return err
}

// hideOwnBoards keeps for the team what format 1 made of its own boards: their events and, on the
// days that they were counted, the overall ranks and the advice that follows from those.
const hideOwnBoards = `
	UPDATE points SET scope = 'team' WHERE date IN private_days;
	UPDATE events SET scope = 'team'
	WHERE body ->> 'source' LIKE 'own-%' OR body ->> 'board' LIKE 'own-%'
		OR date IN private_days AND (body ->> 'board' IN ('index', 'calibrated') OR body ->> 'kind' = 'cheaper_equal');
	UPDATE digests SET team_body = body, body = json_replace(json_remove(body, '$.welcome.top', '$.welcome.credits'), '$.recap',
		json((SELECT json_group_array(json(value)) FROM json_each(body, '$.recap') WHERE coalesce(value ->> 'board', '') NOT LIKE 'own-%')))
	WHERE date IN private_days;`

// convertReadings stores each reading as a record of format 2, and returns their hashes by their old ids.
func convertReadings(ctx context.Context, tx *sql.Tx, converted func(hash string, r *reading)) (map[int64]string, error) {
	encoder, err := cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode()
	if err != nil {
		return nil, err
	}
	hashes := map[int64]string{}
	return hashes, eachReading(ctx, tx, func(id int64, r *reading) error {
		r.Revision = revision
		record, err := encoder.Marshal(struct {
			Format  int      `json:"format"`
			Reading *reading `json:"reading"`
		}{2, r})
		if err != nil {
			return err
		}
		hashes[id] = blob.Hash(record)
		converted(hashes[id], r)
		_, err = tx.ExecContext(ctx, `INSERT OR IGNORE INTO blobs (hash, body) VALUES (?, ?)`, hashes[id], blob.Compress(record))
		return err
	})
}

func eachReading(ctx context.Context, tx *sql.Tx, use func(id int64, r *reading) error) error {
	return eachRow(ctx, tx, `SELECT id, body FROM readings`, func(id int64, packed []byte) error {
		var r reading
		data, err := blob.Expand(packed)
		if err == nil {
			err = gob.NewDecoder(bytes.NewReader(data)).Decode(&r)
		}
		if err != nil {
			return fmt.Errorf("stored reading %d is damaged (%w): restore a backup", id, err)
		}
		return use(id, &r)
	})
}

// editEndpoints rewrites every snapshot's endpoints, which are in the named column.
func editEndpoints(ctx context.Context, tx *sql.Tx, column string, edit func(snapshot int64, e *endpoint) error) error {
	return eachRow(ctx, tx, `SELECT id, `+column+` FROM snapshots`, func(id int64, packed []byte) error {
		var endpoints []endpoint
		data, err := blob.Expand(packed)
		if err == nil {
			err = json.Unmarshal(data, &endpoints)
		}
		if err != nil {
			return fmt.Errorf("stored snapshot %d is damaged (%w): restore a backup", id, err)
		}
		for i := range endpoints {
			if err := edit(id, &endpoints[i]); err != nil {
				return err
			}
		}
		if data, err = json.Marshal(endpoints); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE snapshots SET `+column+` = ? WHERE id = ?`, blob.Compress(data), id)
		return err
	})
}

// eachRow runs a query for an id and a value. It reads a row at a time, so that use may change the table.
func eachRow(ctx context.Context, tx *sql.Tx, query string, use func(id int64, value []byte) error) error {
	for id := int64(0); ; {
		var value []byte
		err := tx.QueryRowContext(ctx, `SELECT * FROM (`+query+`) WHERE id > ? ORDER BY id LIMIT 1`, id).Scan(&id, &value)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		if err := use(id, value); err != nil {
			return err
		}
	}
}
