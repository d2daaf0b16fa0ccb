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
func (g *Grammar) Parse(text string, media bool) *Label {
	text = normalise(text)
	l := g.read(text, media, "")
	if l.Ambiguous != "" {
		l.other = g.read(text, media, l.Ambiguous)
		l.other.Ambiguous, l.other.other = l.Ambiguous, l
	}
	return l
}

// reader holds what is known while one label is read.
type reader struct {
	*Label
	media           bool
	contrary        string // the ambiguous word to read the other way
	numbered, sized bool
	spent           []string // amounts of tokens
}

func (g *Grammar) read(text string, media bool, contrary string) *Label {
	p := split(text)
	g.cutScaffold(&p)
	r := reader{Label: &Label{Styled: strings.ContainsFunc(p.body, unicode.IsUpper)}, media: media, contrary: contrary}
	r.readPath(g.cutOwner(&p))
	words := g.complete(g.trimPrefix(lexInto(make([]Word, 0, usualWords), p.body), r.Label), r.Vendor)
	r.Family = g.familyAt(words)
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
	if len(words) == 1 && (words[0].Text == "chatgpt" && r.Family != nil && r.Family.name == "GPT" || tiers[words[0].Text] && efforts[words[0].Text] == "" || r.media && renderings[words[0].Text]) ||
		len(words) > 0 && !r.sized && words[0].Kind == Size {
		return append([]Word(nil), words...)
	}
	var note []string
	for _, w := range words {
		switch {
		case efforts[w.Text] != "":
			r.addEffort(efforts[w.Text])
		case w.Kind == tokens:
			r.spent = append(r.spent, w.Text)
		case forms[w.Text]:
			r.Marks = append(r.Marks, w.Text)
		default:
			r.Marks, note = append(r.Marks, w.Text), append(note, w.Text)
			unknownTag := tag && w.Kind == Text && !builds[w.Text]
			r.Tagged = r.Tagged || unknownTag && !offerModes[w.Text]
			r.AlternateOffer = r.AlternateOffer || unknownTag || len(words) == 1 && (offerModes[w.Text] || regions[w.Text] || w.Text == "fast")
		}
	}
	if note != nil {
		r.Notes = append(r.Notes, strings.Join(note, " "))
	}
	return nil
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
		if i > 0 && w.Kind != Size && !r.isTier(w.Text) && (r.takeBuild(words[:i], w) || tail && w.Kind == Text && r.takeSetting(words[:i], w)) {
			continue
		}
		tail = tail && (w.Kind == Size || w.Kind == Active)
		kept--
		words[kept] = w
	}
	r.Name = append(make([]Word, 0, len(words)-kept), words[kept:]...)
	slices.Reverse(r.Notes)
}

func (r *reader) isTier(word string) bool {
	return r.Family != nil && slices.Contains(r.Family.Tiers, word)
}

// takeBuild splits off a word that is no part of a name, wherever it stands.
func (r *reader) takeBuild(before []Word, w Word) bool {
	last := before[len(before)-1]
	switch {
	case r.media && w.Text == "preview":
		return true
	case w.Kind == quantised, builds[w.Text]:
	case w.Kind == Number && (stages[last.Text] && (w.glued || len(w.Text) == 1 && hasKind(before, Number)) || len(w.Text) == 3 && w.Text[0] == '0' && isDigit(w.Text[1]) && hasKind(before, Number)):
	case r.media:
		return false
	case w.Kind == tokens:
		r.spent, r.Context = append(r.spent, w.Text), true
		return true
	case forms[w.Text],
		w.Text == "chat" && (r.sized || last.Text == "deepseek" && r.numbered),
		w.prefixed && (w.Text == "0.1" && r.sized || w.Value() == "1" && hasKind(before, Number)):
		r.Marks = append(r.Marks, w.Text)
		return true
	case stages[w.Text] && r.numbered, servings[w.Text] && hasKind(before, Size), w.Text == "basic" && r.numbered && r.Family != nil:
	case w.prefixed && len(w.Text) == 1 && r.Family != nil && r.Family.Closed && hasKind(before, Number): // a cloud's revision
	default:
		return false
	}
	r.note(w.Text)
	return true
}

// takeSetting splits an effort or an offer mode off the end of a name.
func (r *reader) takeSetting(before []Word, w Word) bool {
	last := before[len(before)-1].Text
	switch {
	case ambiguous[w.Text] && !r.isSetting(before, w.Text):
		return false
	case efforts[w.Text] != "":
		r.addEffort(efforts[w.Text])
	case offerModes[w.Text], w.Text == "fast",
		r.Family != nil && (places[w.Text] || speeds[w.Text] && tiers[last]) && (r.sized || hasKind(before, Number)):
		r.AlternateOffer = true
		r.note(w.Text)
	case w.Text == "med" && r.Family != nil && r.Family.Closed && hasKind(before, Number):
		r.addEffort(bench.EffortMedium)
	case w.Text == "agent" && r.numbered && last != "multi":
		r.note(w.Text)
	default:
		return false
	}
	return true
}

// isSetting decides an ambiguous word, and records it where other labels could settle it.
func (r *reader) isSetting(before []Word, word string) bool {
	last := before[len(before)-1].Text
	switch {
	case last == "deep", last == "codex" && word == "max":
		return false
	case slices.Contains(r.Marks, "effort") && r.Effort == "" && word != "fast", last == "thinking":
		return true
	}
	var setting bool
	switch identified := hasKind(before, Number) || r.sized; word {
	case "max", "medium":
		level := r.Effort != "" && r.Effort != bench.EffortThinking
		setting = identified && !level && r.Family != nil && slices.Contains(r.Family.Settings, word)
	case "fast":
		setting = identified && r.Family != nil
	default:
		setting = identified || word == "thinking" && (len(before) > 1 || r.Family == nil || !r.Family.versioned)
	}
	if r.Ambiguous == "" {
		r.Ambiguous = word
	}
	return setting != (word == r.contrary)
}

// readTokens tells a thinking budget from a context length, which is sold at a price of its own.
func (r *reader) readTokens(budget bool) {
	for _, amount := range r.spent {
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
	case r.Family == nil:
	case r.Family.Dated && !r.numbered && r.Date.Year != 0:
		date := fmt.Sprintf("%02d%02d", r.Date.Year%100, r.Date.Month)
		r.Name = append(r.Name, Word{Text: date, raw: date})
	}
	if r.Family != nil {
		r.Name = r.Family.arrange(r.Name)
	}
	if last := r.Name[len(r.Name)-1].Text; servingVariants[last] && !r.AlternateOffer {
		r.AlternateOffer, r.ServingVariant = true, last
	}
	if r.Key = keyOf(r.Name); r.media {
		r.Key = mediaMark + r.Key
	}
}
