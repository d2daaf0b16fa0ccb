package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"syscall"

	"golang.org/x/term"

	"benchwatch/internal/message"
)

const defaultWidth = 120

// output is stdout. It keeps a write's failure for the end, so that a run still delivers its news.
type output struct {
	to  io.Writer
	err atomic.Pointer[error]
}

func (o *output) Write(p []byte) (int, error) {
	if o.err.Load() == nil {
		if _, err := o.to.Write(p); err != nil {
			o.err.Store(&err)
		}
	}
	return len(p), nil
}

// failure is nil also where a reader such as `head` has had enough.
func (o *output) failure() error {
	if err := o.err.Load(); err != nil && !errors.Is(*err, syscall.EPIPE) {
		return fmt.Errorf("the output is not whole: %w", *err)
	}
	return nil
}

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
	fmt.Fprint(c.stdout, m.Plain(cmp.Or(c.width, defaultWidth), links))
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
