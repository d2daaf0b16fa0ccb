package store

import (
	"context"
	"errors"

	"benchwatch/store/internal/blob"
)

const (
	// minDeltaSize is the size below which packing against an earlier blob saves too little for its time.
	minDeltaSize = 4 << 10
	// A blob is packed against its base while that takes under this share of what the base takes.
	maxDeltaShare = 1.0 / 3
)

// Blob is a payload or a reading, ready to store. Packing is done before a transaction begins, to
// keep it short and to let the raw bytes go.
type Blob struct {
	Hash   string
	series string
	base   string // the hash of the blob that body is a difference from, if any
	body   []byte
}

// Hash is the name under which a payload is stored.
func Hash(payload []byte) string { return blob.Hash(payload) }

// Pack readies data for storing. A series is one file over the days: each day's is kept as its
// difference from the last that was kept whole, so that none needs more than one other to be read.
func (r reader) Pack(ctx context.Context, series string, data []byte) (Blob, error) {
	b := Blob{Hash: Hash(data), series: series}
	if len(data) >= minDeltaSize {
		if err := r.packInSeries(ctx, &b, data); err != nil {
			return Blob{}, err
		}
	}
	if b.body == nil {
		b.body = blob.Compress(data)
	}
	return b, nil
}

// packInSeries leaves b alone if its series has no sound base. Data that has moved too far from that is the next base.
func (r reader) packInSeries(ctx context.Context, b *Blob, data []byte) error {
	var base struct {
		Hash string
		Body []byte
	}
	err := r.get(ctx, &base, `SELECT hash, body FROM blobs WHERE series = ? AND base IS NULL ORDER BY rowid DESC LIMIT 1`, b.series)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	earlier, err := blob.Expand(base.Body)
	if err != nil {
		return nil //nolint:nilerr // an old blob's damage must not stop today's run
	}
	delta, err := blob.CompressAgainst(earlier, data)
	if err != nil {
		return err
	}
	if float64(len(delta)) < maxDeltaShare*float64(len(base.Body)) {
		b.base, b.body = base.Hash, delta
		return nil
	}
	b.body, err = blob.CompressHarder(data) // a day has few new bases, where a first run has only those
	return err
}

// Unpack gives a blob's data back, whether or not it has been stored.
func (r reader) Unpack(ctx context.Context, b Blob) ([]byte, error) {
	if b.base == "" {
		return blob.Expand(b.body)
	}
	earlier, err := r.Payload(ctx, b.base)
	if err != nil {
		return nil, err
	}
	return blob.ExpandAgainst(earlier, b.body)
}

// PutBlob stores a blob, unless it is there already.
func (t *Tx) PutBlob(ctx context.Context, b Blob) error {
	return t.exec(ctx, `INSERT OR IGNORE INTO blobs (hash, series, base, body) VALUES (?, ?, nullif(?, ''), ?)`, b.Hash, b.series, b.base, b.body)
}

// Payload returns stored data as it was seen.
func (r reader) Payload(ctx context.Context, hash string) ([]byte, error) {
	var row struct {
		Base string
		Body []byte
	}
	if err := r.get(ctx, &row, `SELECT coalesce(base, '') AS base, body FROM blobs WHERE hash = ?`, hash); err != nil {
		return nil, err
	}
	return r.Unpack(ctx, Blob{base: row.Base, body: row.Body})
}
