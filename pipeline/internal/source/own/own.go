// Package own makes boards of the operator's own results: tables in CSV, Markdown or JSON, and the
// files of evaluation tools. What could be read in two ways is refused, with the row, the value and
// the setting that decides it.
package own

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"benchwatch/internal/address"
	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/sheet"
	"benchwatch/pipeline/internal/source"
)

// The limits. The largest public board has about 4,600 rows.
const (
	maxBytes     = 8 << 20  // of a board's tables, which are stored whole
	maxToolBytes = 64 << 20 // of each of an evaluation tool's files, except a .eval log
	maxFiles     = 5_000
	maxRows      = 20_000
	maxCells     = 500_000
	maxTasks     = 100 // that get a board each
	maxName      = 200 // characters
)

var (
	errTooLarge         = fmt.Errorf("larger than %d MiB: export only the columns that the board needs", maxBytes>>20)
	errToolFileTooLarge = fmt.Errorf("larger than %d MiB: use Inspect's .eval format, or promptfoo's CSV", maxToolBytes>>20)
	errTooManyFiles     = fmt.Errorf("more than %d files: name the folder of the results themselves", maxFiles)
	errTooManyCells     = fmt.Errorf("more than %d cells: export only the columns that the board needs", maxCells)
	errTooManyRows      = fmt.Errorf("more than %d rows: export one row for each model and effort, not one for each task", maxRows)
)

// mapping is all that decides what is made of a file's bytes.
type mapping struct {
	options
	resolver *names.Resolver
}

// options are a board's settings for reading.
type options struct {
	Board, Version string
	Scale          bench.Scale // empty leaves it to the values
	LowerIsBetter  bool
	Bridge         bool // it stands in for a public board, whose rules it follows
	Task, Metric   string
	Rows           string
	Decimal, Dates string
	Columns        config.Columns
}

// isMapped reports whether config says where the results are, so that the file is a table whoever wrote it.
func (m mapping) isMapped() bool {
	return m.Rows != "" || m.Columns.Model != "" || m.Columns.Score != ""
}

func (m mapping) modelTitle() string { return cmp.Or(m.Columns.Model, known[model].key) }

func (m mapping) scoreTitle() string { return cmp.Or(m.Columns.Score, known[score].key) }

// New makes a source and its board, which share an id. It does not act on Replaces; Add does.
func New(b config.OwnBoard, resolver *names.Resolver) (source.Source, bench.BoardInfo, error) {
	if !validID.MatchString(b.ID) {
		return source.Source{}, bench.BoardInfo{}, fmt.Errorf("own_boards.id: %.60q will not do: use up to 40 of a-z, 0-9 and -, such as support-eval", b.ID)
	}
	if err := validate(b); err != nil {
		return source.Source{}, bench.BoardInfo{}, fmt.Errorf("own_boards.%s: %w", b.ID, err)
	}
	id, name := bench.OwnPrefix+b.ID, cmp.Or(sheet.Tidy(b.Name), b.ID)
	m := mapping{resolver: resolver, options: options{
		Board: id, Version: b.Version, Scale: b.Scale, LowerIsBetter: b.LowerIsBetter, Bridge: b.Replaces != "",
		Task: b.Task, Metric: b.Metric, Rows: b.Rows, Decimal: b.Decimal, Dates: b.Dates, Columns: b.Columns,
	}}
	settings := fmt.Sprintf("%#v %s", m.options, resolver.Fingerprint())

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
		Endpoints:  []source.Endpoint{{ID: "results", Settings: settings, Fetch: m.fetcher(b), Parse: m.parse}},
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
	case sheet.Fold(cmp.Or(b.Columns.Model, known[model].key)) == sheet.Fold(cmp.Or(b.Columns.Score, known[score].key)):
		return errors.New("columns.model and columns.score: name two different columns")
	}
	return nil
}
