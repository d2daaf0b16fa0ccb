package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"benchwatch/internal/bench"
)

const (
	// DailyBackups is how many days' backups a data folder keeps.
	DailyBackups = 7

	backupsFolder = "backups"
	partialPrefix = ".benchwatch-partial-"
)

// Backup writes a checked copy of a data folder's database to path, without holding up a writer or
// needing room in the folder. The file appears whole or not at all, and replaces only an earlier backup.
func Backup(ctx context.Context, dir, path string) error {
	live := filepath.Join(dir, FileName)
	nothing := fmt.Errorf("%s holds no snapshot, so there is nothing to back up: check --data", dir)
	if _, err := os.Stat(live); errors.Is(err, fs.ErrNotExist) {
		return nothing
	}
	s, err := peek(ctx, live)
	if err != nil {
		return err
	}
	defer s.Close()
	// A mistyped --data must not replace a good backup with an empty one.
	if head, err := s.Head(ctx); err == nil && head.ID == 0 {
		return nothing
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := s.mayReplace(ctx, path); err != nil {
		return err
	}
	if err := s.copyChecked(ctx, path); err != nil {
		return fmt.Errorf("no backup was written: %w", err)
	}
	return nil
}

// BackUpDay writes the day's backup into the data folder, unless it is there, and then deletes
// those past DailyBackups. It returns the path if it wrote one.
func (s *Store) BackUpDay(ctx context.Context, day bench.Day) (string, error) {
	dir := filepath.Join(s.Dir(), backupsFolder)
	path := filepath.Join(dir, "benchwatch-"+string(day)+".db")
	if _, err := os.Stat(path); err == nil {
		return "", nil
	}
	if err := os.MkdirAll(dir, folderMode); err != nil {
		return "", err
	}
	giveToFolderOwner(dir)
	if err := s.copyChecked(ctx, path); err != nil {
		return "", err
	}
	giveToFolderOwner(path)
	kept, err := fs.Glob(os.DirFS(dir), "benchwatch-????-??-??.db")
	// After a restore there may be backups of later days, which are not the ones to count.
	kept = slices.DeleteFunc(kept, func(name string) bool { return name > filepath.Base(path) })
	for _, name := range kept[:max(len(kept)-DailyBackups, 0)] {
		err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
	}
	return path, err
}

// mayReplace allows a path that is free, an empty file or an earlier backup.
func (s *Store) mayReplace(ctx context.Context, path string) error {
	name := strings.TrimSuffix(strings.TrimSuffix(path, logSuffix), indexSuffix)
	if sameFile(name, s.path) {
		return fmt.Errorf("%s is part of the live database: name another file to hold the copy", path)
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is a folder, a pipe or a device: name a file to hold the copy", path)
	case info.Size() == 0:
		return nil
	}
	switch kindOf(path) {
	case liveDatabase:
		return fmt.Errorf("%s is a working database, not a backup: name another file, or see `benchwatch restore`", path)
	case wholeCopy:
		if earlier, err := probe(ctx, path, "&immutable=1"); err == nil {
			defer earlier.Close()
			if earlier.isBenchwatch(ctx) {
				return nil
			}
		}
	}
	return fmt.Errorf("%s exists and is not an earlier backup: name another file, or remove it first", path)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// isBenchwatch looks for tables that every format has.
func (s *Store) isBenchwatch(ctx context.Context) bool {
	var tables int
	err := s.get(ctx, &tables, `SELECT count(*) FROM sqlite_schema WHERE name IN ('goose_db_version', 'snapshots', 'outbox')`)
	return err == nil && tables == 3
}

// copyChecked copies the database in today's format, and reads all of the copy back.
func (s *Store) copyChecked(ctx context.Context, path string) error {
	return s.copyTo(ctx, path, func(copied *Store) error { return s.checkCopy(ctx, copied) })
}

func (s *Store) checkCopy(ctx context.Context, copied *Store) error {
	format, err := copied.format(ctx)
	if format > Format {
		return s.newerFormat(format)
	}
	if err == nil && format < Format {
		err = copied.upgrade(ctx)
	}
	if err == nil {
		err = copied.findDamage(ctx)
	}
	return s.damage(ctx, err)
}

// copyTo copies the database, and lets finish work on the copy before it takes its name.
func (s *Store) copyTo(ctx context.Context, path string, finish func(copied *Store) error) error {
	dir, remove, err := partialFolder(filepath.Dir(path))
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", filepath.Dir(path), err)
	}
	defer remove()
	partial := filepath.Join(dir, FileName)
	if err := os.WriteFile(partial, nil, privateFile); err != nil {
		return err
	}
	// A connection of its own leaves the writer free, and the readers may not VACUUM even into another file.
	own := connect(s.path, s.source, "")
	_, err = own.writer.ExecContext(ctx, `VACUUM INTO ?`, partial)
	if err := errors.Join(err, own.Close()); hasCode(err, damageCodes...) {
		return s.damage(ctx, err)
	} else if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	copied := connect(partial, dsn(partial), "")
	if err := errors.Join(finish(copied), copied.Close(), syncFile(partial)); err != nil {
		return err
	}
	if err := os.Rename(partial, path); err != nil {
		return err
	}
	return syncFile(filepath.Dir(path))
}

// partialFolder makes a folder for a copy under way, and removes those that killed processes left.
func partialFolder(parent string) (dir string, remove func(), err error) {
	lockOn := func(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }
	if parent, err = filepath.Abs(parent); err != nil {
		return "", nil, err
	}
	if dir, err = os.MkdirTemp(parent, partialPrefix); err != nil {
		return "", nil, errors.Unwrap(err) // the folder's random name would only confuse
	}
	mine := lockOn(dir)
	_, _ = mine.TryLock() // where a disk has no locks, nothing is removed either
	others, _ := fs.Glob(os.DirFS(parent), partialPrefix+"*")
	for _, name := range others {
		other := lockOn(filepath.Join(parent, name))
		if abandoned, _ := other.TryLock(); abandoned {
			_ = os.RemoveAll(other.Path())
			_ = other.Close()
		}
	}
	return dir, func() {
		_ = os.RemoveAll(dir)
		_ = mine.Close()
	}, nil
}
