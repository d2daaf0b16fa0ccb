// Package scan finds the model ids in a repository or a gateway's config. It keeps each id and where
// it stands, and nothing of the text around it, which may hold a key.
package scan

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

const (
	// MaxFile is the largest file that is read. What is larger is data, not code or config.
	MaxFile = 8 << 20
	// sniffBytes is how far into a file git looks for the NUL byte that makes it binary.
	sniffBytes = 8000
	maxPlaces  = 200_000
)

var errManyPlaces = fmt.Errorf("more than %s name a model: scan less, or put the data files in .gitignore", message.Count(maxPlaces, "place"))

// Place is where an id stands.
type Place struct {
	ID   string
	File string
	Line int
	// Found has no model for an entry of a gateway's config that no catalogue knows. Why then says so.
	Found price.Found
	Why   string
}

// Result is what a scan found.
type Result struct {
	Places []Place // by file and line
	Files  int     // that were read
	// TooLarge and Unreadable are files and folders that may hold ids.
	TooLarge, Unreadable []string
}

// Scanner knows the ids of one snapshot.
type Scanner struct {
	finder *price.Finder
	ids    map[string]certainty
	found  sync.Map // price.Found by bench.OfferKey
}

// New makes a scanner.
func New(s *bench.Snapshot, finder *price.Finder) *Scanner {
	return &Scanner{finder: finder, ids: certainties(s)}
}

// Scan reads files and folders. In a folder it passes over what git ignores, dependencies, and
// binary and lock files.
func (s *Scanner) Scan(ctx context.Context, paths []string) (*Result, error) {
	const queued = 256
	group, ctx := errgroup.WithContext(ctx)
	files := make(chan file, queued)
	w := &walker{ctx: ctx, files: files}
	group.Go(func() error {
		defer close(files)
		return w.walkAll(paths)
	})
	workers := make([]worker, runtime.GOMAXPROCS(0))
	for i := range workers {
		group.Go(func() error { return workers[i].work(s, files) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	all := &Result{Unreadable: w.unreadable}
	for _, part := range workers {
		all.Places = append(all.Places, part.Places...)
		all.TooLarge = append(all.TooLarge, part.TooLarge...)
		all.Unreadable = append(all.Unreadable, part.Unreadable...)
		all.Files += part.Files
	}
	slices.Sort(all.TooLarge)
	slices.Sort(all.Unreadable)
	slices.SortFunc(all.Places, func(a, b Place) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.ID, b.ID))
	})
	all.Places = slices.CompactFunc(all.Places, func(a, b Place) bool { return a.File == b.File && a.Line == b.Line && a.ID == b.ID })
	return all, nil
}

// worker reads files one after another, into the same buffers.
type worker struct {
	Result
	raw  bytes.Buffer
	text []byte // what raw holds, as UTF-8
}

var errTooLarge = errors.New("too large")

func (w *worker) work(s *Scanner, files <-chan file) error {
	for f := range files {
		text, err := w.read(f.path)
		places := s.search(f.path, text)
		// Matching the patterns takes longer than reading a file, so it is done only where it matters.
		matters := err != nil || len(places) > 0
		if matters && f.ignored() {
			continue
		}
		switch {
		case errors.Is(err, errTooLarge):
			w.TooLarge = append(w.TooLarge, f.path)
		case err != nil && f.named:
			return err
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			w.Unreadable = append(w.Unreadable, f.path)
		case text != nil:
			w.Files++
		}
		w.Places = append(w.Places, places...)
		if len(w.Places) > maxPlaces {
			return errManyPlaces
		}
	}
	return nil
}

// read gives a file as UTF-8 with LF in its line ends, or nil if it is binary.
func (w *worker) read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	w.raw.Reset()
	if err := w.readMore(f, sniffBytes); err != nil || bytes.IndexByte(w.text, 0) >= 0 {
		return nil, err
	}
	if w.raw.Len() == sniffBytes {
		if err := w.readMore(f, MaxFile); err != nil {
			return nil, err
		}
	}
	if bytes.IndexByte(w.text, '\n') < 0 {
		return bytes.ReplaceAll(w.text, []byte("\r"), []byte("\n")), nil
	}
	return w.text, nil
}

func (w *worker) readMore(f io.Reader, most int64) (err error) {
	if _, err := w.raw.ReadFrom(io.LimitReader(f, most)); err != nil {
		return err
	}
	if w.raw.Len() > MaxFile {
		return errTooLarge
	}
	w.text, _, err = transform.Append(unicode.BOMOverride(transform.Nop), w.text[:0], w.raw.Bytes())
	return err
}

func (s *Scanner) search(path string, text []byte) []Place {
	places := s.searchText(text)
	if isGateway(text) {
		places = s.searchGateway(text, places)
	}
	if len(places) == 0 {
		return nil
	}
	for i := range places {
		places[i].File = path
	}
	return withoutIgnored(places, text)
}

// find remembers what the finder says, since one id may stand in thousands of places.
func (s *Scanner) find(key bench.OfferKey) price.Found {
	if found, ok := s.found.Load(key); ok {
		return found.(price.Found)
	}
	found := s.finder.Find(key)
	if notice := s.finder.Notice(key); notice != nil && found.Model == nil { // the catalogues drop what has ended
		found.Model, found.Asked = notice.Model, notice.OfferKey
		found.StandIn = true
	}
	s.found.Store(key, found)
	return found
}
