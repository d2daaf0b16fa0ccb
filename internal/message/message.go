// Package message is the neutral form of every answer and digest. All of its strings are plain,
// untrusted text: escaping and size budgets belong to each renderer.
package message

import (
	"fmt"
	"strings"
)

// Message is one answer or digest.
type Message struct {
	Title   string
	Blocks  []Block
	Chart   *Image
	Buttons []Button
	Credits Line
	// Gist is a launch in a few words, for a platform that heads it with a card. The blocks say it too.
	Gist string
	// More says where to read what a renderer has to leave out.
	More Span
}

// Block is a list of lines or a table, with an optional heading.
type Block struct {
	Heading string
	Lines   []Line
	Table   *Table
	Bullets bool
	Note    bool // small print, such as a legend or a caveat
}

// Line is a run of spans on one line.
type Line []Span

// Span is a piece of text.
type Span struct {
	Text string
	URL  string // shown only if SafeURL accepts it
	Bold bool
	Code bool // something to type
}

// Table is a grid of plain text.
type Table struct {
	Columns []Column
	Rows    [][]string
}

// Column describes one column of a table.
type Column struct {
	Name  string
	Right bool // holds numbers
	// Drop orders the columns that a narrow screen can lose: the highest goes first, zero never.
	Drop int
}

// Image is a chart. The blocks of its message must make sense without it.
type Image struct {
	Name string // a file name of safe characters, ending in .png
	Alt  string
	PNG  []byte
}

// MaxCommand bounds a button's command, leaving room for a prefix in Discord's 100-character id.
const MaxCommand = 90

// Button runs a command, whose answer replaces the message, or opens a URL.
type Button struct {
	Label   string
	Command string
	URL     string
}

// Text makes a line of one plain span.
func Text(text string) Line { return Line{{Text: text}} }

// Textf makes a line of one plain span, like fmt.Sprintf.
func Textf(format string, args ...any) Line { return Text(fmt.Sprintf(format, args...)) }

// Say makes a message of one plain line.
func Say(text string) Message { return Message{Blocks: []Block{{Lines: []Line{Text(text)}}}} }

// String is the line without styles or links.
func (l Line) String() string {
	var b strings.Builder
	for _, s := range l {
		b.WriteString(s.Text)
	}
	return b.String()
}
