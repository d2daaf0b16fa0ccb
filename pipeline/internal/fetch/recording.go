package fetch

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"

	"benchwatch/internal/bench"
)

const (
	indexName   = "index.tsv"
	indexHeader = "date\turl\tstatus\tfile"
	emptyBody   = "-"
)

// Recording is a timeline of answers: index.tsv and the files that it names.
type Recording struct {
	dir     string
	entries []entry // by date
}

type entry struct {
	date   bench.Day
	key    string
	status int
	file   string
}

// OpenRecording reads the index in dir.
func OpenRecording(dir string) (*Recording, error) {
	path := filepath.Join(dir, indexName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a recording: it has no %s (%w)", dir, indexName, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	r := &Recording{dir: dir}
	for i, line := range strings.Split(string(UTF8(data)), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || strings.EqualFold(line, indexHeader) {
			continue
		}
		e, err := parseEntry(line)
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, i+1, err)
		}
		r.entries = append(r.entries, e)
	}
	slices.SortStableFunc(r.entries, func(a, b entry) int { return strings.Compare(string(a.date), string(b.date)) })
	return r, nil
}

func parseEntry(line string) (e entry, err error) {
	cells := strings.Split(line, "\t")
	if len(cells) != 4 {
		return e, errors.New("expected date, url, status and file, with tabs between them")
	}
	e.date, err = bench.ParseDay(cells[0])
	if err != nil {
		return e, err
	}
	e.status, err = strconv.Atoi(cells[2])
	if err != nil {
		return e, fmt.Errorf("%q is not an HTTP status", cells[2])
	}
	e.key, e.file = Request{URL: cells[1]}.Key(), cells[3]
	return e, nil
}

// Days lists the dates in the index, oldest first.
func (r *Recording) Days() []bench.Day {
	days := make([]bench.Day, len(r.entries))
	for i, e := range r.entries {
		days[i] = e.date
	}
	return slices.Compact(days)
}

// On answers as the sources did on a date: with each URL's newest row of that date or earlier.
func (r *Recording) On(date bench.Day) Getter {
	day := replay{r.dir, map[string]entry{}}
	for _, e := range r.entries {
		if e.date <= date {
			day.answers[e.key] = e
		}
	}
	return day
}

type replay struct {
	dir     string
	answers map[string]entry
}

func (r replay) Get(ctx context.Context, req Request) (Payload, error) {
	if err := ctx.Err(); err != nil {
		return Payload{}, err
	}
	e, ok := r.answers[req.Key()]
	if !ok && req.Private { // an index may also spell the address out
		e, ok = r.answers[Request{URL: req.URL}.Key()]
	}
	switch {
	case !ok:
		return Payload{}, ErrNotRecorded
	case e.status != http.StatusOK:
		return Payload{}, &StatusError{Status: e.status}
	case e.file == emptyBody:
		return Payload{URL: req.Key()}, nil
	}
	body, err := req.readFile(filepath.Join(r.dir, filepath.FromSlash(e.file)))
	return Payload{URL: req.Key(), Body: body}, err
}

func (r Request) readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("the recording lacks %s", filepath.Base(path))
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(path, ".gz") {
		return r.readBody(f, info.Size())
	}
	var size [4]byte // a gzip file ends with its unpacked size (RFC 1952); here it is only a hint
	_, _ = f.ReadAt(size[:], info.Size()-4)
	unpacked, err := gzip.NewReader(f)
	if err != nil {
		return nil, fmt.Errorf("unpack %s: %w", filepath.Base(path), err)
	}
	return r.readBody(unpacked, int64(binary.LittleEndian.Uint32(size[:])))
}
