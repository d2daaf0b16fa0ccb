package chart

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

// provenance gathers whose data a chart shows, and what a reader must be told of it.
type provenance struct {
	snapshot *bench.Snapshot
	boards   []*bench.Board
	sources  []string
	marks    leaderboard.Marks
}

// add takes in the evidence for one point, and returns the symbols for its label.
func (p *provenance) add(evidence ...leaderboard.Evidence) string {
	var marks leaderboard.Marks
	for _, e := range evidence {
		marks |= e.Marks(p.snapshot)
		for _, r := range e.Results {
			p.boards = include(p.boards, r.Board)
		}
		for _, id := range e.Sources() {
			p.sources = include(p.sources, id)
		}
	}
	p.marks |= marks
	if marks == 0 {
		return ""
	}
	return " " + marks.Symbols()
}

// fewBoards is the most boards whose publishers are credited beside the sources that carry them.
const fewBoards = 2

// credit gives the chart its credits and caveats.
func (p *provenance) credit(c *Chart) {
	slices.SortFunc(p.boards, func(a, b *bench.Board) int { return cmp.Compare(a.ID, b.ID) })
	c.Boards = p.boards
	slices.Sort(p.sources)
	for _, id := range p.sources {
		if source := p.snapshot.Source(id); source != nil {
			c.Credits = append(c.Credits, message.Credit(source))
		}
	}
	for _, b := range p.boards {
		credited := slices.ContainsFunc(c.Credits, func(c bench.Credit) bool { return strings.Contains(c.Text, b.Publisher) })
		if len(p.boards) <= fewBoards && !credited {
			c.Credits = append(c.Credits, bench.Credit{Text: b.Publisher, URL: b.URL})
		}
	}

	if p.marks != 0 {
		c.Notes = append(c.Notes, p.marks.Legend())
	}
}

// creditLines gives a required wording a line of its own, where it is neither broken nor clipped.
func creditLines(credits []bench.Credit) []string {
	return strings.Split(message.Credits(credits).String(), " · ")
}

func include[T comparable](set []T, v T) []T {
	if slices.Contains(set, v) {
		return set
	}
	return append(set, v)
}
