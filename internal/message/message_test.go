package message

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/plaintext"
)

func TestFormats(t *testing.T) {
	shares := &bench.Board{BoardInfo: bench.BoardInfo{Scale: bench.Points}, Results: []*bench.Result{{Row: &bench.Row{Score: 0.9}}}}
	for got, want := range map[string]string{
		USD(0.0035): "$0.0035", USD(0.435): "$0.435", USD(0.2): "$0.20", USD(5): "$5", USD(12.5): "$12.50", USD(1249.6): "$1,250", USD(-2): "-$2",
		Tokens(400): "400", Tokens(131_072): "131k", Tokens(1_048_576): "1M",
		Count(1, "board"): "1 board", Count(1200, "model"): "1,200 models",
		Score(shares, 0.8123): "0.812", Score(&bench.Board{}, 1449.4): "1449",
		plaintext.Clean("a\nb\u202e\x00c"): "a bc", plaintext.Clip("ab😀cd", 4): "ab…",
		SafeURL("https://example.com/a?b=(c)|d"):                                     "https://example.com/a?b=%28c%29%7Cd",
		SafeURL("javascript:alert(1)") + SafeURL("https://user:secret@example.com/"): "",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestANarrowTableDropsColumnsAndKeepsTheEndsOfNames(t *testing.T) {
	table := Table{
		Columns: []Column{{Name: "Model"}, {Name: "Score", Right: true}, {Name: "Lab", Drop: 1}},
		Rows:    [][]string{{"Doohickey Pro 2.5", "7.5", "Wobbleworks"}},
	}
	if got, want := table.Grid(19), []string{"Model         Score", "Dooh… Pro 2.5   7.5"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFitSaysWhatItLeftOutAndKeepsTheNotes(t *testing.T) {
	m := Message{Blocks: []Block{{}, {Note: true, Lines: []Line{Text("a caveat")}}}, More: Span{Text: "see the feed"}}
	for i := range 10 {
		m.Blocks[0].Lines = append(m.Blocks[0].Lines, Text(fmt.Sprint("line ", i)))
	}
	fitted := m.Fit(func(m Message) bool { return strings.Count(m.Plain(80, false), "line") <= 2 })
	if got, want := fitted.Plain(80, false), "line 0\nline 1\n\n… and 8 more: see the feed\n\na caveat\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
