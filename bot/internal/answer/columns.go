package answer

import (
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const absent = "–"

// A column is a table's column with the way to fill it.
type column[T any] struct {
	message.Column
	cell func(T) string
}

// text makes a left-aligned column. A narrow screen loses the columns with the highest drop first.
func text[T any](name string, drop int, cell func(T) string) column[T] {
	return column[T]{message.Column{Name: name, Drop: drop}, cell}
}

// figure makes a column of numbers.
func figure[T any](name string, drop int, cell func(T) string) column[T] {
	return column[T]{message.Column{Name: name, Drop: drop, Right: true}, cell}
}

// number makes a column of numbers that may be absent.
func number[T any](name string, drop int, format func(float64) string, of func(T) bench.Num) column[T] {
	return figure(name, drop, func(row T) string { return some(of(row), format) })
}

// tabulate adds a table of the rows, without the columns that are empty throughout.
func tabulate[T any](rb *replyBuilder, heading string, rows []T, columns ...column[T]) {
	if len(rows) == 0 {
		return
	}
	table := &message.Table{Rows: make([][]string, len(rows))}
	cells := make([]string, len(rows))
	for _, c := range columns {
		for i, row := range rows {
			cells[i] = c.cell(row)
		}
		if !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			continue
		}
		table.Columns = append(table.Columns, c.Column)
		for i, cell := range cells {
			if cell == "" && c.Right {
				cell = absent
			}
			table.Rows[i] = append(slices.Grow(table.Rows[i], len(columns)-len(table.Rows[i])), cell)
		}
	}
	rb.Blocks = append(rb.Blocks, message.Block{Heading: heading, Table: table})
}

// blendNote explains the last table's price column, if the reader sees one.
func (rb *replyBuilder) blendNote() string {
	if !rb.seesColumn("$/1M") {
		return ""
	}
	return "$/1M is blended 3:1 in to out."
}

// seesColumn reports whether the last table has a column that its reader's screen has room for.
func (rb *replyBuilder) seesColumn(name string) bool {
	for _, b := range slices.Backward(rb.Blocks) {
		if b.Table != nil {
			has := slices.ContainsFunc(b.Table.Columns, func(c message.Column) bool { return c.Name == name })
			if !has || !rb.paged {
				return has
			}
			return strings.Contains(b.Table.Grid(message.PhoneWidth)[0], name)
		}
	}
	return false
}
