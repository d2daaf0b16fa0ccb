package answer

import (
	"slices"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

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
	var with []string
	if l.Open {
		with = append(with, "open weights")
	}
	if l.MinParameters > 0 {
		with = append(with, "at least "+command.Number(l.MinParameters)+"B parameters")
	}
	if l.MaxParameters > 0 {
		with = append(with, "at most "+command.Number(l.MaxParameters)+"B parameters")
	}
	if l.Context > 0 {
		with = append(with, message.Tokens(l.Context)+" context")
	}
	if l.Needs&bench.Tools != 0 {
		with = append(with, "tool calling")
	}
	if inputs := (bench.Features{Yes: l.Needs}).Inputs(); inputs != nil {
		with = append(with, message.List(inputs)+" as input")
	}
	return command.Join(
		around("of the ", message.Heading(l.Family), " family"),
		around("from ", svc.labNames(l.Labs), ""),
		around("not from ", svc.labNames(l.NotLabs), ""),
		around("with ", message.List(with), ""))
}

// withFilter adds what cutFilter read to the limits that a command reads in its own words.
func withFilter(l, filter advice.Limits) advice.Limits {
	l.Labs = slices.Concat(l.Labs, filter.Labs)
	l.Context = max(l.Context, filter.Context)
	l.NotLabs, l.Family, l.Needs = filter.NotLabs, filter.Family, filter.Needs
	l.MinParameters, l.MaxParameters = filter.MinParameters, filter.MaxParameters
	return l
}
