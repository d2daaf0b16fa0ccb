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
	"slices"

	"github.com/jmoiron/sqlx"
	"github.com/mattn/go-sqlite3"

	"benchwatch/internal/bench"
)

// FileName is the database's name in the data folder.
const FileName = "benchwatch.db"

const maxReaders = 8

// restoreAdvice ends every report of damage.
const restoreAdvice = "stop benchwatch and restore a backup with `benchwatch restore FILE`"

// ErrNotFound means that the store holds no such thing.
var ErrNotFound = errors.New("not found")

// Store is an open database. It is safe for concurrent use, also by several processes.
type Store struct {
	reader
	// UpgradeBackup is the copy that Open made before it upgraded the database, if it did.
	UpgradeBackup string
	// OnWait hears the name of a lock that another process holds, before Lock waits for it.
	OnWait func(lock string)

	path    string
	source  string // how SQLite opens it
	writer  *sqlx.DB
	readers *sqlx.DB
	release func() // of the lock that marks the folder as in use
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
	dir, err := makeFolder(dir)
	if err != nil {
		return nil, err
	}
	release, err := use(ctx, dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, FileName)
	// SQLite would let every user read a new file, and it holds a team's private data.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, privateFile); err == nil {
		_ = file.Close()
		giveToFolderOwner(path)
	}
	s := connect(path, dsn(path), "&_journal_mode=WAL&_synchronous=FULL")
	s.release = release
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(s.explain(err), s.Close())
	}
	return s, nil
}

// OpenToRead is Open for a caller that writes nothing. It also works on a full or read-only disk.
func OpenToRead(ctx context.Context, dir string) (*Store, error) {
	s, openErr := Open(ctx, dir)
	if openErr == nil {
		return s, nil
	}
	s, err := peek(ctx, filepath.Join(dir, FileName))
	if err != nil {
		return nil, openErr
	}
	if format, _ := s.format(ctx); format != Format {
		return nil, errors.Join(openErr, s.Close())
	}
	return s, nil
}

// peek opens a database that exists, as it is: it takes no lock on the folder and migrates nothing.
func peek(ctx context.Context, path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if hasStaleLog(path) {
		return probe(ctx, path, "&mode=ro&immutable=1")
	}
	// Even a reader of a write-ahead log makes files beside it. Where it cannot, SQLite has one way to
	// read with a log and one without: https://sqlite.org/wal.html#read_only_databases
	withoutWriting := "&mode=ro&immutable=1"
	if hasLog(path) {
		withoutWriting = "&mode=ro&readonly_shm=1"
	}
	s, err := probe(ctx, path, "&mode=rw")
	if hasCode(err, sqlite3.ErrFull, sqlite3.ErrIoErr, sqlite3.ErrCantOpen, sqlite3.ErrReadonly) {
		return probe(ctx, path, withoutWriting)
	}
	return s, err
}

// probe connects with the options, and checks that the database can then be read.
func probe(ctx context.Context, path, options string) (*Store, error) {
	s := connect(path, dsn(path)+options, "")
	if err := s.get(ctx, new(int), `SELECT count(*) FROM sqlite_schema`); err != nil {
		return nil, errors.Join(s.explain(err), s.Close())
	}
	return s, nil
}

// connect makes the pools, which open the file when they are first used.
func connect(path, source, writerOptions string) *Store {
	s := &Store{path: path, source: source, OnWait: func(string) {}, release: func() {}}
	s.writer = sqlx.MustOpen("sqlite3", source+"&_txlock=immediate&_foreign_keys=on"+writerOptions)
	s.readers = sqlx.MustOpen("sqlite3", source+"&_query_only=on")
	s.reader = reader{s.readers, scopeNames[bench.Public]}
	s.writer.SetMaxOpenConns(1)
	s.readers.SetMaxOpenConns(maxReaders)
	s.readers.SetMaxIdleConns(maxReaders)
	return s
}

// Dir is the data folder.
func (s *Store) Dir() string { return filepath.Dir(s.path) }

// dsn overwrites what is deleted, so that nothing which was meant to go stays in a free page. It keeps
// statements prepared, since the outbox makes the same few queries for every message.
func dsn(path string) string {
	return "file:" + (&url.URL{Path: path}).EscapedPath() + "?_busy_timeout=5000&_secure_delete=on&_stmt_cache_size=32"
}

// Close closes the database.
func (s *Store) Close() error {
	defer s.release()
	return errors.Join(s.readers.Close(), s.writer.Close())
}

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
		fix = "close the program that holds it and try again"
	case sqlite3.ErrFull, sqlite3.ErrIoErr:
		fix = "free some disk space and try again"
	case sqlite3.ErrNotADB, sqlite3.ErrCorrupt:
		fix = restoreAdvice
	case sqlite3.ErrCantOpen, sqlite3.ErrReadonly, sqlite3.ErrPerm:
		fix = "let this user write to the folder, or choose another with --data"
	default:
		return err
	}
	return fmt.Errorf("%s: %w: %s", s.path, cause, fix)
}

func hasCode(err error, codes ...sqlite3.ErrNo) bool {
	cause, ok := errors.AsType[sqlite3.Error](err)
	return ok && slices.Contains(codes, cause.Code)
}

// uncut is the context for a query that is over at once. One that can be cancelled costs the driver a goroutine for each row.
func uncut(ctx context.Context) context.Context { return context.WithoutCancel(ctx) }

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
