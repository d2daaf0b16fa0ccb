package bot_test

import (
	"strings"
	"testing"

	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/testenv"
)

// The budget of a chat answer. A line is a heading, a row or a paragraph.
const (
	screenLines  = 22
	cardLines    = 12
	legendChars  = 220
	creditsChars = 160 // with the 52 of the one credit whose words are set
)

func fitsScreen(r reply, budget int) {
	r.t.Helper()
	first := r.Blocks[0]
	if first.Heading != "" || first.Table != nil || first.Note || !strings.HasSuffix(first.Lines[0].String(), ".") {
		r.t.Errorf("%q does not open with a sentence:\n%s", r.asked, r.text)
	}
	plain := r.Plain(message.PhoneWidth, false)
	if n := len(strings.FieldsFunc(plain, func(c rune) bool { return c == '\n' })); n > budget {
		r.t.Errorf("%q has %d lines, want at most %d:\n%s", r.asked, n, budget, plain)
	}
	var legend []message.Line
	for _, b := range r.Blocks {
		if b.Note {
			legend = append(legend, b.Lines...)
		}
	}
	if len(legend) > 1 {
		r.t.Errorf("%q has %d lines of legend: %v", r.asked, len(legend), legend)
	}
	if len(legend) > 0 && plaintext.Length(legend[0].String()) > legendChars {
		r.t.Errorf("%q has a legend of over %d characters: %s", r.asked, legendChars, legend[0])
	}
	if plaintext.Length(r.Credits.String()) > creditsChars {
		r.t.Errorf("%q has credits of over %d characters: %s", r.asked, creditsChars, r.Credits)
	}
}

func TestAnAnswerOpensWithASentenceAndFitsAScreen(t *testing.T) {
	testenv.Long(t)
	w := benchtest.Demo(t)
	s := start(t, w.Snapshot, w.Store)
	for _, text := range []string{
		"top", "top coding", "top by:price", "pick", "pick coding under $2", "cheaper kettle 4", "cheaper kettle 4 agent x 5k/day",
		"compare kettle 5 vs crumpet 3 pro", "cost kettle 4", "cost kettle 4 agent x 5k/day", "cost kettle 4 vs kettle 5 chat",
		"why kettle 4", "providers kettle 4", "retiring", "new", "model kettle 4 results",
	} {
		fitsScreen(s.chat(text), screenLines)
	}
	for _, m := range w.Snapshot.Models {
		fitsScreen(s.chat("model "+m.ID), cardLines)
	}
}

func TestAnAssumptionStandsBesideItsFigure(t *testing.T) {
	// 60,000 in at $1.25 and 4,000 out at $10 is $0.115.
	start(t, aviary(t), nil).chat("cheaper wren 3 agent").says("4,000 out), if 75% of the input is cached ($0.115 if none is).")
}
