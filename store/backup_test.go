package store

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/jmoiron/sqlx"

	"benchwatch/internal/bench"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func names(t *testing.T, dir string) (all []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, e := range entries {
		all = append(all, e.Name())
	}
	return all
}

// threeDays stores a file whole and then twice as a difference, with snapshots that refer to it.
func threeDays(t *testing.T) *Store {
	s, file := open(t, t.TempDir()), make([]byte, 2*minDeltaSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(file)
	for day := range 3 {
		copy(file, fmt.Sprint("day ", day))
		b, err := s.Pack(t.Context(), "file", file)
		must(t, err, s.Write(t.Context(), func(tx *Tx) error {
			in := &Inputs{Date: bench.Day("2030-01-01").Add(day), Endpoints: []bench.Endpoint{{Fetches: []bench.Fetch{{Payload: b.Hash}}}}}
			return errors.Join(tx.PutBlob(t.Context(), b), tx.PutSnapshot(t.Context(), in), tx.PutState(t.Context(), "day", day))
		}))
	}
	return s
}

// killed copies an open database's files, which is what kill -9 leaves.
func killed(t *testing.T, s *Store) (dir string) {
	dir = t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(s.Dir())))
	if !hasLog(filepath.Join(dir, FileName)) {
		t.Fatal("there is no log to leave behind")
	}
	return dir
}

func TestABackupTakenDuringAWriteRestores(t *testing.T) {
	s, backup, dir := open(t, t.TempDir()), filepath.Join(t.TempDir(), "copy.db"), filepath.Join(t.TempDir(), "new")
	must(t, put(t, s, "2030-01-01", []byte("as seen")), s.Write(t.Context(), func(tx *Tx) error {
		return errors.Join(tx.PutSnapshot(t.Context(), &Inputs{Date: "2030-01-02"}), Backup(t.Context(), s.Dir(), backup))
	}))
	if r, err := Restore(t.Context(), backup, dir); err != nil || r != (Restored{Day: "2030-01-01"}) {
		t.Fatalf("got %+v, %v", r, err)
	}
	copied := open(t, dir)
	wantDay(t, copied, "2030-01-01")
	if payload, err := copied.Payload(t.Context(), Hash([]byte("as seen"))); string(payload) != "as seen" {
		t.Errorf("got %q, %v", payload, err)
	}
}

func TestABackupWorksOverTheLogOfAKilledProcess(t *testing.T) {
	s, backup := threeDays(t), filepath.Join(t.TempDir(), "copy.db")
	must(t, Backup(t.Context(), s.Dir(), backup), put(t, s, "2030-01-04", nil))

	t.Run("restored", func(t *testing.T) {
		dir := killed(t, s)
		r, err := Restore(t.Context(), backup, dir)
		must(t, err)
		wantDay(t, open(t, dir), "2030-01-03")
		undone := t.TempDir()
		_, err = Restore(t.Context(), r.Replaced, undone)
		must(t, err)
		wantDay(t, open(t, undone), "2030-01-04")
	})
	t.Run("copied by hand", func(t *testing.T) {
		dir := killed(t, s)
		must(t, os.WriteFile(filepath.Join(dir, FileName), contents(t, backup), 0o600))
		_, err := ReadSetup(t.Context(), dir)
		must(t, err)
		wantDay(t, open(t, dir), "2030-01-03")
	})
	t.Run("restored over a file that is no database", func(t *testing.T) {
		dir := killed(t, s)
		must(t, os.WriteFile(filepath.Join(dir, FileName), bytes.Repeat([]byte("junk"), 5000), 0o600))
		_, err := Restore(t.Context(), backup, dir)
		must(t, err)
		wantDay(t, open(t, dir), "2030-01-03")
	})
}

