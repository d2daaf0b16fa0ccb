package store

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Lock waits, until ctx ends, for the named lock on the data folder. The system frees it when its
// holder dies, so a crash leaves nothing to clean up.
func (s *Store) Lock(ctx context.Context, name string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(s.dir, "."+name+".lock"))
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("cannot lock the data folder: %w", err)
	}
	return func() { _ = lock.Close() }, nil
}
