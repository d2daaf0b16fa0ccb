package price

import (
	"regexp"
	"strings"

	"benchwatch/internal/plaintext"
)

var (
	// secretLike matches an address of a person or a server, a key by its prefix, and a long run that no name has.
	secretLike = regexp.MustCompile(`(?i)(^|[^a-z])(sk|pk|xox.|ghp|gsk|hf|key|bearer)[-_ ]|://|@[a-z0-9-]+\.[a-z]{2}|[a-z0-9]{28}`)
	// account matches what an ARN says of its owner.
	account = regexp.MustCompile(`:\d{12}:`)
)

// SafeID is what may be shown of text that stands where a user's file should name a model. It leaves out
// the owner of a fine-tune, and all of what may be a key or a prompt.
func SafeID(text string) string {
	const maxLength, maxWords = 160, 6
	text = account.ReplaceAllLiteralString(plaintext.Clean(text), "::")
	if parts := fineTuned.FindStringSubmatch(text); parts != nil {
		text = parts[1]
	}
	if len(text) > maxLength || len(strings.Fields(text)) > maxWords || secretLike.MatchString(text) {
		return "(hidden)"
	}
	return text
}
