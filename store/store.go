// Package store keeps everything in one SQLite file, and holds the only SQL. A write is one
// transaction, on disk before it returns. Readers never wait for a writer.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"benchwatch/internal/bench"

	"github.com/jmoiron/sqlx"
	"github.com/mattn/go-sqlite3"
)

// FileName is the database's name in the data folder.
const FileName = "benchwatch.db"

// ErrNotFound means that the store holds no such thing.
var ErrNotFound = errors.New("not found")

// Store is an open database. It is safe for concurrent use, also by several processes.
type Store struct {
	reader
	// UpgradeBackup is the copy that Open made before it upgraded the database, if it did.
	UpgradeBackup string

	dir     string
	writer  *sqlx.DB
	readers *sqlx.DB
}

// Tx is a write transaction. Its reads see its own writes.
type Tx struct {
	reader
	tx *sqlx.Tx
}

// reader holds the queries that work both inside and outside a transaction.
type reader struct {
	q     sqlx.QueryerContext
	scope string
}

// Open opens the database in dir, creating or migrating it as needed.
func Open(ctx context.Context, dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o750)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w: choose another with --data", err)
	}
	s := &Store{dir: dir}
	// SQLite would let every user read a new file, and it holds a team's private data.
	if file, err := os.OpenFile(s.path(), os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close()
	}
	s.writer = sqlx.MustOpen("sqlite3", dsn(s.path())+"&_journal_mode=WAL&_txlock=immediate&_foreign_keys=on&_synchronous=FULL")
	s.readers = sqlx.MustOpen("sqlite3", dsn(s.path())+"&_query_only=on")
	s.reader = reader{s.readers, scopeNames[bench.Public]}
	s.writer.SetMaxOpenConns(1)
	s.readers.SetMaxOpenConns(8)
	s.readers.SetMaxIdleConns(8)
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(s.explain(err), s.Close())
	}
	return s, nil
}

// Dir is the data folder.
func (s *Store) Dir() string { return s.dir }

func (s *Store) path() string { return filepath.Join(s.dir, FileName) }

// dsn overwrites what is deleted, so that nothing which was meant to go stays in a free page.
func dsn(path string) string {
	return "file:" + (&url.URL{Path: path}).EscapedPath() + "?_busy_timeout=5000&_secure_delete=on"
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.readers.Close(), s.writer.Close()) }

// Write runs fn in one transaction, which it commits unless fn fails.
func (s *Store) Write(ctx context.Context, fn func(*Tx) error) error {
	tx, err := s.writer.BeginTxx(ctx, nil)
	if err != nil {
		return s.explain(err)
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := fn(&Tx{reader{tx, s.scope}, tx}); err != nil {
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// explain words the SQLite errors that an operator can do something about.
func (s *Store) explain(err error) error {
	cause, ok := errors.AsType[sqlite3.Error](err)
	if !ok {
		return err
	}
	var fix string
	switch cause.Code {
	case sqlite3.ErrBusy, sqlite3.ErrLocked:
		fix = "close the program that holds it and try again; nothing was changed"
	case sqlite3.ErrFull, sqlite3.ErrIoErr:
		fix = "free some disk space and try again; nothing was changed"
	case sqlite3.ErrNotADB, sqlite3.ErrCorrupt:
		fix = "restore a backup over it, or choose another folder with --data"
	case sqlite3.ErrCantOpen, sqlite3.ErrReadonly, sqlite3.ErrPerm:
		fix = "let this user write to the folder, or choose another with --data"
	default:
		return err
	}
	return fmt.Errorf("%s: %w: %s", s.path(), cause, fix)
}

func (r reader) get(ctx context.Context, into any, query string, args ...any) error {
	err := sqlx.GetContext(ctx, r.q, into, query, args...)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

func (r reader) list(ctx context.Context, into any, query string, args ...any) error {
	return sqlx.SelectContext(ctx, r.q, into, query, args...)
}

func (t *Tx) exec(ctx context.Context, query string, args ...any) error {
	_, err := t.tx.ExecContext(ctx, query, args...)
	return err
}
