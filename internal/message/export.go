package message

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/plaintext"
)

// Format is a way to write a message's tables for use elsewhere.
type Format string

// The formats.
const (
	Markdown Format = "markdown"
	CSV      Format = "csv"
)

// Export writes every column of the message's tables, with a blank line between two of them. Markdown also
// has the title, the small print and the credits. It is "" for a message without a table.
func (m Message) Export(format Format) string {
	if !slices.ContainsFunc(m.Blocks, func(b Block) bool { return b.Table != nil }) {
		return ""
	}
	if format == Markdown {
		return m.markdown()
	}
	var tables []string
	for _, b := range m.Blocks {
		if b.Table != nil {
			tables = append(tables, b.Table.csv())
		}
	}
	return strings.Join(tables, "\n")
}

func (t *Table) csv() string {
	var out strings.Builder
	_ = csv.NewWriter(&out).WriteAll(t.records(spreadsheetText)) // a Builder cannot fail
	return out.String()
}

var (
	plainNumber = regexp.MustCompile(`^-?\d+(\.\d+)?%?$`)
	// Some spreadsheets cut cells at semicolons, so a formula may also start after one.
	formulaStart = regexp.MustCompile(`(^|;)([\s"]*[=+\-@＝＋－＠])`)
)

// spreadsheetText keeps a cell from being run as a formula (https://owasp.org/www-community/attacks/CSV_Injection).
func spreadsheetText(cell string) string {
	cell = strings.TrimSpace(cell)
	if plainNumber.MatchString(cell) {
		return cell
	}
	return formulaStart.ReplaceAllString(cell, "$1'$2")
}

var markdownMarks = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&$#!]")

func markdownText(text string) string {
	return markdownMarks.ReplaceAllString(strings.TrimSpace(text), `\$0`)
}

func (m Message) markdown() string {
	var parts []string
	bold := func(text string) {
		if text = strings.TrimSpace(plaintext.Clean(text)); text != "" {
			parts = append(parts, "**"+markdownText(text)+"**")
		}
	}
	bold(m.Title)
	for _, b := range m.Blocks {
		if b.Table != nil {
			bold(b.Heading)
			parts = append(parts, b.Table.markdown())
		}
		for _, line := range b.Lines {
			isHint := slices.ContainsFunc(line, func(s Span) bool { return s.Code })
			if b.Note && !isHint {
				parts = append(parts, markdownText(line.plain(false)))
			}
		}
	}
	if len(m.Credits) > 0 {
		parts = append(parts, markdownText(m.Credits.plain(false)))
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func (t *Table) markdown() string {
	rule := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		rule[i] = "---"
		if c.Right {
			rule[i] = "--:"
		}
	}
	var lines []string
	for _, record := range slices.Insert(t.records(markdownText), 1, rule) {
		lines = append(lines, "| "+strings.Join(record, " | ")+" |")
	}
	return strings.Join(lines, "\n")
}
