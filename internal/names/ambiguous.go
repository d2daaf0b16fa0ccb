package names

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
	"benchwatch/internal/plaintext"
)

// evidence is what the day's labels say of a key. It settles the words that are a name here and a
// setting there: the "max" of "qwen3-max" and of "kimi-k3-max".
type evidence uint8

const (
	seen     evidence = 1 << iota // the rules read some label as it
	plain                         // it is used with no ambiguous word
	atMax                         // it is run at that effort, stated beyond doubt
	atMedium                      // likewise
	sold                          // its lab or OpenRouter sells it under that name
	weights                       // weights are published under that name
)

func runAt(effort bench.Effort) evidence {
	switch effort {
	case bench.EffortMax:
		return atMax
	case bench.EffortMedium:
		return atMedium
	default:
		return 0
	}
}

func (d *draft) knows(key string, e evidence) bool { return d.said[key]&e != 0 }

// weigh notes the evidence of one mention, which may state an effort beside its label.
func (d *draft) weigh(u occurrence, effort bench.Effort) {
	e := seen
	if u.Ambiguous == "" {
		e |= plain | runAt(cmp.Or(effort, u.Effort))
	} else if u.publisher.source == bench.OpenRouter || u.byMaker() {
		d.said[u.AsName().Key] |= sold
	}
	if u.hints.Weights != "" {
		d.said[d.read(u.hints.Weights, u.media).AsName().Key] |= weights
	}
	if u.weighed == 0 && d.isRepository(u.reading) {
		d.said[u.AsName().Key] |= weights
	}
	if e&^u.weighed != 0 {
		d.said[u.Key] |= e
		u.weighed |= e
	}
}

// isRepository reports whether a label is its lab's own name for one of a pair of weights:
// "Qwen/Qwen3-Next-80B-A3B-Instruct" and "…-Thinking".
func (d *draft) isRepository(r *reading) bool {
	if r.Vendor == "" || r.Family == nil {
		return false
	}
	oneOfAPair := strings.Contains(r.text, "-Instruct") || strings.Contains(r.text, "-Thinking")
	return oneOfAPair && d.Vendors[plaintext.Fold(r.Vendor)] == r.Family.Lab
}

// settle chooses between the two readings of a label with an ambiguous word.
func (d *draft) settle(l *label.Label) *label.Label {
	if l.Ambiguous == "" {
		return l
	}
	name, setting := l.AsName(), l.AsSetting()
	base := d.entryFor(setting.Key, setting)
	switch {
	case d.entryFor(name.Key, name) != nil:
		return name
	case base != nil && base.name.Ambiguous == l.Ambiguous, base != nil && base.operator && l == setting:
		return setting
	case d.assigned[name.Key] != "":
		return name
	}
	hasBase := base != nil || d.knows(setting.Key, plain) || d.assigned[setting.Key] != ""
	switch isSold := d.knows(name.Key, sold); l.Ambiguous {
	case "max", "medium":
		hasEffortBesides := l == name && l.Effort != "" && l.Effort != bench.EffortThinking
		if isSold || hasEffortBesides {
			return name
		}
		if d.knows(setting.Key, runAt(bench.Effort(l.Ambiguous))) {
			return setting
		}
	case "fast":
		if isSold && !hasBase {
			return name
		}
		if hasBase && setting.Numbered() {
			return setting
		}
	default:
		if base == nil && d.knows(name.Key, weights) && d.knows(setting.Key, weights) {
			return name
		}
	}
	return l
}

var brackets = strings.NewReplacer("(", " ", ")", " ", ",", " ", ":", " ")

// unbracket reads what stands in brackets as part of the name, if that makes the name of another
// model: a source that restyles "gpt-5-chat" may write "GPT-5 (Chat)", and Ollama has "llama4:scout".
func (d *draft) unbracket(r *reading) *label.Label {
	bracketed := r.Tagged || strings.Contains(r.text, "(")
	scaffoldOrEffort := func(w string) bool { return w == "codex" || w == "max" || w == "medium" }
	if !bracketed || slices.ContainsFunc(r.Marks, scaffoldOrEffort) {
		return r.Label
	}
	whole := d.parse(spelling{brackets.Replace(plaintext.WithoutMarkup(r.text)), r.media, r.own})
	exists := d.entryFor(whole.Key, whole) != nil || d.assigned[whole.Key] != "" || d.knows(whole.Key, seen)
	if exists && whole.Key != r.Key {
		return whole
	}
	return r.Label
}
