package own

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"benchwatch/internal/config"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source/own/internal/evaltool"
)

// fetcher gives each table as it is, or one summary of an evaluation tool's files. It never lets out
// the folder that they are in, or the address, which may hold a token.
func (m mapping) fetcher(b config.OwnBoard) func(context.Context, fetch.Getter) ([]fetch.Payload, error) {
	if b.File != "" {
		return func(ctx context.Context, _ fetch.Getter) ([]fetch.Payload, error) {
			payloads, err := m.readPath(ctx, b.File)
			if err != nil {
				return nil, fmt.Errorf("read %s: %w", filepath.Base(b.File), withoutPath(err))
			}
			return payloads, nil
		}
	}
	// A few bytes of hash keep a new address from inheriting the old one's ETag, and new settings a summary made under the old.
	hash := sha256.Sum256(fmt.Append(nil, string(b.URL), m.Metric, m.isMapped()))
	request := fetch.Request{URL: string(b.URL), Private: true, Alias: fmt.Sprintf("own:%s-%x", b.ID, hash[:2])}
	return func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) {
		payload, err := get.Get(ctx, request)
		if err != nil {
			return nil, err
		}
		f, err := m.read(bytes.NewReader(payload.Body), int64(len(payload.Body)))
		if err == nil {
			payload.Body, err = f.body()
		}
		return []fetch.Payload{payload}, err
	}
}

func withoutPath(err error) error {
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		return withPath.Err
	}
	return err
}

// file is a table, or what is kept of an evaluation tool's file.
type file struct {
	name    string
	table   []byte
	summary *evaltool.Summary
	listing bool  // it repeats the logs beside it
	fault   error // in a folder, where it costs only itself
}

func (f file) body() ([]byte, error) {
	if f.summary == nil {
		return f.table, nil
	}
	return json.Marshal(f.summary)
}

func (m mapping) readPath(ctx context.Context, path string) ([]fetch.Payload, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	files := make([]file, 1)
	if info.IsDir() {
		files, err = m.readFolder(ctx, path)
	} else {
		files[0], err = m.readFile(path)
	}
	if err != nil {
		return nil, err
	}
	payloads := make([]fetch.Payload, len(files))
	for i, f := range files {
		payloads[i].URL = cmp.Or(f.name, filepath.Base(path))
		payloads[i].Body, err = f.body()
		if err != nil {
			return nil, err
		}
	}
	return payloads, nil
}

func (m mapping) readFile(path string) (file, error) {
	info, err := os.Stat(path)
	if err != nil {
		return file{}, err
	} else if !info.Mode().IsRegular() { // opening a named pipe would wait for a writer
		return file{}, errors.New("not a plain file")
	}
	f, err := os.Open(path)
	if err != nil {
		return file{}, err
	}
	defer f.Close()
	return m.read(f, info.Size())
}

// read tells an evaluation tool's file from a table by what is in it.
func (m mapping) read(r io.ReaderAt, size int64) (f file, err error) {
	body, err := contents(r, size)
	if err != nil {
		return f, err
	}
	if !m.isMapped() {
		f, err = m.asToolFile(decode(body))
	}
	if err != nil || f.summary != nil {
		return f, err
	}
	if len(body) > maxBytes {
		return file{}, errTooLarge
	}
	return file{table: body}, nil
}

// asToolFile gives a file without a summary for text that no tool wrote.
func (m mapping) asToolFile(text string) (file, error) {
	if !looksLikeJSON.MatchString(text) {
		summary, err := evaltool.ReadCSV(text, m.Metric)
		return file{summary: summary}, err
	}
	text = withoutNaN(text)
	if err := checkJSON(text); err != nil {
		return file{}, err
	}
	return file{summary: evaltool.ReadJSON(text, m.Metric), listing: evaltool.IsInspectListing(text)}, nil
}

// contents is a whole file or, of an Inspect log of any size, its header.
func contents(r io.ReaderAt, size int64) ([]byte, error) {
	const zipMark = "PK\x03\x04"
	start := make([]byte, len(zipMark))
	if _, err := r.ReadAt(start, 0); err == nil && string(start) == zipMark {
		return evaltool.EvalHeader(r, size)
	}
	if size > maxToolBytes {
		return nil, errToolFileTooLarge
	}
	body := make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(r, 0, size), body)
	return body, err
}
