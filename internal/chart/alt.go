package chart

import (
	"fmt"
	"strings"

	"benchwatch/internal/plaintext"
)

const (
	// maxAlt is the limit of Slack's alt text on an uploaded file; Discord's is 1,024.
	maxAlt      = 1000
	maxAltItems = 100
	maxSpoken   = 60 // characters of a name
)

// spoken makes a name from outside fit for alt text.
func spoken(name string) string { return plaintext.Clip(plaintext.Clean(name), maxSpoken) }

// altText is the lead and as many of the items as fit.
func altText(lead string, items []string) string {
	for n := min(len(items), maxAltItems); ; n-- {
		text := lead + strings.Join(items[:n], "; ")
		if n < len(items) {
			text += fmt.Sprintf("; and %d more", len(items)-n)
		}
		if plaintext.Length(text) < maxAlt || n == 0 {
			return text + "."
		}
	}
}
