package sheet

import (
	"regexp"
	"strings"
)

var (
	// ruleLine lies under a table's header: "|:--|--:|".
	ruleLine    = regexp.MustCompile(`^[ \t>]*\|?[ \t]*:?-+:?[ \t]*(\|[ \t]*:?-+:?[ \t]*)+\|?[ \t]*$`)
	fenceLine   = regexp.MustCompile("^[ \t>]*(```|~~~)")
	htmlComment = regexp.MustCompile(`(?s)<!--.*?-->`)
	anyLineEnd  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// MarkdownTable is one table of a page.
type MarkdownTable struct {
	Heading string // the nearest one above it
	Header  Row
	Rows    []Row
	InCode  bool // it stands in a block of code, as an example or a program's output does
}

// MarkdownTables lists a page's tables, but for those in comments.
func MarkdownTables(page string) []MarkdownTable {
	if !strings.Contains(page, "|") {
		return nil
	}
	onlyLineEnds := func(comment string) string { return strings.Repeat("\n", strings.Count(comment, "\n")) }
	page = anyLineEnd.Replace(colourCode.ReplaceAllLiteralString(page, ""))
	lines := strings.Split(htmlComment.ReplaceAllStringFunc(page, onlyLineEnds), "\n")
	var tables []MarkdownTable
	var heading string
	var inCode, inTable bool
	for i, line := range lines {
		hasCells := strings.Contains(line, "|")
		switch {
		case hasCells && i+1 < len(lines) && ruleLine.MatchString(lines[i+1]):
			tables = append(tables, MarkdownTable{Heading: heading, Header: pipeRow(line, i+1), InCode: inCode})
			inTable = true
		case hasCells && inTable && !ruleLine.MatchString(line):
			last := &tables[len(tables)-1]
			last.Rows = append(last.Rows, pipeRow(line, i+1))
		case fenceLine.MatchString(line):
			inCode = !inCode
		case strings.HasPrefix(line, "#") && !inCode:
			heading = strings.Trim(line, "# \t")
		}
		inTable = inTable && hasCells
	}
	return tables
}

func pipeRow(line string, number int) Row {
	const escapedPipe = "\x00"
	line = strings.ReplaceAll(strings.TrimSpace(strings.TrimLeft(line, " \t>")), `\|`, escapedPipe)
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(strings.ReplaceAll(cell, escapedPipe, "|"))
	}
	return Row{Line: number, Cells: cells}
}
