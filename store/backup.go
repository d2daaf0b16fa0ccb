package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"github.com/jmoiron/sqlx"
)

// Backup writes a consistent copy of the database to path, without holding up a writer. The file
// appears whole or not at all.
func (s *Store) Backup(ctx context.Context, path string) error {
	live, err := os.Stat(s.path())
	if err != nil {
		return err
	}
	if target, err := os.Stat(path); err == nil && (target.IsDir() || os.SameFile(live, target)) {
		return fmt.Errorf("%s is a folder or the live database: name a file to hold the copy", path)
	}
	return s.copyTo(ctx, path, func(context.Context, *sql.DB) error { return nil })
}

// copyTo copies the database, and lets finish work on the copy before it takes its name.
func (s *Store) copyTo(ctx context.Context, path string, finish func(context.Context, *sql.DB) error) error {
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)))
	if err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	defer func() { _ = file.Cleanup() }()
	// The reading pool is query-only, which forbids VACUUM even into another file.
	live := sqlx.MustOpen("sqlite3", dsn(s.path()))
	defer live.Close()
	if _, err := live.ExecContext(ctx, `VACUUM INTO ?`, file.Name()); err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	copied := sqlx.MustOpen("sqlite3", dsn(file.Name()))
	if err := errors.Join(finish(ctx, copied.DB), copied.Close()); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

// Verify checks the database's pages, indexes and references.
func (s *Store) Verify(ctx context.Context) error {
	var verdict string
	err := s.get(ctx, &verdict, `
		SELECT integrity_check FROM pragma_integrity_check
		UNION ALL SELECT 'a row of ' || "table" || ' has lost its parent' FROM pragma_foreign_key_check
		ORDER BY 1 LIMIT 1`)
	if err == nil && verdict != "ok" {
		return fmt.Errorf("%s is damaged (%s): restore a backup over it", s.path(), verdict)
	}
	return s.explain(err)
}
