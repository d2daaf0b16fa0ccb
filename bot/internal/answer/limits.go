package answer

import (
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/plaintext"
)

// cutLimits takes labs, a category and "open" off the end of a name, unless they are part of it, and adds them to the limits.
func (svc *Service) cutLimits(name string, limits advice.Limits) (string, advice.Limits) {
	const mostLimits = 6
	for range mostLimits {
		rest, with, ok := svc.cutLimit(name, limits)
		if !ok {
			break
		}
		name, limits = rest, with
	}
	return name, limits
}

func (svc *Service) cutLimit(name string, limits advice.Limits) (rest string, with advice.Limits, ok bool) {
	for _, cut := range command.LastWords(name) {
		with = limits
		if category, is := command.Category(cut.Last); is {
			with.Category = category
		} else if command.IsOpen(cut.Last) {
			with.Open = true
		} else if lab, is := svc.Lab(strings.ToLower(cut.Last)); is {
			with.Labs = append([]string{lab.ID}, limits.Labs...)
		} else {
			continue
		}
		if cut.Marked || !svc.endsAName(name, cut.Last) {
			return cut.Rest, with, true
		}
	}
	return name, limits, false
}

// endsAName reports whether the last word of some text belongs to a model's name, as in "kimi k2.7 code".
func (svc *Service) endsAName(text, last string) bool {
	if strings.Count(plaintext.Fold(text), plaintext.Fold(last)) > 1 {
		return false
	}
	found := svc.Finder.Find(text)
	if found.Model == nil {
		return slices.ContainsFunc(found.Choices, func(m *bench.Model) bool { return strings.Contains(plaintext.Fold(m.ID), plaintext.Fold(last)) })
	}
	isEffort := found.Effort == bench.EffortThinking && strings.EqualFold(last, "reasoning")
	return isEffort || strings.Contains(plaintext.Fold(found.Model.ID), plaintext.Fold(last))
}

// limitWords writes the limits that cutLimits and cutFilter read.
func limitWords(l advice.Limits) string {
	words := []string{around("category:", string(l.Category), ""), command.Flag("only open", l.Open)}
	for _, lab := range l.Labs {
		words = append(words, "from "+lab)
	}
	l.Labs = nil
	return command.Join(append(words, command.FilterWords(l))...)
}

func (svc *Service) limitTitle(l advice.Limits) string {
	return command.Join(around("for ", categoryName(l.Category), ""), svc.filterTitle(l))
}

// cutFilter takes the limits that top, pick and cheaper share out of their words.
func (svc *Service) cutFilter(args command.Args) (command.Args, advice.Limits, error) {
	rest, filter, err := args.CutFilter()
	if err != nil {
		return "", filter, err
	}
	for _, labs := range [][]string{filter.Labs, filter.NotLabs} {
		for i, typed := range labs {
			lab, ok := svc.Lab(typed)
			if !ok {
				return "", filter, Refuse("I know no lab called %s.", command.Quote(typed))
			}
			labs[i] = lab.ID
		}
	}
	if filter.Family != "" && !slices.ContainsFunc(svc.Snapshot.Models, advice.Limits{Family: filter.Family}.Admits) {
		return "", filter, Refuse("I know no family called %s.", command.Quote(filter.Family))
	}
	return rest, filter, nil
}

// filterTitle says which models a filter admits, to follow the word "models".
func (svc *Service) filterTitle(l advice.Limits) string {
	var tools string
	if l.Needs&bench.Tools != 0 {
		tools = "tool calling"
	}
	with := command.Filled([]string{
		openWeights(l.Open),
		around("at least ", some(aboveZero(l.MinParameters), command.Number), "B parameters"),
		around("at most ", some(aboveZero(l.MaxParameters), command.Number), "B parameters"),
		around("", tokenLimit(l.Context), " context"),
		tools,
		around("", message.List(bench.Features{Yes: l.Needs}.Inputs()), " as input"),
	})
	return command.Join(
		around("of the ", message.Heading(l.Family), " family"),
		around("from ", svc.labNames(l.Labs), ""),
		around("not from ", svc.labNames(l.NotLabs), ""),
		around("with ", message.List(with), ""))
}
