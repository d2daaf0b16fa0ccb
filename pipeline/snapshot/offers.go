package snapshot

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// addOffers joins the catalogues' rows into offers, and settles what each model takes from them.
func addOffers(s *bench.Snapshot, rows price.Offers) {
	s.Offers = price.Join(rows)
	price.SellModes(s)
	for _, m := range s.Models {
		m.Price, m.Limits, m.Features = m.ListPrice, price.Limits(m), price.Features(m)
	}
}

// followTitles moves OpenRouter's offers whose id has no version to the model that their title and weights
// both name. It keeps such an id on one set of weights, while the lab points the same id to its newest.
func followTitles(s *bench.Snapshot, in Input, rows price.Offers, ids names.AssignedIDs) {
	var labels []string
	var unversioned []*price.Offer
	for i, row := range rows {
		if row.Origin.Source == bench.OpenRouter && row.Weights != "" && !hasNumber(row.Label) && hasNumber(row.Name) {
			labels = append(labels, row.Name, row.Weights)
			unversioned = append(unversioned, &rows[i])
		}
	}
	if len(labels) == 0 {
		return
	}
	resolution := in.Names.ResolveLabels(labels, ids)
	for i, row := range unversioned {
		id, byWeights := resolution.Matches[2*i].Model, resolution.Matches[2*i+1].Model
		if id == byWeights {
			who := resolution.Models[id]
			row.Model = cmp.Or(s.Model(id), &bench.Model{ID: id, Name: cmp.Or(who.Name, id), Lab: who.Lab, Unlisted: true})
		}
	}
}

// hasNumber reports whether the last step of an id has a digit.
func hasNumber(id string) bool {
	return strings.ContainsAny(path.Base(id), "0123456789")
}

// extraRows gives a model to each offer that is only there to be billed. Their labels are resolved apart
// from the day's, so that they move no other label and take no id.
func extraRows(s *bench.Snapshot, in Input, endpoints []*endpoint, ids names.AssignedIDs) price.Offers {
	var records []record
	for _, e := range endpoints {
		for i := range e.Reading.Extras {
			records = append(records, record{endpoint: e, offer: &e.Reading.Extras[i]})
		}
	}
	if len(records) == 0 {
		return nil
	}
	resolution := in.Names.Resolve(mentions(records), ids)
	unlisted := map[string]*bench.Model{}
	var rows price.Offers
	for i, r := range records {
		match := &resolution.Matches[i]
		m := s.Model(match.Model)
		if m == nil || r.offer.Embedding || namesNoVersion(r.offer) {
			id := unlistedID(r.offer, match)
			if unlisted[id] == nil {
				unlisted[id] = &bench.Model{ID: id, Name: id, Lab: resolution.Models[match.Model].Lab, Unlisted: true, Embedding: r.offer.Embedding}
			}
			m = unlisted[id]
			if m.Lab.ID == "" {
				m.Lab = labByKey(r)
			}
		}
		rows = append(rows, price.Offer{Offer: r.offer, Model: m, Match: match, Origin: &r.endpoint.origin, Stale: r.endpoint.Stale("")})
	}
	for i := range rows {
		row := &rows[i]
		row.Own = price.ListsSellers(row.Origin.Source) && names.Sells(row.Provider, row.Model.Lab)
	}
	rows.Sort()
	return rows
}

// namesNoVersion reports whether an alias may point to any generation: "alder-latest", and not "alder-2-latest".
func namesNoVersion(o *bench.Offer) bool {
	return o.Moving && !hasNumber(o.Label)
}

func unlistedID(o *bench.Offer, match *names.Match) string {
	if o.Moving && !strings.HasSuffix(match.Model, "latest") {
		return match.Model + "-latest"
	}
	return match.Model
}

// labByKey finds the maker of a model whose name shows none: LiteLLM lists OpenAI's models with no route.
func labByKey(r record) bench.Lab {
	if r.endpoint.Source == bench.LiteLLM && r.offer.Provider == "openai" && !strings.Contains(r.offer.Label, "/") {
		return names.LabOf(r.offer.Provider)
	}
	return bench.Lab{}
}

// negotiate sets the operator's prices. The labels are resolved apart from the day's, so that a mistyped
// one makes no model.
func negotiate(s *bench.Snapshot, in Input, ids names.AssignedIDs) {
	finder := price.NewFinder(s, func(label string) names.Found {
		if m := s.Model(label); m != nil {
			return names.Found{Model: m}
		}
		return names.Found{Model: s.Model(in.Names.ResolveLabels([]string{label}, ids).Matches[0].Model)}
	})
	var byID, byOtherLabel []string
	for _, label := range slices.Sorted(maps.Keys(in.Prices)) {
		if s.Model(label) != nil {
			byID = append(byID, label)
		} else {
			byOtherLabel = append(byOtherLabel, label)
		}
	}
	// The later price wins, so a model's own id outranks its other labels.
	for _, label := range slices.Concat(byOtherLabel, byID) {
		finder.Negotiate(label, in.Prices[label].Rates())
	}
}
