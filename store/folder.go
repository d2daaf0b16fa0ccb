package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

const (
	privateFile = 0o600
	folderMode  = 0o750

	// SQLite keeps these beside a database that is open, or whose process was killed.
	logSuffix   = "-wal"
	indexSuffix = "-shm"
)

// makeFolder makes the data folder if need be, and returns its absolute path.
func makeFolder(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, folderMode)
	}
	if err != nil {
		return "", fmt.Errorf("cannot make the data folder: %w: choose another with --data", err)
	}
	return dir, nil
}

// giveToFolderOwner keeps what root makes in a service's folder usable by the service. For any
// other user it fails, and need not succeed.
func giveToFolderOwner(path string) {
	if folder, err := os.Stat(filepath.Dir(path)); err == nil {
		owner := folder.Sys().(*syscall.Stat_t)
		_ = os.Lchown(path, int(owner.Uid), int(owner.Gid))
	}
}

// makePrivate closes a database that has SQLite's default mode to other users. Any other mode was
// the operator's choice.
func makePrivate(path string) {
	const sqliteDefault = 0o644
	for _, name := range []string{path, path + logSuffix, path + indexSuffix} {
		if info, err := os.Stat(name); err == nil && info.Mode().Perm() == sqliteDefault {
			_ = os.Chmod(name, privateFile) // only its owner may
		}
	}
}

func hasLog(path string) bool {
	info, err := os.Stat(path + logSuffix)
	return err == nil && info.Size() > 0
}

// hasStaleLog reports whether a backup was copied over a database whose process had been killed.
// SQLite would apply the old log to it, and corrupt it.
func hasStaleLog(path string) bool { return hasLog(path) && kindOf(path) == wholeCopy }

// fileKind is what a file's first bytes show it to be.
type fileKind int

const (
	otherFile    fileKind = iota
	wholeCopy             // a SQLite database that needs no other file, as a backup is
	liveDatabase          // one with a write-ahead log, as a data folder's is
)

// kindOf reads the header: https://sqlite.org/fileformat.html#the_database_header. This process must
// not have the database open, since closing the file would drop SQLite's locks on it.
func kindOf(path string) fileKind {
	const magic, versionAt, withLog = "SQLite format 3\x00", 18, 2
	file, err := os.Open(path)
	if err != nil {
		return otherFile
	}
	defer file.Close()
	header := make([]byte, versionAt+1)
	_, err = io.ReadFull(file, header)
	switch {
	case err != nil || string(header[:len(magic)]) != magic:
		return otherFile
	case header[versionAt] == withLog:
		return liveDatabase
	}
	return wholeCopy
}

// removeLog deletes a database's log and its index, and returns once that is on disk.
func removeLog(path string) error {
	for _, name := range []string{path + logSuffix, path + indexSuffix} {
		if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return syncFile(filepath.Dir(path))
}

func syncFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
