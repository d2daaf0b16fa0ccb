package label

import (
	"slices"
	"strings"
	"unicode"
)

// Words cuts a name, or what somebody has typed of one, into the forms in which words are compared.
// Unlike Parse it leaves nothing out.
func Words(text string) []string {
	var values []string
	for part := range strings.SplitSeq(normalise(text), "/") {
		words := joinVersions(lex(part))
		for i, w := range words {
			if i > 0 && w.glued && slices.ContainsFunc(words[i-1:i+1], isLetter) {
				values[len(values)-1] += w.Value() // "4o" is not "o4"
			} else {
				values = append(values, w.Value())
			}
		}
	}
	return values
}

func isLetter(w Word) bool { return w.Kind == Text && len(w.Text) == 1 }

// NamesAlone reports whether a word could point to a model by itself, as "opus" does and "5" does not.
func NamesAlone(word string) bool {
	return len(word) > 2 && !strings.ContainsFunc(word, unicode.IsDigit)
}

// Distinguishing reports whether labs use the word to tell their models apart.
func Distinguishing(word string) bool { return tiers[word] || specialities[word] }

// IsOfferMode reports whether the word may name a way to buy a model at another price.
func IsOfferMode(word string) bool {
	if word == "latest" || word == "cheaper" { // when people type these, they mean no offer
		return false
	}
	return word == "fast" || speeds[word] || offerModes[word]
}
