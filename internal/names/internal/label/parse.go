package label

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"benchwatch/internal/bench"
)

// Parse reads the label of a language model, or of an image or video model. In the latter, words
// such as "fast", "max" and "base" are always names.
func (g *Grammar) Parse(text string, media bool) *Label { return g.parse(text, reader{media: media}) }

// parse reads a label in both ways if it has an ambiguous word.
func (g *Grammar) parse(text string, r reader) *Label {
	text = normalise(text)
	r.Grammar = g
	l := r.read(text)
	if l.Ambiguous != "" {
		r.contrary = l.Ambiguous
		l.other = r.read(text)
		l.other.Ambiguous, l.other.other = l.Ambiguous, l
	}
	return l
}

// reader holds what is known while one label is read.
type reader struct {
	*Grammar
	*Label
	media           bool
	own             bool   // the label is on a team's own board
	contrary        string // the ambiguous word to read the other way
	numbered, sized bool
	tokenAmounts    []string
	setUp           []string // only a team's own label has any
}

// read works on a copy of the reader, so that a second reading starts afresh.
func (r reader) read(text string) *Label {
	p := split(text)
	r.cutScaffold(&p)
	r.Label = &Label{Styled: strings.ContainsFunc(p.body, unicode.IsUpper)}
	r.readPath(r.cutOwner(&p))
	words := r.trimPrefix(lexInto(make([]Word, 0, usualWords), p.body), r.Label)
	words = r.complete(r.trimUnknownHost(words), r.Vendor)
	r.Family = r.familyAt(words)
	if r.own {
		r.takeSetUps(&p)
	}
	if len(words) > 0 {
		words = words[:1+len(takeDates(words[1:], &r.Date))]
	}
	words = joinPhrases(joinVersions(words))

	r.sized = hasKind(words, Size)
	for _, tag := range p.tags {
		words = append(words, r.readAside(tag, true)...)
	}
	for _, aside := range p.asides {
		words = append(words, r.readAside(aside, false)...)
	}
	r.readAside(p.suffix, false)
	r.readBody(words)
	r.readTokens(p.suffix != "")
	r.finish(text)
	return r.Label
}

// trimUnknownHost drops what precedes a closed model's name. It is marked, so that an alias
// "acme-gpt-5" does not take every GPT-5 with it.
func (r *reader) trimUnknownHost(words []Word) []Word {
	n := r.closedAt(words)
	for _, w := range words[:n] {
		r.Marks = append(r.Marks, w.Text)
	}
	if r.own && n > 0 {
		r.setUp = append(r.setUp, spell(words[:n]))
	}
	return words[n:]
}

func (r *reader) readPath(path []string) {
	for _, segment := range path {
		region, _, _ := strings.Cut(segment, "-")
		r.AlternateOffer = r.AlternateOffer || regions[region] || strings.HasPrefix(segment, "~") || strings.HasSuffix(segment, "commitment")
		r.Vendor = strings.Trim(segment[strings.IndexByte(segment, ':')+1:], "~*! ")
	}
}

// readAside reads a tag or a phrase in brackets, and returns it if it belongs to the name after
// all: "llama3:70b", "Kling 3.0 (Pro)".
func (r *reader) readAside(text string, tag bool) []Word {
	if text == "" {
		return nil
	}
	words := joinPhrases(takeDates(lexInto(make([]Word, 0, usualWords), text), &r.Date))
	if r.belongsToName(words) {
		return append([]Word(nil), words...)
	}
	var note []string
	for _, w := range words {
		switch {
		case efforts[w.Text] != "":
			r.addEffort(efforts[w.Text])
		case w.Kind == tokens:
			r.tokenAmounts = append(r.tokenAmounts, w.Text)
		case forms[w.Text]:
			r.Marks = append(r.Marks, w.Text)
		default:
			r.Marks, note = append(r.Marks, w.Text), append(note, w.Text)
			unknownTag := tag && w.Kind == Text && !builds[w.Text]
			if unknownTag && !offerModes[w.Text] {
				r.Tagged = true
			}
			sellsOtherwise := offerModes[w.Text] || regions[w.Text] || w.Text == "fast"
			onlyAnOffer := len(words) == 1 && sellsOtherwise
			r.AlternateOffer = r.AlternateOffer || unknownTag || onlyAnOffer
		}
	}
	if note != nil {
		r.Notes = append(r.Notes, strings.Join(note, " "))
	}
	return nil
}

func (r *reader) belongsToName(aside []Word) bool {
	switch {
	case len(aside) == 0:
		return false
	case aside[0].Kind == Size:
		return !r.sized
	case len(aside) > 1:
		return false
	}
	word := aside[0].Text
	isApp := word == "chatgpt" && r.Family != nil && r.Family.name == "GPT"
	isTier := tiers[word] && efforts[word] == ""
	isRendering := r.media && renderings[word]
	return isApp || isTier || isRendering
}

// readBody keeps the words that are the name. It goes from the end, since an effort or an offer mode can
// only follow the name: in "sonar-reasoning-pro" all is name.
func (r *reader) readBody(words []Word) {
	r.numbered, r.sized = hasKind(words, Number), hasKind(words, Size)
	tail, kept := !r.media, len(words)
	for i := len(words) - 1; i >= 0; i-- {
		w := words[i]
		if i > 0 && w.Text == "chatgpt" && words[0].Text == "gpt" { // the app's model is sold as "gpt-5-chat"
			w.Text, w.raw = "chat", "chat"
		}
		if r.take(words[:i], w, tail) {
			if r.own && r.isSetUp(w) {
				r.setUp = append(r.setUp, spell([]Word{w}))
			}
			continue
		}
		if w.Kind != Size && w.Kind != Active {
			tail = false
		}
		kept--
		words[kept] = w
	}
	r.Name = append(make([]Word, 0, len(words)-kept), words[kept:]...)
	slices.Reverse(r.Notes)
}

// readTokens tells a thinking budget from a context length, which is sold at a price of its own.
func (r *reader) readTokens(budget bool) {
	for _, amount := range r.tokenAmounts {
		r.note(amount)
		if budget {
			r.addEffort(bench.EffortThinking)
		}
	}
	r.Context = r.Context && r.Effort == ""
}

func (r *reader) note(word string) {
	r.Marks, r.Notes = append(r.Marks, word), append(r.Notes, word)
}

// addEffort keeps the most telling effort: "none", else a level, else "thinking".
func (l *Label) addEffort(e bench.Effort) {
	l.Marks = append(l.Marks, string(e))
	if l.Effort == "" || l.Effort == bench.EffortThinking || e == bench.EffortNone {
		l.Effort = e
	}
}

func (r *reader) finish(text string) {
	switch {
	case len(r.Name) == 0:
		r.Name = []Word{{Text: Slugify(text), raw: text}}
	case !r.numbered && slices.Contains(r.Marks, "latest"):
		r.Moving, r.Name = true, append(r.Name, Word{Text: "latest", raw: "latest"})
	case r.Family != nil && r.Family.Dated && !r.numbered && r.Date.Year != 0:
		date := fmt.Sprintf("%02d%02d", r.Date.Year%100, r.Date.Month)
		r.Name = append(r.Name, Word{Text: date, raw: date})
	}
	if r.Family != nil {
		r.Name = r.Family.arrange(r.Name)
	}
	if last := r.Name[len(r.Name)-1].Text; servingVariants[last] && !r.AlternateOffer {
		r.AlternateOffer, r.ServingVariant = true, last
	}
	r.addSetUp()
	r.Key = keyOf(r.Name)
	if r.media {
		r.Key = mediaMark + r.Key
	}
}
