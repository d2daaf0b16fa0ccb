package fetch

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/google/renameio/v2"
	"github.com/klauspost/compress/gzip"

	"benchwatch/internal/address"
	"benchwatch/internal/bench"
)

// Recorder adds the answers of one run to a recording. Headers, which hold the keys, are not kept.
type Recorder struct {
	next Getter
	date bench.Day

	mu        sync.Mutex
	recording *Recording
	failure   error
}

// NewRecorder records what next answers into dir, under date.
func NewRecorder(dir string, date bench.Day, next Getter) (*Recorder, error) {
	recording, err := OpenRecording(dir)
	if errors.Is(err, fs.ErrNotExist) {
		recording, err = &Recording{dir: dir}, os.MkdirAll(dir, 0o750)
	}
	return &Recorder{next: next, date: date, recording: recording}, err
}

// Empty reports whether the recording has no answer yet.
func (r *Recorder) Empty() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.recording.entries) == 0
}

// Get passes the request on and notes the answer. A failure to write is kept for Close, so that it
// does not look like the source's fault.
func (r *Recorder) Get(ctx context.Context, req Request) (Payload, error) {
	payload, err := r.next.Get(ctx, req)
	if errors.Is(err, ErrNotRecorded) {
		return payload, err
	}
	e := entry{date: r.date, key: req.Key(), status: http.StatusOK, file: emptyBody}
	var failure error
	if status, ok := errors.AsType[*StatusError](err); ok {
		e.status = status.Status
	} else if err != nil {
		e.status = http.StatusBadGateway // there was no answer, and the format has only statuses
	} else if len(payload.Body) > 0 {
		e.file, failure = r.save(e.key, payload.Body)
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	r.failure = cmp.Or(r.failure, failure)
	if failure == nil {
		others := slices.DeleteFunc(r.recording.entries, func(old entry) bool { return old.date == e.date && old.key == e.key })
		r.recording.entries = slices.Concat(others, []entry{e})
	}
	return payload, err
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

func (r *Recorder) save(key string, body []byte) (string, error) {
	host := "other"
	if u, ok := address.Parse(key); ok {
		host = unsafeInName.ReplaceAllString(u.Host, "-")
	}
	sum := sha256.Sum256(body)
	name := path.Join(host, string(r.date), fmt.Sprintf("%.60s.%x.gz", unsafeInName.ReplaceAllString(path.Base(key), "-"), sum[:6]))

	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(body)
	file := filepath.Join(r.recording.dir, filepath.FromSlash(name))
	err = errors.Join(err, w.Close(), os.MkdirAll(filepath.Dir(file), 0o750))
	if err != nil {
		return "", err
	}
	return name, renameio.WriteFile(file, packed.Bytes(), 0o644)
}

// Close writes the index.
func (r *Recorder) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	entries := r.recording.entries
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.date, b.date), cmp.Compare(a.key, b.key)) })
	index := []byte(indexHeader + "\n")
	for _, e := range entries {
		index = fmt.Appendf(index, "%s\t%s\t%d\t%s\n", e.date, e.key, e.status, e.file)
	}
	err := renameio.WriteFile(filepath.Join(r.recording.dir, indexName), index, 0o644)
	if err := cmp.Or(r.failure, err); err != nil {
		return fmt.Errorf("write the recording: %w", err)
	}
	return nil
}
