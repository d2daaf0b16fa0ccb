package label

import (
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/plaintext"
)

// ParseOwn reads a label on a team's own board. A publisher's "GPT-5 (with tools)" is a run of GPT-5,
// but a team writes so to tell its set-up from the stock model. So what the rules do not know, and Parse
// would drop, here makes a name of its own.
func (g *Grammar) ParseOwn(text string) *Label {
	return g.parse(numbered.ReplaceAllString(text, "$1 ($2)"), reader{own: true})
}

// numbered is a team's "gpt-5 #2", which is no GPT-5.2.
var numbered = regexp.MustCompile(`(\d) ?(#\d+)$`)

// stockWords say that a team's row is the model as its lab sells it.
var stockWords = set(`stock baseline vanilla plain current new api via budget fast chatgpt`)

// takeSetUps moves to the set-up those tags and asides that hold a word which the rules do not know.
func (r *reader) takeSetUps(p *parts) {
	if slices.Contains(p.tags, fineTuneTag) { // the other tags are its owner and its job
		r.setUp, p.tags = append(r.setUp, strings.Join(p.tags, " ")), nil
	}
	take := func(text string) bool {
		words := joinPhrases(takeDates(lex(text), &Date{}))
		isStock := !slices.ContainsFunc(words, r.describesSetUp)
		if isStock || r.isSellerOrLab(plaintext.Fold(text)) {
			return false
		}
		r.setUp = append(r.setUp, strings.TrimSpace(text))
		return true
	}
	p.tags = slices.DeleteFunc(p.tags, take)
	p.asides = slices.DeleteFunc(p.asides, take)
	const account = "accounts" // Fireworks serves a customer's weights from accounts/OWNER/models/
	if i := slices.Index(p.path, account); i >= 0 && i+1 < len(p.path) {
		r.Vendor = p.path[i+1]
	}
	// Only a known family's name shows that "acme/" is not its maker.
	if r.Family != nil && r.Vendor != "" && !r.isSellerOrLab(plaintext.Fold(r.Vendor)) {
		r.setUp = append(r.setUp, r.Vendor)
	}
}

func (r *reader) describesSetUp(w Word) bool {
	switch {
	case w.Kind == Size, w.Kind == Active, w.Kind == tokens, efforts[w.Text] != "":
		return false
	case w.Text == "base": // where the weights are open, it is the model before its instruction tuning
		return !r.Family.isClosed()
	case weightFormats[w.Text]:
		return true
	}
	for _, known := range []map[string]bool{stockWords, tiers, forms, builds, stages, offerModes} {
		if known[w.Text] {
			return false
		}
	}
	return !r.isSellerOrLab(w.Text)
}

func (g *Grammar) isSellerOrLab(folded string) bool {
	return g.Hosts[folded] || g.Vendors[folded] != "" || regions[folded] || places[folded] || routes[folded]
}

// isSetUp reports whether a word that is split off the body of a name tells a team's set-up from the stock model.
func (r *reader) isSetUp(w Word) bool {
	revision := w.prefixed && w.Value() != "1" && r.Date.Month == 0 // a cloud's revision comes with a date
	return revision || w.Kind == quantised || weightFormats[w.Text] || w.Text == "agent" || w.Text == "base"
}

// addSetUp makes the set-up a part of the name.
func (r *reader) addSetUp() {
	r.SetUp = strings.Join(r.setUp, ", ")
	for _, w := range lex(r.SetUp) {
		if w.Kind != Number {
			w.Kind = Text // "7b" in a job's id is no size
		}
		r.Name = append(r.Name, w)
		r.setUpWords++
	}
}

func spell(words []Word) string {
	var b strings.Builder
	for i, w := range words {
		if i > 0 && !w.glued {
			b.WriteByte(' ')
		}
		if w.prefixed {
			b.WriteByte('v')
		}
		b.WriteString(w.raw)
	}
	return b.String()
}
