package leaderboard

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// Marks is a set of caveats on a figure: symbols in a table or chart, words in a sentence and in JSON.
type Marks uint16

// The marks.
const (
	OnePublisher Marks = 1 << iota
	AutoDetected
	Stale
	SelfReported
	Provisional
	Disputed
	Negotiated
	OtherEffort
	Retired
	Estimated
)

type caveat struct {
	mark                  Marks
	symbol, word, meaning string
}

// No symbol is markup on any platform.
var caveats = []caveat{
	{OnePublisher, "†", "one publisher", "measured by one publisher only at this effort"},
	{AutoDetected, "?", "auto-detected", "auto-detected name"},
	{Stale, "‡", "stale", "stale: last good values"},
	{SelfReported, "^", "self-reported", "self-reported"},
	{Provisional, "§", "provisional", "provisional: little evidence so far"},
	{Disputed, "!", "disputed price", "price disputed by other sources"},
	{Negotiated, "¤", "negotiated price", "negotiated price"},
	{OtherEffort, "°", "other effort", "run at another effort"},
	{Retired, "×", "retired", "retired by its lab"},
	{Estimated, "≈", "estimated cost", "cost estimated, not measured"},
}

// When is the marks if the condition holds, else none.
func (m Marks) When(on bool) Marks {
	if on {
		return m
	}
	return 0
}

// Has reports whether any of the other marks is among these.
func (m Marks) Has(other Marks) bool { return m&other != 0 }

func (m Marks) each(text func(caveat) string) []string {
	out := []string{}
	for _, c := range caveats {
		if m.Has(c.mark) {
			out = append(out, text(c))
		}
	}
	return out
}

// Words names each mark.
func (m Marks) Words() []string { return m.each(func(c caveat) string { return c.word }) }

// Symbols writes the marks for a table or a chart.
func (m Marks) Symbols() string {
	return strings.Join(m.each(func(c caveat) string { return c.symbol }), "")
}

// Legend explains the symbols.
func (m Marks) Legend() string {
	return strings.Join(m.each(func(c caveat) string { return c.symbol + " " + c.meaning }), " · ")
}

// Aside is the marks in brackets, to follow a figure in a sentence.
func (m Marks) Aside() string {
	if m == 0 {
		return ""
	}
	return " (" + strings.Join(m.Words(), ", ") + ")"
}

// MarshalJSON writes the marks as a list of words.
func (m Marks) MarshalJSON() ([]byte, error) { return json.Marshal(m.Words()) }

// ModelMarks are those of a model's name. One that a catalogue lists needs none, reviewed or not.
func ModelMarks(m *bench.Model) Marks {
	catalogued := slices.ContainsFunc(m.Listings, func(l bench.Listing) bool { return l.Board == "" })
	return AutoDetected.When(!m.Known && !catalogued)
}

// ResultMarks are those of a result that is shown by itself.
func ResultMarks(r *bench.Result) Marks {
	return Stale.When(r.Board.Stale) | SelfReported.When(r.SelfReported) | Provisional.When(r.Provisional)
}

// Evidence is the data behind a figure, for credits and marks.
type Evidence struct {
	Results []*bench.Result
	Price   *bench.Price
	Speed   []bench.Origin
	Caveats Marks // those that the data alone does not show
}

// OfResult is the evidence of a result that is shown by itself. The result may be nil.
func OfResult(r *bench.Result) Evidence {
	if r == nil {
		return Evidence{}
	}
	return Evidence{Results: []*bench.Result{r}, Caveats: ResultMarks(r)}
}

// And joins the evidence of two figures of one model.
func (e Evidence) And(other Evidence) Evidence {
	return Evidence{
		Results: slices.Concat(e.Results, other.Results), Price: cmp.Or(e.Price, other.Price),
		Speed: slices.Concat(e.Speed, other.Speed), Caveats: e.Caveats | other.Caveats,
	}
}

// Marks is what a reader must be told of the figure.
func (e Evidence) Marks(s *bench.Snapshot) Marks {
	m := e.Caveats
	for _, r := range e.Results {
		m |= Stale.When(r.Board.Stale)
	}
	for _, origin := range e.Speed {
		source := s.Source(origin.Source)
		m |= Stale.When(source != nil && source.State == bench.StateStale)
	}
	if p := e.Price; p != nil {
		m |= Stale.When(p.Stale) | Disputed.When(p.Disputed) | Negotiated.When(p.Basis == bench.Negotiated)
	}
	return m
}

// Sources is the ids of the sources to credit. One may come more than once.
func (e Evidence) Sources() []string {
	var ids []string
	for _, r := range e.Results {
		ids = append(ids, r.Board.Source)
	}
	for _, origin := range e.Speed {
		ids = append(ids, origin.Source)
	}
	if p := e.Price; p != nil {
		ids = append(ids, p.Origin.Source)
		for _, check := range p.Checks {
			if p.Disputed && check.Contradicts {
				ids = append(ids, check.Origin.Source)
			}
		}
	}
	return ids
}
