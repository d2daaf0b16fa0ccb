package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/pressly/goose/v3"

	"benchwatch/store/internal/format1"
)

//go:embed migrations/*.sql
var migrations embed.FS

// format2Tables is run by a migration in Go, which also converts the rows, and not by goose alone.
const format2Tables = "0002_blobs_and_scopes.sql"

// migrate brings the database to Format. Each migration is one transaction.
func (s *Store) migrate(ctx context.Context) error {
	if have, err := s.format(ctx); err == nil && have == Format {
		return nil
	}
	unlock, err := s.Lock(ctx, "open") // two processes would both migrate
	if err != nil {
		return err
	}
	defer unlock()
	provider, err := s.migrator()
	if err != nil {
		return err
	}
	have, err := provider.GetDBVersion(ctx)
	switch {
	case err != nil || have == Format:
		return err
	case have > Format:
		return s.newerFormat(have)
	case have == 0:
		_, err = provider.Up(ctx)
		return err
	}
	backup := filepath.Join(s.Dir(), fmt.Sprintf("benchwatch.format-%d.db", have))
	err = s.copyTo(ctx, backup, func(copied *Store) error { return format1.RedactFile(ctx, copied.writer.DB) })
	if err != nil {
		return fmt.Errorf("the database is unchanged, since it must be backed up before its upgrade: %w", err)
	}
	if err := s.upgrade(ctx); err != nil {
		return err
	}
	s.UpgradeBackup = backup
	giveToFolderOwner(backup)
	makePrivate(s.path)
	return nil
}

// upgrade converts a database of an earlier format.
func (s *Store) upgrade(ctx context.Context) error {
	provider, err := s.migrator()
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("upgrade the database, which is unchanged: %w", err)
	}
	// Free pages and the log still hold the old rows, with their secrets.
	_, err = s.writer.ExecContext(ctx, `VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}

func (s *Store) format(ctx context.Context) (format int64, err error) {
	err = s.get(ctx, &format, `SELECT max(version_id) FROM goose_db_version`)
	return format, err
}

func (s *Store) newerFormat(have int64) error {
	return fmt.Errorf("%s has format %d and this benchwatch knows only %d: upgrade benchwatch; the database is unchanged", s.path, have, Format)
}

func (s *Store) migrator() (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	tables, err := fs.ReadFile(files, format2Tables)
	if err != nil {
		return nil, err
	}
	toFormat2 := func(ctx context.Context, tx *sql.Tx) error { return format1.Upgrade(ctx, tx, string(tables)) }
	return goose.NewProvider(goose.DialectSQLite3, s.writer.DB, files, goose.WithExcludeNames([]string{format2Tables}),
		goose.WithGoMigrations(goose.NewGoMigration(2, &goose.GoFunc{RunTx: toFormat2}, nil)))
}
