package answer

import (
	"encoding/json"
	"strings"

	"benchwatch/internal/bench"
)

// marks is a set of caveats on a row: symbols in a table, words in a sentence and in JSON.
type marks uint8

const (
	onePublisher marks = 1 << iota
	autoDetected
	stale
	selfReported
	provisional
	disputed
	negotiated
	otherEffort
)

// caveats describes the marks, in their order. No symbol is markup on any platform.
var caveats = []struct{ symbol, word, meaning string }{
	{"†", "one publisher", "measured by one publisher only at this effort"},
	{"?", "auto-detected", "auto-detected name"},
	{"‡", "stale", "stale: last good values"},
	{"^", "self-reported", "self-reported"},
	{"§", "provisional", "provisional result"},
	{"!", "disputed price", "price disputed by other sources"},
	{"¤", "negotiated price", "negotiated price"},
	{"°", "other effort", "run at another effort"},
}

func when(on bool, m marks) marks {
	if on {
		return m
	}
	return 0
}

func modelMarks(m *bench.Model) marks { return when(!m.Known, autoDetected) }

func resultMarks(r *bench.Result) marks {
	return when(r.Board.Stale, stale) | when(r.SelfReported, selfReported) | when(r.Provisional, provisional)
}

func priceMarks(p *bench.Price) marks {
	return when(p.Stale, stale) | when(p.Disputed, disputed) | when(p.Basis == bench.Negotiated, negotiated)
}

func (m marks) each(text func(i int) string) []string {
	out := []string{}
	for i := range caveats {
		if m&(1<<i) != 0 {
			out = append(out, text(i))
		}
	}
	return out
}

func (m marks) words() []string { return m.each(func(i int) string { return caveats[i].word }) }

func (m marks) legend() string {
	return dotted(m.each(func(i int) string { return caveats[i].symbol + " " + caveats[i].meaning })...)
}

// aside is the marks in words, to follow a figure in a sentence.
func (m marks) aside() string {
	if m == 0 {
		return ""
	}
	return " (" + strings.Join(m.words(), ", ") + ")"
}

// MarshalJSON writes the marks as a list of words.
func (m marks) MarshalJSON() ([]byte, error) { return json.Marshal(m.words()) }

// symbols writes the marks for a table, and has the legend explain them.
func (s *sheet) symbols(m marks) string {
	s.marks |= m
	return strings.Join(m.each(func(i int) string { return caveats[i].symbol }), "")
}
