package source

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

const (
	maxLabel    = 200 // characters; also of hints and notes
	maxProblems = 20  // reported one by one, for a board or a catalogue
)

// badRows counts the rows that an adapter could not use.
type badRows struct {
	bad    int
	causes []string // the first few in sorted order, so that the order of rows does not matter
}

// skip notes one bad row.
func (b *badRows) skip(label string, cause error) {
	b.note(1, fmt.Sprintf("%.80q: %v", label, cause))
}

// misfits notes the rows that a reader could not decode.
func (b *badRows) misfits(m read.Misfits) {
	if m.Count > 0 {
		b.note(m.Count, m.First)
	}
}

func (b *badRows) note(rows int, cause string) {
	b.bad += rows
	i, _ := slices.BinarySearch(b.causes, cause)
	b.causes = slices.Insert(b.causes, i, cause)
	b.causes = b.causes[:min(len(b.causes), maxProblems)]
}

// checkShare refuses the good rows too when most are bad: the format has changed, and the rows that
// still fit may do so by chance.
func (b *badRows) checkShare(good int) error {
	if b.bad > good {
		return fmt.Errorf("%d of %d rows are unreadable, such as %s", b.bad, b.bad+good, b.causes[0])
	}
	return nil
}

func (b *badRows) problems(board string) []bench.Problem {
	var out []bench.Problem
	for _, cause := range b.causes {
		out = append(out, bench.Problem{Board: board, Text: cause})
	}
	if more := b.bad - len(b.causes); more > 0 {
		out = append(out, bench.Problem{Board: board, Text: fmt.Sprintf("%d more bad rows", more)})
	}
	return out
}

// tidy trims a subject and drops its overlong hints. It reports a label that cannot name a model.
func tidy(s *bench.Subject) error {
	s.Label = strings.TrimSpace(s.Label)
	s.Name, s.Lab, s.Link, s.Weights = hint(s.Name), hint(s.Lab), hint(s.Link), hint(s.Weights)
	switch {
	case s.Label == "":
		return errors.New("no model name")
	case utf8.RuneCountInString(s.Label) > maxLabel:
		return fmt.Errorf("the name is longer than %d characters", maxLabel)
	}
	return nil
}

// hint trims a publisher's text, and drops one that is too long to be a name or a note.
func hint(text string) string {
	text = strings.TrimSpace(text)
	if len(text) <= maxLabel {
		return text
	}
	return ""
}

// huggingFaceRepo is the "org/name" that a link leads to, if it leads to a model there.
func huggingFaceRepo(link string) string {
	path, ok := strings.CutPrefix(link, "https://huggingface.co/")
	steps := strings.SplitN(path, "/", 3)
	if !ok || len(steps) < 2 || steps[1] == "" || slices.Contains([]string{"collections", "datasets", "papers", "spaces"}, steps[0]) {
		return ""
	}
	return steps[0] + "/" + steps[1]
}

// withoutFootnote takes the footnote marks off a name, so that it stays the same when they go.
func withoutFootnote(name string) (label string, starred bool) {
	return strings.TrimSpace(strings.ReplaceAll(name, "*", "")), strings.Contains(name, "*")
}
