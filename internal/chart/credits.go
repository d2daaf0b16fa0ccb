package chart

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/measure"
	"benchwatch/internal/message"
)

// provenance gathers whose data a chart shows, and what a reader must be told of it.
type provenance struct {
	boards  []*bench.Board
	sources []string
	priced  bool
	stale   bool
	flags   map[string]bool
}

// The flags that follow a label. They are the ones that the bot's tables use.
const (
	disputed     = "!"
	negotiated   = "¤"
	selfReported = "^"
	onePublisher = "†"
)

var flagNotes = map[string]string{
	disputed:     "Other sources contradict this price.",
	negotiated:   "Negotiated price.",
	selfReported: "Self-reported.",
	onePublisher: "Measured by one publisher only.",
}

// add takes in the evidence for one point, and returns the flags for its label.
func (p *provenance) add(evidence ...measure.Evidence) string {
	flags := map[string]bool{}
	for _, e := range evidence {
		flags[onePublisher] = flags[onePublisher] || e.OnePublisher
		for _, r := range e.Results {
			p.boards = include(p.boards, r.Board)
			p.sources, p.stale = include(p.sources, r.Board.Source), p.stale || r.Board.Stale
			flags[selfReported] = flags[selfReported] || r.SelfReported
		}
		for _, origin := range e.Speed {
			p.sources = include(p.sources, origin.Source)
		}
		if price := e.Price; price != nil {
			p.sources, p.stale, p.priced = include(p.sources, price.Origin.Source), p.stale || price.Stale, true
			flags[disputed], flags[negotiated] = price.Disputed, price.Basis == bench.Negotiated
		}
	}
	maps.DeleteFunc(flags, func(_ string, set bool) bool { return !set })
	if p.flags == nil {
		p.flags = map[string]bool{}
	}
	maps.Copy(p.flags, flags)
	return strings.TrimRight(" "+strings.Join(slices.Sorted(maps.Keys(flags)), ""), " ")
}

// fewBoards is the most boards whose publishers are credited beside the sources that carry them.
const fewBoards = 2

// credit gives the chart its credits and caveats.
func (p *provenance) credit(c *Chart, s *bench.Snapshot) {
	slices.SortFunc(p.boards, func(a, b *bench.Board) int { return cmp.Compare(a.ID, b.ID) })
	c.Boards, c.Priced = p.boards, p.priced
	slices.Sort(p.sources)
	for _, id := range p.sources {
		if source := s.Source(id); source != nil {
			c.Credits = append(c.Credits, message.Credit(source))
		}
	}
	for _, b := range p.boards {
		credited := slices.ContainsFunc(c.Credits, func(c bench.Credit) bool { return strings.Contains(c.Text, b.Publisher) })
		if len(p.boards) <= fewBoards && !credited {
			c.Credits = append(c.Credits, bench.Credit{Text: b.Publisher, URL: b.URL})
		}
	}

	var caveats []string
	for _, flag := range slices.Sorted(maps.Keys(p.flags)) {
		caveats = append(caveats, flag+" "+flagNotes[flag])
	}
	if p.stale {
		caveats = append(caveats, "Some figures are the last good ones of a stale source.")
	}
	if caveats != nil {
		c.Notes = append(c.Notes, strings.Join(caveats, " "))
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
