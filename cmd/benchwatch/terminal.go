package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"benchwatch/internal/message"
)

// columns is the width of the terminal that w is, or 0.
func columns(w io.Writer) int {
	if f, ok := w.(*os.File); ok {
		width, _, _ := term.GetSize(int(f.Fd()))
		return width
	}
	return 0
}

func (c *cli) show(m message.Message) { c.print(m, false) }

func (c *cli) print(m message.Message, links bool) {
	width := columns(c.stdout)
	if width == 0 {
		width = 120
	}
	fmt.Fprint(c.stdout, m.Plain(width, links))
}

func (c *cli) printJSON(v any) error {
	encoder := json.NewEncoder(c.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// progress keeps one line up to date on a terminal. Elsewhere it speaks only of long tasks.
func (c *cli) progress() func(task string, done, of int) {
	terminal := columns(c.stderr) > 0
	return func(task string, done, of int) {
		switch {
		case terminal && done == of:
			fmt.Fprint(c.stderr, "\r\x1b[K")
		case terminal:
			fmt.Fprintf(c.stderr, "\r\x1b[K%s: %d of %d", task, done, of)
		case done%100 == 0:
			fmt.Fprintf(c.stderr, "%s: %d of %d\n", task, done, of)
		}
	}
}
