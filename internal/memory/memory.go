// Package memory tunes the garbage collector for the whole process.
package memory

import (
	"runtime"
	"runtime/debug"
	"sync"
)

const (
	// leastLimit has the collector work harder before the 512 MiB that the recipes allow.
	leastLimit = 320 << 20
	// bytesPerRow is nearly twice what a run keeps of each row, in two days' readings and snapshots. Under a
	// limit that is near what is in use, the collector would run without pause and free nothing.
	bytesPerRow = 3600
	// firstGCPercent puts the first collection off from a heap of 4 MiB to one of 40.
	firstGCPercent = 1000
)

var (
	mu    sync.Mutex
	limit int64 // zero unless Tune has set it
)

// Tune sets a soft limit, and spares start-up its collections. GOMEMLIMIT and GOGC overrule the two.
func Tune(getenv func(string) string) {
	if getenv("GOMEMLIMIT") == "" {
		mu.Lock()
		defer mu.Unlock()
		limit = leastLimit
		debug.SetMemoryLimit(limit)
	}
	if getenv("GOGC") == "" {
		usual := debug.SetGCPercent(firstGCPercent)
		// Nothing refers to this pointer, so the first collection runs its cleanup.
		runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}

// MakeRoom raises Tune's limit to suit a snapshot of so many rows. The limit follows the data and not
// the heap, so a flood of clients or an oversized payload cannot raise it.
func MakeRoom(rows int) {
	mu.Lock()
	defer mu.Unlock()
	if needed := int64(rows) * bytesPerRow; limit > 0 && needed > limit {
		limit = needed
		debug.SetMemoryLimit(limit)
	}
}
