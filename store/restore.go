package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"benchwatch/internal/bench"
)

// Restored says what a restore did.
type Restored struct {
	Day      bench.Day // of the backup's newest daily run
	Replaced string    // where the database that was in the folder now is, if there was one
}

// Restore checks a backup of any format and makes it the folder's database. No other process may
// have the folder open. A crash at any point leaves either the old database or the new one.
func Restore(ctx context.Context, backup, dir string) (r Restored, err error) {
	source, err := openBackup(ctx, backup, dir)
	if err != nil {
		return r, err
	}
	defer source.Close()
	if dir, err = makeFolder(dir); err != nil {
		return r, err
	}
	lock := lockFile(dir, useLock)
	alone, err := lock.TryLock()
	unlock, err := unlocker(lock, err)
	if err != nil {
		return r, err
	}
	defer unlock()
	if !alone {
		return r, fmt.Errorf("benchwatch is running on %s: stop it, and restore again", dir)
	}

	live := filepath.Join(dir, FileName)
	err = source.copyTo(ctx, live, func(copied *Store) error {
		if err := source.checkCopy(ctx, copied); err != nil {
			return err
		}
		head, err := copied.Head(ctx)
		if err != nil {
			return err
		}
		// The folder's own setup, if it can still be read, is newer than the backup's.
		if setup, _ := ReadSetup(ctx, dir); setup.Config != "" || len(setup.Variables) > 0 {
			if err := copied.UpdateSetup(ctx, func(s *Setup) { *s = setup }); err != nil {
				return err
			}
		}
		giveToFolderOwner(filepath.Dir(copied.path))
		giveToFolderOwner(copied.path)
		r.Day = head.Day
		r.Replaced, err = setAside(ctx, live)
		return err
	})
	if damage, ok := errors.AsType[*DamageError](err); ok {
		return r, fmt.Errorf("%s is damaged (%w), so nothing was restored: try an earlier backup", backup, damage.Cause)
	}
	return r, err
}

func openBackup(ctx context.Context, path, dir string) (*Store, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if sameFile(path, filepath.Join(dir, FileName)) {
		return nil, fmt.Errorf("%s is the live database: name a backup", path)
	}
	notABackup := fmt.Errorf("%s is not a whole benchwatch backup, so nothing was restored: name a file that `benchwatch backup` or `serve` wrote", path)
	if !info.Mode().IsRegular() {
		return nil, notABackup
	}
	s, err := peek(ctx, path)
	if hasCode(err, damageCodes...) {
		return nil, notABackup
	}
	if err != nil {
		return nil, err
	}
	if !s.isBenchwatch(ctx) {
		return nil, errors.Join(notABackup, s.Close())
	}
	return s, nil
}

// setAside gives the live database a second name, and takes away its log, which would corrupt the
// file that is about to take its place. It returns that name, or "" if there is no database.
func setAside(ctx context.Context, live string) (string, error) {
	if _, err := os.Stat(live); errors.Is(err, fs.ErrNotExist) {
		return "", removeLog(live)
	}
	// With its log written into it, it is whole if a crash comes next. A damaged one may refuse.
	if old, err := peek(ctx, live); err == nil {
		_, _ = old.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
		_ = old.Close()
	}
	aside := freeName(filepath.Dir(live))
	if err := os.Link(live, aside); err != nil {
		return "", fmt.Errorf("cannot keep the present database: %w: move it out of the folder, and restore again", err)
	}
	if hasLog(live) && !hasStaleLog(live) {
		if err := os.Rename(live+logSuffix, aside+logSuffix); err != nil {
			return "", err
		}
	}
	return aside, removeLog(live)
}

func freeName(dir string) string {
	for n := 1; ; n++ {
		name := filepath.Join(dir, fmt.Sprintf("benchwatch.replaced-%d.db", n))
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
