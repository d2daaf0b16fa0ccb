package names

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
)

// matchAll says what each of one model's labels means.
func (d *draft) matchAll(occurrences []occurrence) {
	short := slices.ContainsFunc(occurrences, func(u occurrence) bool { return !u.Context })
	full := completeDates(occurrences)
	for _, u := range occurrences {
		if u.match.Model == "" {
			u.match = d.match(u.reading, cmp.Or(full[u.Date], u.Date))
			if short && u.Context { // "gpt-4-32k" beside "gpt-4"
				u.match.AlternateOffer = true
			}
		}
	}
}

// matchFor adds what one mention says beside its label.
func (r *reading) matchFor(m *Mention) Match {
	match := r.match
	if r.pointer && m.Provider != "" {
		match.AlternateOffer = true
	}
	// A publisher's bare "thinking" says less than a level in the label.
	saysLess := m.Effort == bench.EffortThinking && match.Effort != bench.EffortDefault
	if m.Effort != "" && !saysLess {
		match.Effort = m.Effort
	}
	return match
}

// match is what a label means by itself.
func (d *draft) match(r *reading, date label.Date) Match {
	l, root := r.Label, r.node.root()
	effort, version := l.Effort, date.String()
	if e := root.entry; e != nil {
		// What the model's own name says is no setting: "Kimi K2 Thinking".
		if l.Ambiguous != "" && l.Ambiguous == e.name.Ambiguous {
			l = l.AsName()
			effort = l.Effort
		}
		if effort == e.name.Effort {
			effort = ""
		}
		if e.media {
			l = d.withoutNicknames(l, e)
		}
	}
	servingVariant := l.ServingVariant != "" && strings.HasSuffix(root.id, l.ServingVariant) // else a link has joined it to the plain model
	alternate := l.AlternateOffer && !servingVariant
	premium := r.node.entry != nil && d.models.find(r.Key, r.Label).premium
	return Match{
		Model: root.id, Effort: cmp.Or(effort, bench.EffortDefault), Variant: l.Variant(version), Version: version,
		AlternateOffer: alternate || premium, ServingVariant: servingVariant, Reason: r.reason(),
	}
}

// withoutNicknames drops the notes that only name the model again: "gemini-2.5-flash-image (nano-banana)".
func (d *draft) withoutNicknames(l *label.Label, e *entry) *label.Label {
	plain := *l
	plain.Notes = slices.DeleteFunc(slices.Clone(l.Notes), func(note string) bool {
		nickname := d.read(note, true)
		return d.entryFor(nickname.Key, nickname.Label) == e
	})
	return &plain
}

func (r *reading) reason() string {
	switch e := r.node.entry; {
	case r.pointer:
		return byLink
	case e == nil:
		return cmp.Or(r.node.reason, byRules)
	case e.operator:
		return byOperator
	}
	return byRegistry
}

// The reasons for a match.
const (
	byRules      = "its name"
	byRegistry   = "the registry"
	byOperator   = "an alias in config"
	byLink       = "the publisher's link"
	byWeights    = "the same weights"
	byTitle      = "the publisher's display name"
	bySize       = "the only size of that name"
	byShortening = "the only name that it is short for"
	byEarlierDay = "matched on an earlier day"
)
