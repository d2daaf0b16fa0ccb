package source

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// Words that mark a row among models as none.
var (
	// productWords are of products that choose or combine models, or of a publisher's own system.
	productWords = []string{"copilot", "devin", "mathematician", "coscientist", "deepresearch", "ensemble", "internal"}
	// trialWords are of the rows with which a board or catalogue tries itself out.
	trialWords = []string{"test", "dummy", "placeholder"}
)

func lowerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// isNoModel reports whether a label names a product or a test row.
func isNoModel(label string) bool {
	return namesAny(label, productWords) || namesAny(label, trialWords)
}

// namesAny reports whether a label's name has one of the words. What follows in brackets may name the
// agent that a model ran in, and what precedes a slash its owner.
func namesAny(label string, words []string) bool {
	name, _, _ := strings.Cut(label, "(")
	return slices.ContainsFunc(lowerWords(path.Base(name)), func(word string) bool { return slices.Contains(words, word) })
}

// namedForAgent reports whether a row's model is only a mode of its agent, as "Pilot Auto" is of "Acme Pilot".
// A model has a version, and an agent that is named for one ends in another word, as in "Kettle CLI".
func namedForAgent(model, agent string) bool {
	modelWords, agentWords := lowerWords(model), lowerWords(agent)
	if len(modelWords) == 0 || len(agentWords) == 0 {
		return false
	}
	if slices.Equal(modelWords, agentWords) {
		return true
	}
	return !strings.ContainsFunc(model, unicode.IsDigit) && modelWords[0] == agentWords[len(agentWords)-1]
}
