// Package plaintext cleans, compares and cuts text that comes from outside.
package plaintext

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

// Clean makes text fit for one line: line breaks become spaces, and control, invisible and
// direction-changing characters go.
func Clean(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~': // nearly all, and a page has a great many
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Cf, r), r == 0xFFFE, r == 0xFFFF:
			return -1
		}
		return r
	}, s)
}

// Fold keeps a text's letters and digits, in lower case. Model ids depend on it.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// Length counts UTF-16 units, the strictest way in which a platform may count characters.
func Length(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// Clip cuts s to at most limit UTF-16 units, ending in an ellipsis where it cuts.
func Clip(s string, limit int) string {
	if len(s) <= limit || Length(s) <= limit {
		return s
	}
	n := 0
	for i, r := range s {
		n += utf16.RuneLen(r)
		if n >= limit {
			return s[:i] + "…"
		}
	}
	return s
}
