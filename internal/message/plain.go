package message

import (
	"strings"

	"benchwatch/internal/plaintext"
)

// Plain renders m as text for a terminal, or for a platform that refused the rich form. Tables
// keep within width, and links follow their text where asked.
func (m Message) Plain(width int, links bool) string {
	var parts []string
	if m.Title != "" {
		parts = append(parts, plaintext.Clean(m.Title))
	}
	for _, b := range m.Blocks {
		var lines []string
		if b.Heading != "" {
			lines = append(lines, plaintext.Clean(b.Heading))
		}
		if b.Table != nil {
			lines = append(lines, b.Table.Grid(width)...)
		}
		for _, l := range b.Lines {
			text := l.plain(links)
			if b.Bullets {
				text = "• " + text
			}
			lines = append(lines, text)
		}
		parts = append(parts, strings.Join(lines, "\n"))
	}
	if len(m.Credits) > 0 {
		parts = append(parts, m.Credits.plain(false))
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func (l Line) plain(links bool) string {
	var b strings.Builder
	for _, s := range l {
		b.WriteString(plaintext.Clean(s.Text))
		if url := SafeURL(s.URL); links && url != "" && url != s.Text {
			b.WriteString(" <" + url + ">")
		}
	}
	return b.String()
}
