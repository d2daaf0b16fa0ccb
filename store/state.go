package store

import (
	"context"
	"errors"

	"benchwatch/internal/bench"
)

// State loads what was stored under key, and leaves into alone if nothing was. A team that has no
// state of its own reads the public one.
func (r reader) State(ctx context.Context, key string, into any) error {
	var packed []byte
	err := r.get(ctx, &packed, `SELECT body FROM state WHERE key = ?1 AND scope IN (?2, ?3) ORDER BY scope = ?2 DESC LIMIT 1`,
		key, r.scope, scopeNames[bench.Public])
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return unpackJSON(packed, into)
}

// PutState stores a value under key, in the transaction's scope.
func (t *Tx) PutState(ctx context.Context, key string, value any) error {
	packed, err := packJSON(value)
	if err != nil {
		return err
	}
	return t.exec(ctx, `INSERT OR REPLACE INTO state (key, scope, body) VALUES (?, ?, ?)`, key, t.scope, packed)
}

// ClearState forgets the state of every scope.
func (t *Tx) ClearState(ctx context.Context) error {
	return t.exec(ctx, `DELETE FROM state WHERE scope != ?`, setupScope)
}
