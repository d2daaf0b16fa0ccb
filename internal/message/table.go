package message

import (
	"slices"
	"strings"

	"benchwatch/internal/plaintext"

	"github.com/mattn/go-runewidth"
)

// PhoneWidth is about how many monospaced characters a chat app shows on a phone without wrapping.
const PhoneWidth = 40

const (
	longestCell = 80
	// Names are cut to fit only after optional columns have failed to leave them this much room.
	comfortableName = 24
	shortestName    = 12
)

// Grid lays the table out in monospaced lines, header first, within width where that is possible.
// It gives up optional columns, then shortens the widest text column.
func (t *Table) Grid(width int) []string {
	rows := t.records(func(cell string) string { return plaintext.Clip(cell, longestCell) })
	widths := make([]int, len(t.Columns))
	for _, cells := range rows {
		for i, cell := range cells {
			widths[i] = max(widths[i], runewidth.StringWidth(cell))
		}
	}
	space := t.squeeze(widths, width)

	lines := make([]string, len(rows))
	for r, cells := range rows {
		var out []string
		for i, cell := range cells {
			if widths[i] == 0 {
				continue
			}
			if t.Columns[i].Right {
				out = append(out, runewidth.FillLeft(cell, widths[i]))
			} else {
				out = append(out, runewidth.FillRight(shorten(cell, widths[i]), widths[i]))
			}
		}
		lines[r] = strings.TrimRight(strings.Join(out, space), " ")
	}
	return lines
}

// squeeze narrows widths in place, to zero for a dropped column, and returns the space between columns.
func (t *Table) squeeze(widths []int, limit int) string {
	total := func(between int) int {
		sum := -between
		for _, w := range widths {
			if w > 0 {
				sum += w + between
			}
		}
		return sum
	}
	if total(2) <= limit {
		return "  "
	}
	name := -1
	var optional []int
	for i, c := range t.Columns {
		widest := name < 0 || widths[i] > widths[name]
		if c.Drop > 0 {
			optional = append(optional, i)
		} else if widest && !c.Right {
			name = i
		}
	}
	slices.SortStableFunc(optional, func(a, b int) int { return t.Columns[b].Drop - t.Columns[a].Drop })
	slack := 0
	if name >= 0 {
		slack = max(widths[name]-comfortableName, 0)
	}
	for _, i := range optional {
		if total(1)-slack > limit {
			widths[i] = 0
		}
	}
	if over := total(1) - limit; over > 0 && name >= 0 {
		widths[name] = max(widths[name]-over, min(widths[name], shortestName))
	}
	return " "
}

// shorten cuts a name's first word where that is enough, since its end tells it from its siblings.
func shorten(name string, width int) string {
	first, rest, ok := strings.Cut(name, " ")
	if room := width - runewidth.StringWidth(rest) - 1; ok && room >= 3 {
		return runewidth.Truncate(first, room, "…") + " " + rest
	}
	return runewidth.Truncate(name, width, "…")
}

// records is the header and the rows, all of one length.
func (t *Table) records(escape func(string) string) [][]string {
	header := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		header[i] = c.Name
	}
	var records [][]string
	for _, row := range append([][]string{header}, t.Rows...) {
		record := make([]string, len(header))
		for i, cell := range row[:min(len(row), len(header))] {
			record[i] = escape(plaintext.Clean(cell))
		}
		records = append(records, record)
	}
	return records
}
