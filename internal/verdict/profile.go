package verdict

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
)

const (
	maxPurpose   = 140 // characters
	maxFreeShops = 2
	// staleDays is how long after its release a launch also says when that was.
	staleDays = 14
)

// Profile is all that news says of a new model today.
type Profile struct {
	Verdict
	Facts   bench.Facts
	Board   string   // the id of the board that Facts quotes
	Sources []string // whose data Facts quotes
}

// Profile says what a model is, who lists it, what it costs and where it stands.
func (j *Judge) Profile(m *bench.Model) Profile {
	p := Profile{Verdict: j.Of(m)}
	pricesRead := j.snapshot.HasRows(bench.ModelsDev) || j.snapshot.HasRows(bench.LiteLLM)
	p.Facts = bench.Facts{
		Lab: m.Lab.Name, Open: m.Open, Auto: !m.Known, Verdict: p.Verdict.Facts(),
		Purpose: purpose(m), Size: size(m.Parameters), Inputs: m.Features.Inputs(), Weights: m.Weights, FreeAt: freeAt(m),
		Unpriced: pricesRead && !m.Media,
	}
	if m.Context > 0 {
		p.Facts.Context = message.Tokens(m.Context)
	}
	recent := func(l bench.Listing) bool { return l.Released != "" && j.snapshot.Date.Sub(l.Released) <= staleDays }
	if m.Released != "" && j.snapshot.Date.Sub(m.Released) > staleDays && !slices.ContainsFunc(m.Listings, recent) {
		p.Facts.Date = m.Released
	}
	if price := m.ListPrice; price != nil {
		Quote(&p.Facts, price)
		p.Sources = append(p.Sources, price.Origin.Source)
	}
	j.noteListings(&p)
	p.noteBestResult()
	return p
}

// Quote puts a price in the facts, with what a reader must know of it.
func Quote(f *bench.Facts, p *bench.Price) {
	f.Price, f.Disputed, f.Median = message.Rates(p.Rates), p.Disputed, p.Basis == bench.MedianPrice
}

// ByAuthority puts first the listing that is the best evidence: the lab's own word, then a catalogue's page, then a board.
func ByAuthority(a, b bench.Listing) int {
	order := func(l bench.Listing) int {
		switch {
		case l.Own:
			return 0
		case l.Board == "":
			return 1
		}
		return 2
	}
	return order(a) - order(b)
}

func (j *Judge) noteListings(p *Profile) {
	f := &p.Facts
	for _, l := range slices.SortedStableFunc(slices.Values(p.Model.Listings), ByAuthority) {
		who := j.snapshot.SourceName(l.Source)
		f.Source = cmp.Or(f.Source, who)
		if l.Own {
			who = cmp.Or(f.Lab, who)
		}
		if !slices.Contains(f.ListedBy, who) {
			f.ListedBy = append(f.ListedBy, who)
			p.Sources = append(p.Sources, l.Source)
		}
	}
}

func (p *Profile) noteBestResult() {
	var results []*bench.Result
	for _, c := range p.Model.Configurations {
		for _, r := range c.Results {
			if r.Rank > 0 && MakesNews(r.Board) {
				results = append(results, r)
				p.Sources = append(p.Sources, r.Board.Source)
			}
		}
	}
	if len(results) == 0 {
		return
	}
	best := slices.MinFunc(results, moreTelling)
	b, f := best.Board, &p.Facts
	p.Board = b.ID
	f.Board, f.Mode, f.Score = b.Name, string(b.Mode), message.Score(b, best.Score)
	f.To, f.Of, f.Count = best.Rank, b.Ranked, len(results)
	f.Tied = slices.ContainsFunc(b.Results, func(r *bench.Result) bool { return r != best && r.Rank == best.Rank })
}

// MakesNews reports whether a place on the board can be news. The two shares behind Quality are only inputs.
func MakesNews(b *bench.Board) bool {
	return !b.Frozen && b.Role != bench.RoleCorrect && b.Role != bench.RoleIncorrect
}

// moreTelling puts first the result that says most of a new model: a broad composite, else its highest place.
func moreTelling(a, b *bench.Result) int {
	return cmp.Or(Breadth(b.Board)-Breadth(a.Board), a.Rank*b.Board.Ranked-b.Rank*a.Board.Ranked)
}

// Breadth is higher for a board that covers more kinds of task.
func Breadth(b *bench.Board) int {
	switch {
	case b.Role == bench.RoleIntelligence:
		return 2
	case b.Composite:
		return 1
	}
	return 0
}

var (
	markdownLink = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)
	sentenceEnd  = regexp.MustCompile(`[.!?]+(\s|$)`)
)

// purpose is the first sentence of a catalogue's description, without its full stop or a leading "NAME is".
func purpose(m *bench.Model) string {
	text := markdownLink.ReplaceAllString(plaintext.Clean(m.Description), "$1")
	if subject, rest, ok := strings.Cut(text, " is "); ok && len(subject) <= len(m.Name)+len(m.Lab.Name)+1 {
		text = rest
	}
	if end := sentenceEnd.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	if plaintext.Length(text) <= maxPurpose {
		return text
	}
	text = plaintext.Clip(text, maxPurpose)
	if clause := strings.LastIndex(text, ","); clause > maxPurpose/2 {
		return text[:clause]
	}
	return text
}

func size(billions float64) string {
	switch {
	case billions == 0:
		return ""
	case billions >= 1000:
		return fmt.Sprintf("%.3gT", billions/1000)
	}
	return fmt.Sprintf("%.3gB", billions)
}

// freeAt names the sellers that give the model away, if they are its lab or OpenRouter. Catalogues
// give many small resellers a price of zero where they know none.
func freeAt(m *bench.Model) []string {
	var sellers []string
	for _, o := range m.Offers {
		trusted := o.Own || o.Seller == bench.OpenRouter
		if seller := names.SellerName(o.Seller); o.Mode == bench.Free && trusted && !slices.Contains(sellers, seller) {
			sellers = append(sellers, seller)
		}
	}
	return sellers[:min(len(sellers), maxFreeShops)]
}
