package message

import (
	"fmt"
	"slices"
	"sort"
)

// Fit returns the longest beginning of m that fits, with a last line saying how much is missing
// and where to read it. Notes and credits always stay, since they qualify what is shown.
func (m Message) Fit(fits func(Message) bool) Message {
	if fits(m) {
		return m
	}
	total := 0
	for _, b := range m.Blocks {
		total += b.items()
	}
	tooMany := sort.Search(total, func(n int) bool { return !fits(m.first(n, total)) })
	return m.first(max(tooMany-1, 0), total)
}

func (b Block) items() int {
	switch {
	case b.Note:
		return 0
	case b.Table != nil:
		return len(b.Table.Rows)
	}
	return len(b.Lines)
}

func (m Message) first(n, total int) Message {
	rest := Line{{Text: fmt.Sprintf("… and %d more", total-n)}}
	if m.More.Text != "" {
		rest = append(rest, Span{Text: ": "}, m.More)
	}
	var body, notes []Block
	for _, b := range m.Blocks {
		keep := min(n, b.items())
		n -= keep
		switch {
		case b.Note:
			notes = append(notes, b)
		case keep > 0 && b.Table != nil:
			b.Table = &Table{Columns: b.Table.Columns, Rows: b.Table.Rows[:keep]}
			body = append(body, b)
		case keep > 0:
			b.Lines = b.Lines[:keep]
			body = append(body, b)
		}
	}
	m.Blocks = slices.Concat(body, []Block{{Lines: []Line{rest}}}, notes)
	return m
}
