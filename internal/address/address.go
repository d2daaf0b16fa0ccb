// Package address checks web addresses, and shows them without the parts that can hold a secret:
// user info, path, query and fragment.
package address

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// Parse reads a whole http or https address. It gives no error, since that would quote the text.
func Parse(text string) (*url.URL, bool) {
	u, err := url.Parse(text)
	if err != nil || u.Host == "" {
		return nil, false
	}
	if u.Scheme != "https" && u.Scheme != "http" {
		return nil, false
	}
	return u, true
}

// Valid reports whether text is a whole http or https address.
func Valid(text string) bool {
	_, ok := Parse(text)
	return ok
}

// ParseLink is Parse for an address that will be shown, and so must have no user info.
func ParseLink(text string) (*url.URL, bool) {
	u, ok := Parse(text)
	if !ok || u.User != nil {
		return nil, false
	}
	return u, true
}

// Redact keeps only the scheme and host. Of text that is no address it keeps nothing.
func Redact(text string) string {
	u, err := url.Parse(text)
	if err != nil || u.Host == "" {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// inText finds whole addresses, and quoted text, which is how libraries repeat a relative one.
var inText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(?i:[a-z][a-z0-9+.-]*)://\S+`)

// RedactText redacts every address in an error's text.
func RedactText(text string) string {
	return inText.ReplaceAllStringFunc(text, func(found string) string {
		if !strings.ContainsAny(found, "/?") {
			return found
		}
		return cmp.Or(Redact(strings.Trim(found, `"`)), "[address]")
	})
}

// Alias stands for an operator's address wherever it is stored or shown, as in
// "https://example.com/#1a2b3c4d". The digits tell apart the addresses of one host.
func Alias(text string) string {
	u, ok := Parse(text)
	if !ok {
		return ""
	}
	sum := sha256.Sum256([]byte(u.RequestURI())) // without user info: a password could be guessed from its hash
	return fmt.Sprintf("%s/#%x", Redact(text), sum[:4])
}
