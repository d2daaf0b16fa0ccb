package answer

import (
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// unknownFigure refuses a word that names no category, board or measure, and offers those that it
// may be short for, or a typo of.
func (svc *Service) unknownFigure(typed string, retry func(id string) string) error {
	refusal := unknownWords("I know no category, board or measure called %s.", command.Quote(typed))
	for _, f := range Nearest(typed, svc.Figures(), maxChoices) {
		refusal.Or(f.ID, f.Name, retry(f.ID))
	}
	if len(refusal.Choices) == 0 {
		refusal.Reason += " The categories are " + message.List(bench.Categories) + "; each source lists its boards."
	} else {
		refusal.Reason += " Do you mean one of these?"
	}
	return refusal
}

// Named is anything that users pick by id or name.
type Named struct{ ID, Name string }

// Figures lists what top can show: the categories, then the measures, which end with the boards.
// The costs of workloads are left out, since "top agent" is a category.
func (svc *Service) Figures() []Named {
	return slices.DeleteFunc(svc.Axes(), func(f Named) bool { _, is := bench.FindWorkload(f.ID); return is })
}

// Axes lists what a chart can plot.
func (svc *Service) Axes() []Named {
	var all []Named
	for _, c := range bench.Categories {
		all = append(all, Named{string(c), message.Heading(c)})
	}
	for _, m := range leaderboard.Measures(svc.Snapshot) {
		all = append(all, Named{m.ID, m.Name})
	}
	return all
}

// namesakes offers the ranked models whose names hold that of one that nobody has measured. A
// catalogue's moving alias, such as "kimi", is seldom what was meant.
func (rb *replyBuilder) namesakes(m *bench.Model, commandFor func(name string) string) {
	if len(m.Configurations) > 0 || m.Known {
		return
	}
	const most = 3
	var others []string
	for _, other := range rb.Finder.Suggest(m.Name, 2*maxChoices) {
		if other.CalibratedRank > 0 && len(others) < most {
			others = append(others, other.Name)
			rb.button(other.Name, commandFor(other.ID))
		}
	}
	rb.lines(Labelled("Not the same as", around("", message.List(others), ".")))
}

// Complete lists at most n models that the text may be the beginning of.
func (svc *Service) Complete(typed string, n int) []Named {
	var found []Named
	for _, m := range svc.Finder.Suggest(typed, n) {
		found = append(found, Named{m.ID, dotted(m.Name, m.Lab.Name)})
	}
	return found
}

// Names reports whether the text names a model, or is short for several.
func (svc *Service) Names(text string) bool {
	const shortest = 3 // "hi" is in many names
	found := svc.Finder.Find(text)
	if _, ok := svc.embedding(text); ok || found.Model != nil {
		return true
	}
	return len(text) >= shortest &&
		slices.ContainsFunc(found.Choices, func(m *bench.Model) bool { return strings.Contains(plaintext.Fold(m.Name), plaintext.Fold(text)) })
}

// Nearest returns at most n of the items that begin with the text, then of those that contain it.
// Where there are none, it returns those that the text is a typo of.
func Nearest(typed string, items []Named, n int) []Named {
	want := plaintext.Fold(typed)
	var begin, contain, typos []Named
	for _, item := range items {
		id, name := plaintext.Fold(item.ID), plaintext.Fold(item.Name)
		switch {
		case strings.HasPrefix(id, want) || strings.HasPrefix(name, want):
			begin = append(begin, item)
		case strings.Contains(id, want) || strings.Contains(name, want):
			contain = append(contain, item)
		case command.IsTypo(want, id) || command.IsTypo(want, name):
			typos = append(typos, item)
		}
	}
	found := slices.Concat(begin, contain)
	if len(found) == 0 {
		found = typos
	}
	return found[:min(len(found), n)]
}
