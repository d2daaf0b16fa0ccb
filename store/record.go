package store

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"math"

	"github.com/fxamacker/cbor/v2"

	"benchwatch/internal/bench"
	"benchwatch/store/internal/blob"
)

// Format is the version of the tables and of the records in them.
//
// A record goes by the keys in its fields' json tags, never by their Go names. Keys may be added. To
// drop or retype one takes a new format, with a migration. testdata/keys.txt lists them all, and a
// test holds the types to it.
const Format = 2

// readingRecord is a stored reading. Readings are many and never rewritten, so each says which format
// wrote it. They are CBOR, which is quicker than JSON and keeps any label and number exactly.
type readingRecord struct {
	Format  int            `json:"format"`
	Reading *bench.Reading `json:"reading"`
}

// The options are fixed and valid, so these cannot fail.
var (
	cborEncoder, _ = cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode()
	cborDecoder, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxInt32}.DecMode()
)

// PackReading readies a reading for storing, as Pack does a payload.
func (r reader) PackReading(ctx context.Context, series string, reading *bench.Reading) (Blob, error) {
	data, err := cborEncoder.Marshal(readingRecord{Format, reading})
	if err != nil {
		return Blob{}, err
	}
	return r.Pack(ctx, series, data)
}

func (r reader) reading(ctx context.Context, hash string) (*bench.Reading, error) {
	var record readingRecord
	data, err := r.Payload(ctx, hash)
	if err == nil {
		err = cborDecoder.Unmarshal(data, &record)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil: // not wrapped: a reading that is missing is damage, not a day without a run
		return nil, fmt.Errorf("stored reading %s is damaged (%s): %s", hash, err.Error(), restoreAdvice)
	case record.Format != Format:
		return nil, fmt.Errorf("stored reading %s has format %d, and this benchwatch reads %d", hash, record.Format, Format)
	}
	return record.Reading, nil
}

// asJSON is a column of JSON text.
type asJSON[T any] struct{ V T }

func (j asJSON[T]) Value() (driver.Value, error) {
	data, err := json.Marshal(j.V)
	return string(data), err
}

func (j *asJSON[T]) Scan(column any) error { return scanJSON(column, &j.V) }

func scanJSON(column, into any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("expected JSON text, not %T", column)
	}
	return json.Unmarshal([]byte(text), into)
}

func packJSON(v any) ([]byte, error) {
	data, err := json.Marshal(v)
	return blob.Compress(data), err
}

func unpackJSON(packed []byte, into any) error {
	data, err := blob.Expand(packed)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
