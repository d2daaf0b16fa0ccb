package names

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
)

// doubts holds what the day's labels say about words that are a name here and a setting there: the
// "max" of "qwen3-max" and of "kimi-k3-max". All are by key.
type doubts struct {
	seen     map[string]bool // the rules read some label as it
	plain    map[string]bool // it is used with no doubtful word
	atEffort map[stated]bool // it is run at an effort that is stated beyond doubt
	sold     map[string]bool // its lab or OpenRouter sells it under that name
	weights  map[string]bool // weights are published under that name
}

type stated struct {
	key    string
	effort bench.Effort
}

func (d *day) weighDoubts() {
	d.doubts = doubts{map[string]bool{}, map[string]bool{}, map[stated]bool{}, map[string]bool{}, map[string]bool{}}
	for i, use := range d.uses {
		if use == nil {
			continue
		}
		m := &d.mentions[i]
		d.doubts.seen[use.Key] = true
		if m.Weights != "" {
			d.doubts.weights[d.read(m.Weights, use.media).AsName().Key] = true
		}
		if d.isRepository(use) {
			d.doubts.weights[use.AsName().Key] = true
		}
		if use.Doubt == "" {
			d.doubts.plain[use.Key] = true
			if effort := cmp.Or(m.Effort, use.Effort); effort == bench.EffortMax || effort == bench.EffortMedium {
				d.doubts.atEffort[stated{use.Key, effort}] = true
			}
		} else if m.Source == bench.OpenRouter || use.Family != nil && Sells(m.Provider, d.lab(use.Family.Lab)) {
			d.doubts.sold[use.AsName().Key] = true
		}
	}
}

// isRepository reports whether a label is its lab's own name for one of a pair of weights:
// "Qwen/Qwen3-Next-80B-A3B-Instruct" and "…-Thinking".
func (d *day) isRepository(r *reading) bool {
	return r.Vendor != "" && r.Family != nil && (strings.Contains(r.text, "-Instruct") || strings.Contains(r.text, "-Thinking")) &&
		d.Vendors[label.Fold(r.Vendor)] == r.Family.Lab
}

// settle chooses between the two readings of a label with a doubtful word.
func (d *day) settle(l *label.Label) *label.Label {
	if l.Doubt == "" {
		return l
	}
	name, setting := l.AsName(), l.AsSetting()
	base := d.entryFor(setting.Key, setting)
	switch {
	case d.entryFor(name.Key, name) != nil:
		return name
	case base != nil && (base.own.Doubt == l.Doubt || base.operator && l == setting):
		return setting
	case d.ledger[name.Key] != "":
		return name
	}
	hasBase := base != nil || d.doubts.plain[setting.Key] || d.ledger[setting.Key] != ""
	switch sold := d.doubts.sold[name.Key]; l.Doubt {
	case "max", "medium":
		if sold || l == name && l.Effort != "" && l.Effort != bench.EffortThinking { // it has an effort besides
			return name
		}
		if d.doubts.atEffort[stated{setting.Key, bench.Effort(l.Doubt)}] {
			return setting
		}
	case "fast":
		if sold && !hasBase {
			return name
		}
		if hasBase && setting.Numbered() {
			return setting
		}
	default:
		if base == nil && d.doubts.weights[name.Key] && d.doubts.weights[setting.Key] {
			return name
		}
	}
	return l
}

var brackets = strings.NewReplacer("(", " ", ")", " ", ",", " ", ":", " ")

// unbracket reads what stands in brackets as part of the name, if that makes the name of another
// model: a source that restyles "gpt-5-chat" may write "GPT-5 (Chat)", and Ollama has "llama4:scout".
func (d *day) unbracket(r *reading) *label.Label {
	// In brackets, these are a scaffold and efforts.
	if !r.Tagged && !strings.Contains(r.text, "(") || slices.ContainsFunc(r.Marks, func(w string) bool { return w == "codex" || w == "max" || w == "medium" }) {
		return r.Label
	}
	whole := d.Parse(brackets.Replace(r.text), r.media)
	if whole.Key != r.Key && (d.entryFor(whole.Key, whole) != nil || d.ledger[whole.Key] != "" || d.doubts.seen[whole.Key]) {
		return whole
	}
	return r.Label
}
