package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockRetry = 20 * time.Millisecond
	// useLock is shared by every process that has the folder open. A restore needs it alone.
	useLock = "use"
)

// lockFile is the named lock on a folder. The system frees it when its holder dies, so a crash
// leaves nothing to clean up.
func lockFile(dir, name string) *flock.Flock {
	path := filepath.Join(dir, "."+name+".lock")
	file, err := os.Open(path)
	if err == nil {
		_ = file.Close()
		return flock.New(path)
	}
	if errors.Is(err, fs.ErrPermission) { // another user left it
		_ = os.Remove(path)
	}
	// Taking the lock reports any failure here.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, privateFile); err == nil {
		if database, err := os.Stat(filepath.Join(dir, FileName)); err == nil {
			_ = file.Chmod(database.Mode().Perm()) // whoever may use that may lock it
		}
		_ = file.Close()
		giveToFolderOwner(path)
	}
	return flock.New(path)
}

// Lock waits, until ctx ends, for the named lock on the data folder.
func (s *Store) Lock(ctx context.Context, name string) (unlock func(), err error) {
	lock := lockFile(s.Dir(), name)
	taken, err := lock.TryLock()
	if err == nil && !taken {
		s.OnWait(name)
		_, err = lock.TryLockContext(ctx, lockRetry)
	}
	return unlocker(lock, err)
}

// LockShared holds a named lock that any number of processes may share.
func (s *Store) LockShared(ctx context.Context, name string) (unlock func(), err error) {
	lock := lockFile(s.Dir(), name)
	_, err = lock.TryRLockContext(ctx, lockRetry)
	return unlocker(lock, err)
}

// IsLocked reports whether any process holds the named lock.
func (s *Store) IsLocked(name string) bool {
	lock := lockFile(s.Dir(), name)
	defer lock.Close()
	taken, err := lock.TryLock()
	return err == nil && !taken
}

// use marks the folder as in use, after any restore that is under way.
func use(ctx context.Context, dir string) (release func(), err error) {
	lock, path := lockFile(dir, useLock), filepath.Join(dir, FileName)
	if alone, _ := lock.TryLock(); alone {
		if hasStaleLog(path) {
			err = removeLog(path)
		}
		err = errors.Join(err, lock.Unlock())
	}
	if err == nil {
		_, err = lock.TryRLockContext(ctx, lockRetry)
	}
	return unlocker(lock, err)
}

func unlocker(lock *flock.Flock, err error) (func(), error) {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot lock the data folder: %w: let this user write to it, on a disk with room, or choose another with --data", cause)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock the data folder: %w", err)
	}
	return func() { _ = lock.Close() }, nil
}
