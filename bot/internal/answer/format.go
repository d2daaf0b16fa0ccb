package answer

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"benchwatch/bot/internal/command"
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

// tabulate adds a table of the rows, without the columns that are empty throughout.
func tabulate[T any](s *sheet, heading string, rows []T, columns ...column[T]) {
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
	s.Blocks = append(s.Blocks, message.Block{Heading: heading, Table: table})
}

// some writes a number, or nothing if it is absent.
func some(n bench.Num, format func(float64) string) string {
	if !n.OK {
		return ""
	}
	return format(n.V)
}

func fixed(v float64, digits int) string { return strconv.FormatFloat(v, 'f', digits, 64) }

func tenths(v float64) string      { return fixed(v, 1) }
func hundredths(v float64) string  { return fixed(v, 2) }
func whole(v float64) string       { return humanize.Comma(int64(math.Round(v))) }
func percent(share float64) string { return whole(100*share) + "%" }

func band(low, high float64) string { return whole(low) + "–" + whole(high) }

func seconds(v float64) string {
	if v < 10 {
		return tenths(v) + " s"
	}
	return whole(v) + " s"
}

// dollars writes a price for a narrow column whose heading has the dollar sign: to the cent, or to
// two digits where cents would hide them.
func dollars(v float64) string {
	switch {
	case v >= 100:
		return whole(v)
	case v >= 0.095:
		return hundredths(math.Round(100*v) / 100) // half a cent goes up
	}
	return strconv.FormatFloat(v, 'g', 2, 64)
}

// brief writes a count of tokens exactly, and in thousands where that is shorter.
func brief(n int) string {
	if n >= 1000 && n%100 == 0 {
		return command.Number(float64(n)/1000) + "k"
	}
	return strconv.Itoa(n)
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

// List writes "a, b and c".
func List[S ~string](items []S) string {
	var b strings.Builder
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			b.WriteString(" and ")
		default:
			b.WriteString(", ")
		}
		b.WriteString(string(item))
	}
	return b.String()
}

// Sentence makes a sentence of an error that was worded for users.
func Sentence(err error) string { return capital(strings.TrimSuffix(err.Error(), ".")) + "." }

func capital(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}

func contextSize(m *bench.Model) string { return command.If(m.Context > 0, message.Tokens(m.Context)) }

func categoryName(c bench.Category) string { return strings.ReplaceAll(string(c), "-", " ") }

func effortName(c *bench.Configuration) string {
	if c.Effort == bench.EffortDefault {
		return ""
	}
	return string(c.Effort)
}

// blended is the model's 3:1 price.
func blended(m *bench.Model) bench.Num {
	if m.Price == nil {
		return bench.Num{}
	}
	return bench.Some(m.Price.Blended())
}

// blendNote explains the last table's price column, if the reader sees one.
func (s *sheet) blendNote() string {
	return command.If(s.seesColumn("$/1M"), "$/1M is dollars per million tokens, blended 3:1 input to output.")
}

// seesColumn reports whether the last table has a column that its reader's screen has room for.
func (s *sheet) seesColumn(name string) bool {
	for _, b := range slices.Backward(s.Blocks) {
		if b.Table != nil {
			i := slices.IndexFunc(b.Table.Columns, func(c message.Column) bool { return c.Name == name })
			return i >= 0 && (!s.paged || b.Table.Columns[i].Drop == 0 || strings.Contains(b.Table.Grid(message.PhoneWidth)[0], name))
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