func TestDamageIsNeitherBackedUpNorRestored(t *testing.T) {
	flip := func(table, column, where string) func(*sqlx.DB) {
		return func(db *sqlx.DB) {
			var id int64
			var body []byte
			must(t, db.QueryRow(`SELECT rowid, `+column+` FROM `+table+` WHERE `+where+` LIMIT 1`).Scan(&id, &body))
			body[len(body)/2] ^= 1
			db.MustExec(`UPDATE `+table+` SET `+column+` = ? WHERE rowid = ?`, body, id)
		}
	}
	for name, damage := range map[string]func(*sqlx.DB){
		"a whole blob":    flip("blobs", "body", "base IS NULL"),
		"a difference":    flip("blobs", "body", "base IS NOT NULL"),
		"an old snapshot": flip("snapshots", "endpoints", "date = '2030-01-01'"),
		"the state":       flip("state", "body", "key = 'day'"),
		"a lost blob":     func(db *sqlx.DB) { db.MustExec(`DELETE FROM blobs WHERE rowid = 2`) },
		"a channel":       func(db *sqlx.DB) { db.MustExec(`INSERT INTO channels VALUES ('slack', 'C1', '{"id', '', '', 0, 0, 0)`) },
	} {
		t.Run(name, func(t *testing.T) {
			s, backup := threeDays(t), filepath.Join(t.TempDir(), "copy.db")
			must(t, Backup(t.Context(), s.Dir(), backup))
			good := contents(t, backup)
			damage(s.writer)
			wantError(t, s.Verify(t.Context()), "is damaged")
			wantError(t, Backup(t.Context(), s.Dir(), backup), s.path+" is damaged")
			if !bytes.Equal(contents(t, backup), good) || len(names(t, filepath.Dir(backup))) != 1 {
				t.Error("the earlier backup was not left alone")
			}

			copied, sound := sqlx.MustOpen("sqlite3", backup), threeDays(t)
			damage(copied)
			must(t, copied.Close(), put(t, sound, "2030-01-04", nil), sound.Close())
			_, err := Restore(t.Context(), backup, sound.Dir())
			wantError(t, err, "nothing was restored")
			wantDay(t, open(t, sound.Dir()), "2030-01-04")
		})
	}
}

func TestABackupReplacesOnlyAnEarlierOne(t *testing.T) {
	s, other, dir := threeDays(t), threeDays(t), t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	foreign := sqlx.MustOpen("sqlite3", in("notes.db"))
	foreign.MustExec(`CREATE TABLE notes (text)`)
	must(t, foreign.Close(), os.WriteFile(in("keep.yaml"), []byte("listen: :80\n"), 0o600), syscall.Mkfifo(in("pipe"), 0o600),
		os.Symlink(s.path, in("link")), os.WriteFile(in("empty"), nil, 0o644))
	for path, phrase := range map[string]string{
		in("keep.yaml"): "not an earlier backup", in("notes.db"): "not an earlier backup", in("pipe"): "a pipe", dir: "a folder",
		s.path: "live database", s.path + "-wal": "live database", in("link"): "live database", other.path: "a working database",
		in("absent/copy.db"): "no such file",
	} {
		wantError(t, Backup(t.Context(), s.Dir(), path), phrase)
	}
	must(t, Backup(t.Context(), s.Dir(), in("empty")), Backup(t.Context(), s.Dir(), in("empty")))
	if info, err := os.Stat(in("empty")); err != nil || info.Mode() != 0o600 {
		t.Errorf("the backup has mode %v: %v", info.Mode(), err)
	}
	for _, name := range []string{"keep.yaml", "notes.db", "pipe"} {
		_, err := Restore(t.Context(), in(name), t.TempDir())
		wantError(t, err, "not a whole benchwatch backup")
	}
	_, err := Restore(t.Context(), in("empty"), s.Dir())
	wantError(t, err, "is running")
}

func TestABackupClearsWhatAKilledOneLeftButNotOneUnderWay(t *testing.T) {
	s, dir := threeDays(t), t.TempDir()
	underWay, remove, err := partialFolder(dir)
	must(t, err, os.Mkdir(filepath.Join(dir, partialPrefix+"killed"), 0o700), Backup(t.Context(), s.Dir(), filepath.Join(dir, "copy.db")))
	defer remove()
	if got, want := names(t, dir), []string{filepath.Base(underWay), "copy.db"}; !slices.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestAWeekOfDailyBackupsIsKept(t *testing.T) {
	s := threeDays(t)
	var want []string
	for n := range 9 {
		day := bench.Day("2030-01-01").Add(n)
		_, err := s.BackUpDay(t.Context(), day)
		must(t, err)
		want = append(want, "benchwatch-"+string(day)+".db")
	}
	if got := names(t, filepath.Join(s.Dir(), "backups")); !slices.Equal(got, want[2:]) {
		t.Errorf("got %v, want %v", got, want[2:])
	}
}

func TestTheDatabaseIsPrivateInAFolderThatIsNot(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Chmod(dir, 0o755), put(t, open(t, dir), "2030-01-01", nil))
	for _, name := range names(t, dir) {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode() != 0o600 {
			t.Errorf("%s has mode %v: %v", name, info.Mode(), err)
		}
	}
}
