package message

import (
	"strings"

	"benchwatch/internal/address"
	"benchwatch/internal/plaintext"
)

const maxURL = 512 // Discord's limit for a link button, the lowest of all

var urlDelimiters = strings.NewReplacer(
	"<", "%3C", ">", "%3E", "|", "%7C", "(", "%28", ")", "%29", " ", "%20", `"`, "%22", "`", "%60", `\`, "%5C")

// SafeURL returns an http or https address in a form that cannot end a link in any markup, or "".
func SafeURL(raw string) string {
	u, ok := address.ParseLink(raw)
	if !ok {
		return ""
	}
	if safe := urlDelimiters.Replace(plaintext.Clean(u.String())); len(safe) <= maxURL {
		return safe
	}
	return ""
}
