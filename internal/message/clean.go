package message

import (
	"strings"

	"benchwatch/internal/address"
	"benchwatch/internal/plaintext"
)

// Clean makes text fit for one line.
func Clean(s string) string { return plaintext.Clean(s) }

// Fold keeps a text's letters and digits, in lower case.
func Fold(s string) string { return plaintext.Fold(s) }

// Length counts characters as the strictest platform does.
func Length(s string) int { return plaintext.Length(s) }

// Clip cuts s to a Length of at most limit.
func Clip(s string, limit int) string { return plaintext.Clip(s, limit) }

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
