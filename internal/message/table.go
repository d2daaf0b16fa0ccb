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
	gap = " "
	// Names are cut to fit only after optional columns have failed to leave them this much room.
	comfortableName = 24
	shortestName    = 12
)

// Grid lays the table out in monospaced lines, header first, within width where that is possible.
// It gives up optional columns, then shortens the widest text column.
func (t *Table) Grid(width int) []string {
	rows := make([][]string, 0, len(t.Rows)+1)
	header := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		header[i] = c.Name
	}
	widths := make([]int, len(t.Columns))
	for _, row := range append([][]string{header}, t.Rows...) {
		cells := make([]string, len(t.Columns))
		for i := range min(len(row), len(cells)) {
			cells[i] = plaintext.Clip(plaintext.Clean(row[i]), 80)
			widths[i] = max(widths[i], runewidth.StringWidth(cells[i]))
		}
		rows = append(rows, cells)
	}
	space := t.squeeze(widths, width)

	lines := make([]string, len(rows))
	for r, cells := range rows {
		var out []string
		for i, cell := range cells {
			switch {
			case widths[i] == 0:
			case t.Columns[i].Right:
				out = append(out, runewidth.FillLeft(cell, widths[i]))
			default:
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
	if total(2*len(gap)) <= limit {
		return gap + gap
	}
	name := -1
	var optional []int
	for i, c := range t.Columns {
		if c.Drop > 0 {
			optional = append(optional, i)
		} else if !c.Right && (name < 0 || widths[i] > widths[name]) {
			name = i
		}
	}
	slices.SortStableFunc(optional, func(a, b int) int { return t.Columns[b].Drop - t.Columns[a].Drop })
	slack := 0
	if name >= 0 {
		slack = max(widths[name]-comfortableName, 0)
	}
	for _, i := range optional {
		if total(len(gap))-slack > limit {
			widths[i] = 0
		}
	}
	if over := total(len(gap)) - limit; over > 0 && name >= 0 {
		widths[name] = max(widths[name]-over, min(widths[name], shortestName))
	}
	return gap
}

// shorten cuts a name's first word where that is enough, since its end tells it from its siblings.
func shorten(name string, width int) string {
	first, rest, ok := strings.Cut(name, " ")
	if room := width - runewidth.StringWidth(rest) - 1; ok && room >= 3 {
		return runewidth.Truncate(first, room, "…") + " " + rest
	}
	return runewidth.Truncate(name, width, "…")
}
