package answer

import (
	"slices"
	"strconv"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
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

// some writes a number, or nothing if it is absent.
func some(n bench.Num, format func(float64) string) string {
	if !n.OK {
		return ""
	}
	return format(n.V)
}

func percent(share float64) string { return message.Whole(100*share) + "%" }

func band(low, high float64) string { return message.Whole(low) + "–" + message.Whole(high) }

func seconds(v float64) string {
	if v < 10 {
		return message.Tenths(v) + " s"
	}
	return message.Whole(v) + " s"
}

// positive writes a rank or count, of which zero means none.
func positive(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// around puts words around a figure, unless it is absent.
func around(before, figure, after string) string {
	if figure == "" {
		return ""
	}
	return before + figure + after
}

// dotted joins the parts that are not empty.
func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), " · ")
}

// labelled makes a line that opens with a bold label, or no line if there is nothing to say.
func labelled(label, text string) message.Line {
	if text == "" {
		return nil
	}
	return message.Line{{Text: label, Bold: true}, {Text: " " + text}}
}

// Sentence makes a sentence of an error that was worded for users.
func Sentence(err error) string { return message.Capital(strings.TrimSuffix(err.Error(), ".")) + "." }

func contextSize(m *bench.Model) string {
	if m.Context <= 0 {
		return ""
	}
	return message.Tokens(m.Context)
}

func openWeights(m *bench.Model) string {
	if m.Open {
		return "open weights"
	}
	return ""
}

func categoryName(c bench.Category) string { return strings.ReplaceAll(string(c), "-", " ") }

func effortName(c *bench.Configuration) string {
	if c.Effort == bench.EffortDefault {
		return ""
	}
	return string(c.Effort)
}

// priceMarks are the caveats on a price.
func priceMarks(p *bench.Price) leaderboard.Marks { return leaderboard.Evidence{Price: p}.Marks(nil) }

// blended is the model's 3:1 price.
func blended(m *bench.Model) bench.Num { return leaderboard.Price.Of(&bench.Configuration{Model: m}) }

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
			i := slices.IndexFunc(b.Table.Columns, func(c message.Column) bool { return c.Name == name })
			if i < 0 {
				return false
			}
			return !rb.paged || b.Table.Columns[i].Drop == 0 || strings.Contains(b.Table.Grid(message.PhoneWidth)[0], name)
		}
	}
	return false
}

// A configRef names a configuration in JSON.
type configRef struct {
	Model  string       `json:"model"`
	Name   string       `json:"name"`
	Effort bench.Effort `json:"effort"`
}

func refer(c *bench.Configuration) configRef { return configRef{c.Model.ID, c.Model.Name, c.Effort} }
