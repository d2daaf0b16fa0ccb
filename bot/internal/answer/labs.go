package answer

import (
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

// listLabs lists the labs that have a model, those with the best models first.
func listLabs(s *bench.Snapshot) []Named {
	var labs []Named
	seen := map[string]bool{"": true}
	add := func(lab bench.Lab) {
		if !seen[lab.ID] {
			seen[lab.ID] = true
			labs = append(labs, Named(lab))
		}
	}
	for _, c := range s.ByCalibrated {
		add(c.Model.Lab)
	}
	for _, m := range s.Models {
		add(m.Lab)
	}
	return labs
}

// Lab finds a lab that has a model, by any of its names.
func (svc *Service) Lab(typed string) (Named, bool) {
	id, labs := names.LabOf(typed).ID, svc.Labs()
	if i := slices.IndexFunc(labs, func(lab Named) bool { return lab.ID == id || lab.ID == typed || strings.EqualFold(lab.Name, typed) }); i >= 0 {
		return labs[i], true
	}
	return Named{}, false
}

// findLabs reads the words that name labs, of one or two words each, and gives their ids.
func (svc *Service) findLabs(text string) ([]string, error) {
	var ids []string
	for words := strings.Fields(text); len(words) > 0; {
		n := min(2, len(words))
		lab, ok := svc.Lab(strings.Join(words[:n], " "))
		if !ok {
			n = 1
			lab, ok = svc.Lab(words[0])
		}
		if !ok {
			return nil, unknownWords("I did not understand %s: it is no category, lab or limit.", command.Quote(words[0]))
		}
		ids, words = append(ids, lab.ID), words[n:]
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

func (svc *Service) labNames(ids []string) string {
	var titles []string
	for _, id := range ids {
		lab, _ := svc.Lab(id)
		titles = append(titles, lab.Name)
	}
	return strings.Join(titles, " or ")
}
