package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// The options are fixed and valid, so these cannot fail.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(2), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(256<<20))
		return d
	})
)

func compress(data []byte) []byte { return encoder().EncodeAll(data, make([]byte, 0, len(data)/8)) }

func expand(data []byte) ([]byte, error) { return decoder().DecodeAll(data, nil) }

// asJSON is a column of JSON text.
type asJSON[T any] struct{ V T }

func (j asJSON[T]) Value() (driver.Value, error) {
	data, err := json.Marshal(j.V)
	return string(data), err
}

func (j *asJSON[T]) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("expected JSON text, not %T", column)
	}
	return json.Unmarshal([]byte(text), &j.V)
}

func packJSON(v any) ([]byte, error) {
	data, err := json.Marshal(v)
	return compress(data), err
}

func unpackJSON(packed []byte, into any) error {
	data, err := expand(packed)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
