package scan

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// skippedFolders are those of dependencies, whose SDKs list every model, and of version control.
var skippedFolders = []string{".git", ".hg", ".svn", "node_modules", "vendor", "site-packages"}

func isLockFile(name string) bool {
	for _, suffix := range []string{".lock", ".lockb", ".lockfile", "-lock.json", ".lock.json", "-lock.yaml", ".lock.hcl", "-shrinkwrap.json"} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return name == "go.sum" || name == "go.work.sum"
}

// folder is a directory with the patterns that hold in it.
type folder struct {
	steps    []string // from the top of the repository
	patterns []gitignore.Pattern
}

func (f *folder) ignores(name string, isDir bool) bool {
	return len(f.patterns) > 0 && gitignore.NewMatcher(f.patterns).Match(append(slices.Clip(f.steps), name), isDir)
}

func (f *folder) enter(name string) *folder {
	return &folder{steps: append(slices.Clip(f.steps), name), patterns: slices.Clip(f.patterns)}
}

// readPatterns adds those of a .gitignore, if there is one.
func (f *folder) readPatterns(path string) {
	text, _ := os.ReadFile(path)
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
		line = strings.TrimRight(line, "\r\n")
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			f.patterns = append(f.patterns, gitignore.ParsePattern(line, f.steps))
		}
	}
}

// file is one to read.
type file struct {
	path  string
	in    *folder
	named bool // on the command line, so it is read whatever it is
}

func (f file) ignored() bool { return !f.named && f.in.ignores(filepath.Base(f.path), false) }

type walker struct {
	ctx        context.Context
	files      chan<- file
	unreadable []string
}

func (w *walker) walkAll(paths []string) error {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if info.IsDir() {
			err = w.walk(path, startAt(path))
		} else {
			err = w.send(file{path: filepath.Clean(path), named: true})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// startAt gives a directory the patterns of those above it in its repository.
func startAt(dir string) *folder {
	abs, _ := filepath.Abs(dir)
	var below []string
	top := abs
	for !exists(filepath.Join(top, ".git")) {
		if filepath.Dir(top) == top {
			return &folder{}
		}
		below = append(below, filepath.Base(top))
		top = filepath.Dir(top)
	}
	f := &folder{}
	f.readPatterns(filepath.Join(top, ".git", "info", "exclude"))
	for _, name := range slices.Backward(below) {
		f.readPatterns(filepath.Join(top, ".gitignore"))
		if f.ignores(name, true) { // but it was asked for
			f.patterns = nil
		}
		top = filepath.Join(top, name)
		f = f.enter(name)
	}
	return f
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// walk follows no links, so it stays inside the tree and ends.
func (w *walker) walk(dir string, f *folder) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		w.unreadable = append(w.unreadable, dir)
	}
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == ".gitignore" && e.Type().IsRegular() }) {
		f.readPatterns(filepath.Join(dir, ".gitignore"))
	}
	for _, e := range entries {
		var err error
		switch name := e.Name(); {
		case e.IsDir() && !slices.Contains(skippedFolders, name) && !f.ignores(name, true):
			err = w.walk(filepath.Join(dir, name), f.enter(name))
		case e.Type().IsRegular() && !isLockFile(name):
			err = w.send(file{path: filepath.Join(dir, name), in: f})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) send(f file) error {
	select {
	case w.files <- f:
		return nil
	case <-w.ctx.Done():
		return w.ctx.Err()
	}
}
