package message

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"benchwatch/internal/address"
)

// Clean makes text fit for one line: line breaks become spaces, and control, invisible and
// direction-changing characters go.
func Clean(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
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
		if n += utf16.RuneLen(r); n >= limit {
			return s[:i] + "…"
		}
	}
	return s
}

const maxURL = 512 // Discord's limit for a link button, the lowest of all

var urlDelimiters = strings.NewReplacer(
	"<", "%3C", ">", "%3E", "|", "%7C", "(", "%28", ")", "%29", " ", "%20", `"`, "%22", "`", "%60", `\`, "%5C")

// SafeURL returns an http or https address in a form that cannot end a link in any markup, or "".
func SafeURL(raw string) string {
	u, ok := address.ParseLink(raw)
	if !ok {
		return ""
	}
	if safe := urlDelimiters.Replace(Clean(u.String())); len(safe) <= maxURL {
		return safe
	}
	return ""
}
