package label

import (
	"strings"
	"unicode"
)

// Words cuts a name, or what somebody has typed of one, into the forms in which words are compared.
// Unlike Parse it leaves nothing out.
func Words(text string) []string {
	var values []string
	for part := range strings.SplitSeq(normalise(text), "/") {
		for _, w := range joinVersions(lex(part)) {
			values = append(values, w.Value())
		}
	}
	return values
}

// Join writes words as a label again.
func Join(words []string) string {
	var b strings.Builder
	for i, w := range words {
		if i > 0 && (words[i-1] != "o" || !isDigit(w[0])) { // "o3" is a family only in one piece
			b.WriteByte(' ')
		}
		b.WriteString(w)
	}
	return b.String()
}

// Telling reports whether a word could point to a model by itself, as "opus" does and "5" does not.
func Telling(word string) bool {
	return len(word) > 2 && !strings.ContainsFunc(word, unicode.IsDigit)
}

// Distinguishing reports whether labs use the word to tell their models apart.
func Distinguishing(word string) bool { return tiers[word] || specialities[word] }
