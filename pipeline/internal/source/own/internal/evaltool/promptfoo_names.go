package evaltool

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/plaintext"
)

// name is the provider's model, with what its label adds to that.
func (c column) name() string {
	model, custom := providerModel(c.id)
	switch {
	case c.label == "":
		return model
	case custom:
		return c.label
	}
	// Of "GPT-5 with RAG" for gpt-5, that is "with RAG"; of "Sonnet", nothing.
	added := slices.DeleteFunc(strings.FieldsFunc(c.label, isLabelBreak), func(word string) bool {
		return strings.Contains(plaintext.Fold(c.id), plaintext.Fold(word))
	})
	return WithSetUp(model, strings.Join(added, " "))
}

func isLabelBreak(r rune) bool { return strings.ContainsRune(" -_/:,()[]", r) }

// route is the seller and the API in a provider's id: "anthropic:messages:".
var route = regexp.MustCompile(`(?i)^[\w-]+:((` + apis + `):)?`)

const apis = "chat|completion|responses|messages|converse|text-generation"

// providerModel finds the model in a provider's id. A team's own script or server is custom, and
// goes by its file or host: the rest of a command or an address may be a secret.
func providerModel(id string) (model string, custom bool) {
	scheme, rest, _ := strings.Cut(id, ":")
	switch scheme {
	case "http", "https", "ws", "wss", "webhook":
		if u, err := url.Parse(strings.TrimPrefix(id, "webhook:")); err == nil && u.Host != "" {
			return u.Hostname(), true
		}
		return scheme, true
	case "file", "exec", "python", "golang", "ruby":
		return cmp.Or(scriptName.FindString(rest), scheme), true
	}
	if scheme == "ft" || strings.Contains(id, " ") { // CSV gives a label in the place of the id
		return id, false
	}
	return route.ReplaceAllString(id, ""), false
}

var scriptName = regexp.MustCompile(`[\w-]+\.(py|[cm]?[jt]s|go|rb|sh|ya?ml)\b`)
