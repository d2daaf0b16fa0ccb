package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"fmt"

	"benchwatch/internal/bench"
)

// Packed is a payload or a reading, ready to store. Packing is done before a transaction begins,
// to keep it short and to let the raw bytes go.
type Packed []byte

// Hash is the name under which a payload is stored.
func Hash(payload []byte) string {
	sum := sha256.Sum256(payload)
	return hex.EncodeToString(sum[:12]) // short enough to type, too long to collide by chance
}

// PackPayload readies a raw payload for storing.
func PackPayload(payload []byte) Packed { return compress(payload) }

// Unpack gives a packed payload back.
func (p Packed) Unpack() ([]byte, error) { return expand(p) }

// PackReading readies a reading for storing.
func PackReading(r *bench.Reading) (Packed, error) {
	var buf bytes.Buffer
	if err := gob.NewEncoder(&buf).Encode(r); err != nil {
		return nil, err
	}
	return compress(buf.Bytes()), nil
}

// PutPayload stores a payload, unless it is there already.
func (t *Tx) PutPayload(ctx context.Context, hash string, payload Packed) error {
	return t.exec(ctx, `INSERT OR IGNORE INTO payloads (hash, body) VALUES (?, ?)`, hash, []byte(payload))
}

// PutReading stores a reading and returns its id.
func (t *Tx) PutReading(ctx context.Context, reading Packed) (id int64, err error) {
	err = t.get(ctx, &id, `INSERT INTO readings (body) VALUES (?) RETURNING id`, []byte(reading))
	return id, err
}

// Payload returns a payload as it was seen.
func (r reader) Payload(ctx context.Context, hash string) ([]byte, error) {
	return r.expanded(ctx, `SELECT body FROM payloads WHERE hash = ?`, hash)
}

func (r reader) reading(ctx context.Context, id int64) (*bench.Reading, error) {
	data, err := r.expanded(ctx, `SELECT body FROM readings WHERE id = ?`, id)
	reading := new(bench.Reading)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(reading)
	}
	if err != nil {
		return nil, fmt.Errorf("stored reading %d is damaged (%s): restore a backup", id, err.Error())
	}
	return reading, nil
}

func (r reader) expanded(ctx context.Context, query string, key any) ([]byte, error) {
	var packed []byte
	if err := r.get(ctx, &packed, query, key); err != nil {
		return nil, err
	}
	return expand(packed)
}
