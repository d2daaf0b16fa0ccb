package benchtest

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/store"
)

// A replayed world is kept in memory, since a test's folders go when it ends.
type replayed struct {
	database []byte
	snapshot *bench.Snapshot // immutable, so the copies share it
}

var (
	replayMu sync.Mutex
	replays  = map[string]replayed{}
)

// replayOnce gives the test its own copy of the named world. Only the first call in a process replays.
func replayOnce(t testing.TB, name string, cfg *config.Config, replay func(*World)) *World {
	t.Helper()
	replayMu.Lock()
	defer replayMu.Unlock()
	if _, done := replays[name]; !done {
		original := New(t, cfg)
		replay(original)
		replays[name] = replayed{original.database(t), original.Snapshot}
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, store.FileName), replays[name].database, 0o600); err != nil {
		t.Fatal(err)
	}
	w := open(t, dir, cfg)
	w.Snapshot = replays[name].snapshot
	return w
}

func (w *World) database(t testing.TB) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), store.FileName)
	if err := store.Backup(t.Context(), w.Dir, path); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
