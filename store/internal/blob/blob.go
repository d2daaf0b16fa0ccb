// Package blob names and compresses the large things that the store keeps.
package blob

import (
	"crypto/sha256"
	"encoding/hex"
	"math/bits"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// maxSize bounds what a damaged blob can unpack to.
const maxSize = 256 << 20

// smallWindow is a size that the fastest level's table can index. The better level's takes megabytes to set up.
const smallWindow = 32 << 10

// The options are fixed and valid, so these cannot fail.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(2), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxSize))
		return d
	})
)

// Hash is the name under which data is stored: short enough to type, too long to collide by chance.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

// Compress packs data by itself.
func Compress(data []byte) []byte { return encoder().EncodeAll(data, make([]byte, 0, len(data)/8)) }

// CompressHarder is Compress in twice the time and a tenth less room.
func CompressHarder(data []byte) ([]byte, error) { return CompressAgainst(nil, data) }

// Expand undoes Compress.
func Expand(packed []byte) ([]byte, error) { return decoder().DecodeAll(packed, nil) }

// CompressAgainst packs data as its difference from base, which serves as zstd's dictionary.
func CompressAgainst(base, data []byte) ([]byte, error) {
	// A byte's twin lies a whole base behind it, and further where the data has grown.
	window := 1 << bits.Len(uint(max(len(base), len(data), zstd.MinWindowSize)*5/4))
	level := zstd.SpeedBetterCompression
	if window <= smallWindow {
		level = zstd.SpeedFastest
	}
	e, err := zstd.NewWriter(nil, zstd.WithEncoderDictRaw(0, base), zstd.WithWindowSize(window),
		zstd.WithEncoderLevel(level), zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true))
	if err != nil {
		return nil, err
	}
	return e.EncodeAll(data, nil), nil
}

// ExpandAgainst undoes CompressAgainst.
func ExpandAgainst(base, packed []byte) ([]byte, error) {
	d, err := zstd.NewReader(nil, zstd.WithDecoderDictRaw(0, base), zstd.WithDecoderMaxMemory(maxSize), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer d.Close()
	return d.DecodeAll(packed, make([]byte, 0, len(base)))
}
