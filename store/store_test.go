package store

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchwatch/internal/bench"
)

func open(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func put(t *testing.T, s *Store, date bench.Day, payload []byte) error {
	return s.Write(t.Context(), func(tx *Tx) error {
		if err := tx.PutSnapshot(t.Context(), &Inputs{Date: date}); err != nil {
			return err
		}
		b, err := tx.Pack(t.Context(), "file", payload)
		return errors.Join(err, tx.PutBlob(t.Context(), b))
	})
}

func wantDay(t *testing.T, s *Store, want bench.Day) {
	t.Helper()
	head, err := s.Head(t.Context())
	if err := errors.Join(err, s.Verify(t.Context())); err != nil || head.Day != want {
		t.Errorf("the newest day is %q, want %q: %v", head.Day, want, err)
	}
}

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line with %q", err, phrase)
	}
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a folder? #1")
	s := open(t, dir)
	s.writer.MustExec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, 1)`)
	_, err := Open(t.Context(), dir)
	wantError(t, err, "has format 99 and this benchwatch knows only 2: upgrade")
}

func TestAFileThatIsNoDatabaseIsLeftAlone(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), FileName), strings.Repeat("my notes\n", 100)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := Open(t.Context(), filepath.Dir(path))
	wantError(t, err, "restore a backup")
	if after, _ := os.ReadFile(path); string(after) != text {
		t.Error("the file was changed")
	}
}

func TestALockedDatabaseSaysSoAndStillAnswers(t *testing.T) {
	dir := t.TempDir()
	s, other := open(t, dir), open(t, dir)
	s.writer.MustExec(`PRAGMA busy_timeout = 10`)
	lock := other.writer.MustBegin()
	wantError(t, put(t, s, "2030-01-01", nil), "close the program that holds it")
	wantDay(t, s, "")
	if err := errors.Join(lock.Rollback(), put(t, s, "2030-01-01", nil)); err != nil {
		t.Fatal(err)
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	s := open(t, t.TempDir())
	noise := make([]byte, 1<<20)
	_, _ = rand.Read(noise)
	if err := put(t, s, "2030-01-01", nil); err != nil {
		t.Fatal(err)
	}
	s.writer.MustExec(`PRAGMA max_page_count = 60`) // SQLite then fails as it does on a full disk
	wantError(t, put(t, s, "2030-01-02", noise), "free some disk space")
	wantDay(t, s, "2030-01-01")
	s.writer.MustExec(`PRAGMA max_page_count = 100000`)
	if err := put(t, s, "2030-01-02", noise); err != nil {
		t.Fatal(err)
	}
	wantDay(t, s, "2030-01-02")
}

func TestALostReadingOfAnEarlierVersionIsDamage(t *testing.T) {
	s := open(t, t.TempDir())
	in := &Inputs{Date: "2030-01-01", Endpoints: []bench.Endpoint{{Earlier: []bench.Endpoint{{ReadingHash: "lost"}}}}}
	must(t, s.Write(t.Context(), func(tx *Tx) error { return tx.PutSnapshot(t.Context(), in) }))
	wantError(t, s.Verify(t.Context()), "has lost a payload or reading")
}
