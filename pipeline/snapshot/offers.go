package snapshot

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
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
			labels, unversioned = append(labels, row.Name, row.Weights), append(unversioned, &rows[i])
		}
	}
	if len(labels) == 0 {
		return
	}
	resolution := in.Names.ResolveLabels(labels, ids)
	for i, row := range unversioned {
		id := resolution.Matches[2*i].Model
		if id == resolution.Matches[2*i+1].Model {
			who := resolution.Models[id]
			row.Model = cmp.Or(s.Model(id), &bench.Model{ID: id, Name: cmp.Or(who.Name, id), Lab: who.Lab, Unlisted: true})
		}
	}
}

// hasNumber reports whether the last step of an id has a digit.
func hasNumber(id string) bool {
	return strings.ContainsAny(id[strings.LastIndexByte(id, '/')+1:], "0123456789")
}

// extraRows gives a model to each offer that is only there to be billed. Their labels are resolved apart
// from the day's, so that they move no other label and take no id.
func extraRows(s *bench.Snapshot, in Input, endpoints []*endpoint, ids names.AssignedIDs) price.Offers {
	var records []record
	for _, p := range endpoints {
		for i := range p.Reading.Extras {
			records = append(records, record{endpoint: p, offer: &p.Reading.Extras[i]})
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

// negotiate sets the operator's prices. One whose label names a seller, region or mode is of that
// offer alone. The labels are resolved apart from the day's, so that a mistyped one makes no model.
func negotiate(s *bench.Snapshot, in Input, ids names.AssignedIDs) {
	finder := price.NewFinder(s, func(label string) names.Found {
		if m := s.Model(label); m != nil {
			return names.Found{Model: m}
		}
		return names.Found{Model: s.Model(in.Names.ResolveLabels([]string{label}, ids).Matches[0].Model)}
	})
	// The later price wins: a model's own id outranks its other labels.
	labels := slices.Sorted(maps.Keys(in.Prices))
	isID := func(label string) bool { return s.Model(label) != nil }
	labels = append(slices.DeleteFunc(slices.Clone(labels), isID), slices.DeleteFunc(labels, func(l string) bool { return !isID(l) })...)
	for _, label := range labels {
		found := finder.Find(bench.OfferKey{ID: label})
		if found.Model == nil {
			continue
		}
		if namesOffer(found) {
			negotiateOffer(s, found, in.Prices[label])
		} else {
			negotiateModel(found, in.Prices[label])
		}
	}
}

// namesOffer reports whether a label is for one offer. "lab/model" is not, whoever else uses it as an id.
func namesOffer(f price.Found) bool {
	if f.StandIn {
		elsewhere := f.Asked.Seller != "" && !names.Sells(f.Asked.Seller, f.Model.Lab)
		return elsewhere || f.Asked.Region != "" || f.Asked.Mode != bench.Standard
	}
	if !f.Special() {
		return false
	}
	maker, _, routed := strings.Cut(f.Asked.ID, "/")
	byMaker := routed && f.Asked.Seller == "" && names.LabOf(maker) == f.Model.Lab && f.Offer.Mode == bench.Standard
	forModel := byMaker || atListPrice(f.Offer)
	return f.Model.Unlisted || !forModel
}

// atListPrice reports whether an offer is the lab's plain one, under any of its ids.
func atListPrice(o *bench.SellerOffer) bool {
	list := o.Model.ListPrice
	plain := o.Own && o.Region == "" && o.Mode == bench.Standard
	return plain && list != nil && o.Rates.Input == list.Input && o.Rates.Output == list.Output
}

func negotiateModel(f price.Found, p config.Price) {
	m := f.Model
	m.Price = &bench.Price{Rates: p.Rates(), Basis: bench.Negotiated}
	for _, o := range m.Offers {
		if o == m.ListOffer || o == f.Offer || atListPrice(o) {
			o.Negotiated = &m.Price.Rates
		}
	}
}

// negotiateOffer adds the offer if no catalogue has it, so that its price reaches no other.
func negotiateOffer(s *bench.Snapshot, f price.Found, p config.Price) {
	o := f.Offer
	if f.StandIn {
		o = &bench.SellerOffer{OfferKey: f.Asked, Model: f.Model, Limits: f.Limits(), Features: f.Model.Features, Origin: &bench.Origin{}}
		if list := f.Model.ListOffer; list != nil {
			o.Seller = cmp.Or(o.Seller, list.Seller)
		}
		o.Own, o.Setting = names.Sells(o.Seller, f.Model.Lab), o.Mode != bench.Standard
		f.Model.Offers, s.Offers = append(f.Model.Offers, o), append(s.Offers, o)
	}
	o.Negotiated = new(p.Rates())
}
