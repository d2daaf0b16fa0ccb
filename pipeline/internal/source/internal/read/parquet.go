package read

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/parquet-go/parquet-go"

	"benchwatch/internal/bench"
)

// Column is one column of a Parquet file.
type Column []parquet.Value

// Text is row i's value, or empty unless that is a string. It is cut where no name or date is that long.
func (c Column) Text(i int) string {
	const longest = 1000
	if c[i].Kind() != parquet.ByteArray {
		return ""
	}
	text := c[i].ByteArray()
	return string(text[:min(len(text), longest)])
}

// Num is row i's value, whichever numeric type the file chose.
func (c Column) Num(i int) bench.Num {
	switch v := c[i]; v.Kind() {
	case parquet.Double:
		return bench.Some(v.Double())
	case parquet.Float:
		return bench.Some(float64(v.Float()))
	case parquet.Int32, parquet.Int64:
		return bench.Some(float64(v.Int64()))
	}
	return bench.Num{}
}

// Bool reports whether row i's value is true.
func (c Column) Bool(i int) bool { return c[i].Kind() == parquet.Boolean && c[i].Boolean() }

// Parquet fills the named columns of a flat file and returns the number of rows. Other columns stay packed.
func Parquet(data []byte, columns map[string]*Column) (int, error) {
	rows, err := readParquet(data, columns)
	if err != nil {
		return 0, fmt.Errorf("read Parquet: %w", err)
	}
	return rows, nil
}

func readParquet(data []byte, columns map[string]*Column) (int, error) {
	limits := newParquetLimits(data)
	if err := limits.checkFooter(); err != nil {
		return 0, err
	}
	f, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return 0, err
	}
	rows := int(f.NumRows())
	for _, name := range slices.Sorted(maps.Keys(columns)) {
		leaf, ok := f.Schema().Lookup(name)
		if !ok || leaf.MaxRepetitionLevel > 0 {
			return 0, fmt.Errorf("no column %q", name)
		}
		if err := limits.checkColumn(f.Metadata(), leaf); err != nil {
			return 0, err
		}
		column := make(Column, 0, rows)
		for _, group := range f.RowGroups() {
			column, err = column.append(group.ColumnChunks()[leaf.ColumnIndex])
			if err != nil {
				return 0, err
			}
		}
		if len(column) != rows {
			return 0, fmt.Errorf("column %q has %d of %d rows", name, len(column), rows)
		}
		*columns[name] = column
	}
	return rows, nil
}

// append adds a chunk's values. They point into its pages, which are therefore never released.
func (c Column) append(chunk parquet.ColumnChunk) (Column, error) {
	pages := chunk.Pages()
	defer pages.Close()
	for {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			return c, nil
		} else if err != nil {
			return nil, err
		}
		room := c[len(c):cap(c)]
		if page.NumValues() > int64(len(room)) {
			return nil, errDamaged
		}
		n, err := page.Values().ReadValues(room[:page.NumValues()])
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		c = c[:len(c)+n]
	}
}
