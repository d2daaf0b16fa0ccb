// Package label reads one model label, with no knowledge of any other: it separates the model's
// name from what describes a run or an offer, and reduces the name to a key that is blind to style.
package label

import (
	"bytes"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// Kind is the part that a word plays in a name.
type Kind uint8

// The kinds of word. Only the first four occur in a Label's name.
const (
	Text   Kind = iota // opus, mini
	Number             // a version: 4.5
	Size               // 27b, 8x7b
	Active             // a22b, 128e: it only details the size, so labels often omit it

	tokens    // 32k: a thinking budget or a context length
	quantised // fp8, 4bit
)

// Word is one piece of a label.
type Word struct {
	Text string // in lower case
	raw  string // as the label spells it
	Kind Kind

	after    byte // the character before it, if that is ASCII
	glued    bool // nothing separates it from the word before
	prefixed bool // a version written with a "v"
}

// Label is what one label says.
type Label struct {
	Name   []Word
	Key    string // the same for every spelling of Name; a media model never has a language model's
	Family *Family
	Styled bool   // it has capitals of its own
	Vendor string // the organisation before the last "/", as written

	Effort         bench.Effort // "" if it does not say
	Date           Date
	AlternateOffer bool
	// ServingVariant is the name's last word, "highspeed", where that alone makes it an alternate offer.
	ServingVariant string
	// Context marks a length in the name, "gpt-4-32k". Beside a plain label it makes an alternate offer.
	Context bool
	Tagged  bool // an unknown word follows a colon, and may be part of the name: "llama4:scout"
	Moving  bool // a "latest" with no version, which points at whichever model is newest
	// Marks are the words that were split off the name, the effort included.
	Marks []string
	Notes []string // the phrases that tell one run from another

	// SetUp is what tells a team's tune or set-up from the stock model. Its words end Name.
	SetUp      string
	setUpWords int

	// Ambiguous is a word such as "max" that is a name in some labels and a setting in others.
	Ambiguous string
	other     *Label // the reading that the rules did not choose
}

// AsName is the reading in which the ambiguous word, if any, is part of the name.
func (l *Label) AsName() *Label {
	if l.other == nil || l.Has(l.Ambiguous) {
		return l
	}
	return l.other
}

// AsSetting is the reading in which the ambiguous word, if any, describes a run or an offer.
func (l *Label) AsSetting() *Label {
	if l.other == nil || !l.Has(l.Ambiguous) {
		return l
	}
	return l.other
}

// Bare is the name alone.
func (l *Label) Bare() *Label { return &Label{Name: l.Name, Key: l.Key, Family: l.Family} }

// Large reports whether the name gives 100 billion parameters or more.
func (l *Label) Large() bool {
	size := SizeOf(l.Key)
	if strings.HasSuffix(size, "b") {
		return number(size[1:]) >= len("100") && !strings.Contains(size, ".")
	}
	return strings.HasSuffix(size, "t")
}

// Tierless is the key of a sized name without its one tier, or "". The size implies the tier, so
// hosts leave it out: "nemotron-3-120b" for "Nemotron 3 Super 120B". A "Pro" is a further training.
func (l *Label) Tierless() string {
	if l.Family == nil || !l.Sized() || l.Version() == "" || l.Key[:1] == mediaMark {
		return ""
	}
	impliedBySize := func(w Word) bool { return tiers[w.Text] && w.Text != "pro" && w.Text != "plus" }
	rest := slices.DeleteFunc(append(make([]Word, 0, usualWords), l.Name...), impliedBySize)
	if len(rest) != len(l.Name)-1 {
		return ""
	}
	return keyOf(rest)
}

// Familyless is the key of a name such as "Kimi K2.5" without its family, or "". "K2" or "V3" could be anybody's.
func (l *Label) Familyless() string {
	if l.Family == nil || l.Family.series == "" || len(l.Name) < 3 || l.Name[1].Text != l.Family.series || !strings.Contains(l.Version(), ".") {
		return ""
	}
	return keyOf(l.Name[1:])
}

// SizeOf is the size that a key gives, in the form in which it is compared.
func SizeOf(key string) string { return key[len(Stem(key)):] }

// Variant is what the label says of the run beside its effort, with its date written as given.
func (l *Label) Variant(date string) string {
	notes := strings.Join(l.Notes, ", ")
	if date != "" && notes != "" {
		return date + ", " + notes
	}
	return date + notes
}

// Has reports whether the name holds the word.
func (l *Label) Has(word string) bool {
	return slices.ContainsFunc(l.Name, func(w Word) bool { return w.Text == word })
}

// Sized reports whether the name gives a number of parameters.
func (l *Label) Sized() bool { return l.Key[len(l.Key)-1] != keyDivider }

// Stem is the key of the same name without its size.
func Stem(key string) string { return key[:strings.LastIndexByte(key, keyDivider)+1] }

// Version is the name's version numbers, in the form in which they are compared.
func (l *Label) Version() string {
	_, rest, _ := strings.Cut(l.Key, string(keyDivider))
	version, _, _ := strings.Cut(rest, string(keyDivider))
	return version
}

// Numbered reports whether the name has a version number.
func (l *Label) Numbered() bool { return hasKind(l.Name, Number) }

// Beyond lists the words and sizes of this name that the other lacks.
func (l *Label) Beyond(other *Label) []Word {
	var extra []Word
	for _, w := range l.Name {
		isWordOrSize := w.Kind == Text || w.Kind == Size
		if isWordOrSize && !other.Has(w.Text) {
			extra = append(extra, w)
		}
	}
	return extra
}

// Value is the word in the form in which it is compared, where "3.0" is "3".
func (w Word) Value() string {
	if w.Kind == Number {
		return strings.TrimSuffix(w.Text, ".0")
	}
	return w.Text
}

// Distinguishes reports whether labs use the word to tell their models apart.
func (w Word) Distinguishes() bool { return w.Kind == Size || Distinguishing(w.Text) }

const (
	keyDivider = '|'
	mediaMark  = "~" // it also sorts after any language model's key in Latin letters
)

// keyOf joins the words, the versions and the sizes, each in their order. So neither separators
// nor the place of the version matter.
func keyOf(name []Word) string {
	key := make([]byte, 0, 64)
	for _, w := range name {
		if w.Kind == Text {
			key = append(key, w.Text...)
		}
	}
	for _, kind := range [...]Kind{Number, Size} {
		key = append(key, keyDivider)
		for _, w := range name {
			if w.Kind == kind {
				key = append(append(key, ' '), w.Value()...)
			}
		}
		// A first version often goes unnumbered: "Muse Spark", "nova-pro-v1".
		if kind == Number {
			key = bytes.TrimSuffix(key, []byte(" 1"))
		}
	}
	return string(key)
}

func hasKind(words []Word, kind Kind) bool {
	return slices.ContainsFunc(words, func(w Word) bool { return w.Kind == kind })
}
