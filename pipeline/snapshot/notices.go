package snapshot

import (
	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// addEnds settles when each offer and model ends. The notices' ids are resolved apart from the day's
// labels, so that they make no model and move no other label.
func addEnds(s *bench.Snapshot, in Input, endpoints []*endpoint, ids names.AssignedIDs) {
	var notices []price.Notice
	var labels []names.Mention
	for _, e := range endpoints {
		for i := range e.Reading.Notices {
			n := &e.Reading.Notices[i]
			notices = append(notices, price.Notice{Notice: n, Origin: &e.origin})
			seller, _ := names.SellerOf(n.Provider)
			for _, id := range append([]string{n.ID}, n.Successors...) {
				labels = append(labels, names.Mention{Subject: bench.Subject{Label: id}, Source: e.Source, Provider: seller})
			}
		}
	}
	matches := map[string]names.Match{}
	if len(labels) > 0 {
		for i, match := range in.Names.Resolve(labels, ids).Matches {
			matches[labels[i].Label] = match
		}
	}
	price.SetEnds(s, notices, matches)
}
