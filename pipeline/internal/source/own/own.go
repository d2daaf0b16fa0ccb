// Package own reads the operator's own boards from CSV or JSON. It takes files as spreadsheets
// export them, and never guesses: what could be read in two ways is refused, with the row, the
// value and the setting that decides it.
package own

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"benchwatch/internal/address"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/sheet"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source"
)

// The limits. The largest public board has about 4,600 rows.
const (
	maxBytes = 8 << 20
	maxRows  = 20_000
	maxCells = 500_000
	maxName  = 200 // characters
)

var (
	errTooLarge     = fmt.Errorf("larger than %d MiB: export only the columns that the board needs", maxBytes>>20)
	errTooManyCells = fmt.Errorf("more than %d cells: export only the columns that the board needs", maxCells)
	errTooManyRows  = fmt.Errorf("more than %d rows: export one row for each model and effort, not one for each task", maxRows)
)

// mapping is all that decides what is made of a file's bytes.
type mapping struct {
	Board, Version string
	Scale          bench.Scale // empty leaves it to the values
	Rows           string
	Decimal, Dates string
	Columns        config.Columns
}

// New makes a source and its one board, which share an id. It does not act on Replaces; Add does.
func New(b config.OwnBoard) (source.Source, bench.BoardInfo, error) {
	if !validID.MatchString(b.ID) {
		return source.Source{}, bench.BoardInfo{}, fmt.Errorf("own_boards.id: %.60q will not do: use up to 40 of a-z, 0-9 and -, such as support-eval", b.ID)
	}
	if err := validate(b); err != nil {
		return source.Source{}, bench.BoardInfo{}, fmt.Errorf("own_boards.%s: %w", b.ID, err)
	}
	id, name := bench.OwnPrefix+b.ID, cmp.Or(sheet.Tidy(b.Name), b.ID)
	m := mapping{id, b.Version, b.Scale, b.Rows, b.Decimal, b.Dates, b.Columns}
	m.Columns.Model, m.Columns.Score = cmp.Or(m.Columns.Model, "model"), cmp.Or(m.Columns.Score, "score")

	board := bench.BoardInfo{
		ID: id, Name: name, Aliases: []string{b.ID}, Source: id, Publisher: name, URL: b.Link,
		Category: b.Category, Scale: cmp.Or(b.Scale, bench.Points), LowerIsBetter: b.LowerIsBetter,
		Weight: 1, Reason: "The operator's own board.",
	}
	if b.Weight != nil {
		board.Weight = *b.Weight
	}
	return source.Source{
		SourceInfo: bench.SourceInfo{ID: id, Name: name, URL: b.Link, Licence: "the operator's own", Cadence: bench.Daily},
		Own:        true,
		Endpoints:  []source.Endpoint{{ID: "results", Settings: fmt.Sprintf("%q", m), Fetch: fetcher(b), Parse: m.parse}},
	}, board, nil
}

var (
	validID   = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,39}$`)
	validPath = regexp.MustCompile(`^([^.]+(\.[^.]+)*)?$`)
)

func validate(b config.OwnBoard) error {
	switch {
	case (b.File == "") == (b.URL == ""):
		return errors.New("give either file or url")
	case b.URL != "" && !address.Valid(string(b.URL)):
		return errors.New("url: must be a whole address, beginning with https://")
	case b.Link != "" && message.SafeURL(b.Link) == "":
		return errors.New("link: must be a whole address, beginning with https://, without a password")
	case plaintext.Length(b.Name) > maxName:
		return fmt.Errorf("name: use at most %d characters", maxName)
	case !slices.Contains(bench.Categories, b.Category):
		return fmt.Errorf("category: give one of %v", bench.Categories)
	case b.Decimal != "" && !slices.Contains(decimals.Ways[:], b.Decimal):
		return fmt.Errorf(`decimal: %q is not known: use "." or ","`, b.Decimal)
	case b.Dates != "" && !slices.Contains(dates.Ways[:], b.Dates):
		return fmt.Errorf("dates: %q is not known: use dmy or mdy", b.Dates)
	case !validPath.MatchString(b.Rows):
		return fmt.Errorf("rows: %q is not a path: join keys with dots, as in data.results", b.Rows)
	case sheet.Fold(cmp.Or(b.Columns.Model, "model")) == sheet.Fold(cmp.Or(b.Columns.Score, "score")):
		return errors.New("columns.model and columns.score: name two different columns")
	}
	return nil
}

// fetcher never lets out the file's folder or the address, which may hold a token.
func fetcher(b config.OwnBoard) func(context.Context, fetch.Getter) ([]fetch.Payload, error) {
	if b.File != "" {
		return func(context.Context, fetch.Getter) ([]fetch.Payload, error) {
			name := filepath.Base(b.File)
			body, err := readFile(b.File)
			if withPath, ok := errors.AsType[*fs.PathError](err); ok {
				err = withPath.Err
			}
			if err != nil {
				return nil, fmt.Errorf("read %s: %w", name, err)
			}
			return []fetch.Payload{{URL: name, Body: body}}, nil
		}
	}
	// A few bytes of the address's hash keep a new address from inheriting the old one's ETag.
	hash := sha256.Sum256([]byte(b.URL))
	request := fetch.Request{URL: string(b.URL), Private: true, Alias: fmt.Sprintf("own:%s-%x", b.ID, hash[:2])}
	return func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) {
		payload, err := get.Get(ctx, request)
		if err != nil {
			return nil, err
		}
		return []fetch.Payload{payload}, nil
	}
}

func readFile(path string) ([]byte, error) {
	// Opening a named pipe would wait for a writer.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a plain file")
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	body, err := io.ReadAll(io.LimitReader(f, maxBytes+1))
	if len(body) > maxBytes {
		return nil, errTooLarge
	}
	return body, err
}
