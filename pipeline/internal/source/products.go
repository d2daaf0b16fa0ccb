package source

import (
	"slices"
	"strings"
	"unicode"
)

// noModelWords mark a row that boards list among models: a product that chooses or combines models, or a
// publisher's own trial.
var noModelWords = []string{
	"copilot", "devin", "mathematician", "coscientist", "deepresearch", "ensemble",
	"test", "dummy", "placeholder", "internal",
}

func lowerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// isNoModel reports whether a label names a product or a test row. What follows in brackets may name the
// agent that a model ran in, and what precedes a slash its owner.
func isNoModel(label string) bool {
	name, _, _ := strings.Cut(label, "(")
	name = name[strings.LastIndexByte(name, '/')+1:]
	return slices.ContainsFunc(lowerWords(name), func(word string) bool { return slices.Contains(noModelWords, word) })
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
