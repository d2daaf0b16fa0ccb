package store

import (
	"context"
	"crypto/rand"
	"errors"

	"benchwatch/internal/bench"
)

// DigestBefore is the id of the digest that was stored before the one with that Seq, or "".
func (r reader) DigestBefore(ctx context.Context, seq int64) (string, error) {
	return r.digestID(ctx, `seq < ? ORDER BY seq DESC`, seq)
}

// DigestAfter is the id of the digest that was stored after the one with that Seq, or "".
func (r reader) DigestAfter(ctx context.Context, seq int64) (string, error) {
	return r.digestID(ctx, `seq > ? ORDER BY seq`, seq)
}

func (r reader) digestID(ctx context.Context, where string, seq int64) (id string, err error) {
	err = r.get(ctx, &id, `SELECT id FROM digests WHERE `+where+` LIMIT 1`, seq)
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	return id, err
}

// ModelsWithEvents lists the ids of the models that any event is about. It reads every event that is stored.
func (r reader) ModelsWithEvents(ctx context.Context) (ids []string, err error) {
	err = r.list(ctx, &ids, `SELECT DISTINCT json_extract(body, '$.model') AS model FROM events WHERE model IS NOT NULL AND `+inScope, r.scope)
	return ids, err
}

// EventsOfModel returns all of a model's events, oldest first. It reads every event that is stored.
func (r reader) EventsOfModel(ctx context.Context, model string) ([]bench.Event, error) {
	return r.events(ctx, `instr(body, ?) AND json_extract(body, '$.model') = ?`, model, model)
}

const installationKey = "installation"

// Installation tells one data folder's news from another's.
type Installation struct {
	ID string `json:"id"` // random; empty before the first digest
	// After is the Seq of the last digest that was stored before the folder had an id, or zero.
	After int64 `json:"after,omitempty"`
}

// Installation is the folder's. A backup has the same.
func (r reader) Installation(ctx context.Context) (in Installation, err error) {
	r.scope = setupScope
	err = r.State(ctx, installationKey, &in)
	return in, err
}

// nameInstallation gives the folder its id, unless it has one.
func (t *Tx) nameInstallation(ctx context.Context) error {
	in, err := t.Installation(ctx)
	if err != nil || in.ID != "" {
		return err
	}
	in.ID = rand.Text()
	if in.After, err = t.LastDigest(ctx); err != nil {
		return err
	}
	folder := *t
	folder.scope = setupScope
	return folder.PutState(ctx, installationKey, in)
}
