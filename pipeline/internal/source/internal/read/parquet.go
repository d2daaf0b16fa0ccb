package read

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"

	"benchwatch/internal/bench"
)

// Column is one column of a Parquet file.
type Column []parquet.Value

// Text is row i's value, or empty unless that is a string.
func (c Column) Text(i int) string {
	if c[i].Kind() != parquet.ByteArray {
		return ""
	}
	return c[i].String()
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
	f, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return 0, fmt.Errorf("read Parquet: %w", err)
	}
	if f.NumRows() > MaxRows {
		return 0, errTooManyRows
	}
	for name, column := range columns {
		leaf, ok := f.Schema().Lookup(name)
		if !ok {
			return 0, fmt.Errorf("no column %q", name)
		}
		for _, group := range f.RowGroups() {
			if err := column.read(group.ColumnChunks()[leaf.ColumnIndex]); err != nil {
				return 0, err
			}
		}
	}
	return int(f.NumRows()), nil
}

func (c *Column) read(chunk parquet.ColumnChunk) error {
	pages := chunk.Pages()
	defer pages.Close()
	for {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		values := make([]parquet.Value, page.NumValues())
		if _, err := page.Values().ReadValues(values); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		for _, v := range values {
			*c = append(*c, v.Clone())
		}
		parquet.Release(page)
	}
}
