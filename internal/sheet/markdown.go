package sheet

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// ruleLine lies under a table's header: "|:--|--:|".
	ruleLine   = regexp.MustCompile(`^[ \t>]*\|?[ \t]*:?-+:?[ \t]*(\|[ \t]*:?-+:?[ \t]*)+\|?[ \t]*$`)
	anyLineEnd = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// FromMarkdown rewrites a page's tables as CSV, line for line, so that a row keeps its number. Where
// isHeader accepts a table, those with any other header are left out. It reports whether there is a table.
func FromMarkdown(page string, isHeader func(cells []string) bool) (text string, found bool) {
	if !strings.Contains(page, "|") {
		return "", false
	}
	lines := strings.Split(anyLineEnd.Replace(colourCode.ReplaceAllLiteralString(page, "")), "\n")
	var headers []int
	var wanted []string
	for i := 1; i < len(lines); i++ {
		if !strings.Contains(lines[i-1], "|") || !ruleLine.MatchString(lines[i]) {
			continue
		}
		headers = append(headers, i-1)
		if cells := pipeCells(lines[i-1]); wanted == nil && isHeader(cells) {
			wanted = cells
		}
	}
	rows := make([]string, len(lines))
	for n, at := range headers {
		if wanted != nil && !slices.Equal(pipeCells(lines[at]), wanted) {
			continue
		}
		end := len(lines)
		if n+1 < len(headers) {
			end = headers[n+1]
		}
		rows[at] = csvLine(pipeCells(lines[at]))
		for i := at + 2; i < end && strings.Contains(lines[i], "|"); i++ {
			rows[i] = csvLine(pipeCells(lines[i]))
		}
	}
	return strings.Join(rows, "\n"), len(headers) > 0
}

func pipeCells(line string) []string {
	const escapedPipe = "\x00"
	line = strings.ReplaceAll(strings.TrimSpace(strings.TrimLeft(line, " \t>")), `\|`, escapedPipe)
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(strings.ReplaceAll(cell, escapedPipe, "|"))
	}
	return cells
}

func csvLine(cells []string) string {
	for i, cell := range cells {
		cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return strings.Join(cells, ",")
}
