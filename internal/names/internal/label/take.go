package label

import (
	"slices"

	"benchwatch/internal/bench"
)

// take splits a word off the name, if it is no part of it.
func (r *reader) take(before []Word, w Word, atEnd bool) bool {
	if len(before) == 0 || w.Kind == Size || r.isTier(w.Text) {
		return false
	}
	if r.takeBuild(before, w) {
		return true
	}
	return atEnd && w.Kind == Text && r.takeSetting(before, w)
}

func (r *reader) isTier(word string) bool {
	return r.Family != nil && slices.Contains(r.Family.Tiers, word)
}

// takeBuild splits off a word that is no part of a name, wherever it stands.
func (r *reader) takeBuild(before []Word, w Word) bool {
	switch {
	case r.media && w.Text == "preview":
		return true
	case w.Kind == quantised, builds[w.Text], isBuildNumber(before, w):
		r.note(w.Text)
	case r.media:
		return false
	case w.Kind == tokens:
		r.tokenAmounts = append(r.tokenAmounts, w.Text)
		r.Context = true
	case r.isForm(before, w):
		r.Marks = append(r.Marks, w.Text)
	case r.isStageOrServing(before, w):
		r.note(w.Text)
	default:
		return false
	}
	return true
}

// isBuildNumber knows the numbers of "beta2", "grok-3-beta-2" and "gemini-1.5-pro-002".
func isBuildNumber(before []Word, w Word) bool {
	if w.Kind != Number {
		return false
	}
	afterStage := stages[before[len(before)-1].Text]
	switch {
	case afterStage && w.glued:
		return true
	case afterStage && len(w.Text) == 1, len(w.Text) == 3 && w.Text[0] == '0' && isDigit(w.Text[1]):
		return hasKind(before, Number)
	}
	return false
}

// isForm knows the words that tell no two runs apart: "instruct", "7b-chat", "7b-v0.1".
func (r *reader) isForm(before []Word, w Word) bool {
	switch {
	case w.Text == "chat" && before[len(before)-1].Text == "deepseek":
		return r.sized || r.numbered
	case w.Text == "chat", w.prefixed && w.Text == "0.1":
		return r.sized
	case w.prefixed && w.Value() == "1":
		return hasKind(before, Number)
	}
	return forms[w.Text]
}

// isStageOrServing knows the words that are a build only where the name is whole without them.
func (r *reader) isStageOrServing(before []Word, w Word) bool {
	switch {
	case stages[w.Text]:
		return r.numbered
	case servings[w.Text]:
		return hasKind(before, Size)
	case w.Text == "basic":
		return r.numbered && r.Family != nil
	}
	return w.prefixed && len(w.Text) == 1 && r.Family.isClosed() && hasKind(before, Number) // a cloud's revision
}

// takeSetting splits an effort or an offer mode off the end of a name.
func (r *reader) takeSetting(before []Word, w Word) bool {
	last := before[len(before)-1].Text
	identified := r.sized || hasKind(before, Number)
	wholeName := r.Family != nil && identified
	switch {
	case ambiguous[w.Text] && !r.isSetting(before, w.Text):
		return false
	case efforts[w.Text] != "":
		r.addEffort(efforts[w.Text])
	case offerModes[w.Text], w.Text == "fast", wholeName && places[w.Text], wholeName && speeds[w.Text] && tiers[last]:
		r.AlternateOffer = true
		r.note(w.Text)
	case w.Text == "med" && r.Family.isClosed() && hasKind(before, Number):
		r.addEffort(bench.EffortMedium)
	case w.Text == "agent" && r.numbered && last != "multi":
		r.note(w.Text)
	default:
		return false
	}
	return true
}

// isSetting decides an ambiguous word, and records it where other labels could settle it.
func (r *reader) isSetting(before []Word, word string) bool {
	last := before[len(before)-1].Text
	switch {
	case last == "deep", last == "codex" && word == "max":
		return false
	case slices.Contains(r.Marks, "effort") && r.Effort == "" && word != "fast", last == "thinking":
		return true
	}
	var setting bool
	switch identified := hasKind(before, Number) || r.sized; word {
	case "max", "medium":
		level := r.Effort != "" && r.Effort != bench.EffortThinking
		setting = identified && !level && r.Family != nil && slices.Contains(r.Family.Settings, word)
	case "fast":
		setting = identified && r.Family != nil
	default:
		awaitsVersion := len(before) == 1 && r.Family != nil && r.Family.versioned
		afterWholeName := word == "thinking" && !awaitsVersion
		setting = identified || afterWholeName
	}
	if r.Ambiguous == "" {
		r.Ambiguous = word
	}
	return setting != (word == r.contrary)
}
