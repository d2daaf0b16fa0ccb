package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// evidence collects what the sources say of one model.
type evidence struct {
	today    bench.Day
	model    *bench.Model
	labels   []bench.Label
	listings []bench.Listing
	offers   price.Offers
	samples  []price.Sample
	facts    facts

	onMedia, onLanguage bool // the kinds of board that list it
}

func newEvidence(today bench.Day, id string, who names.Identity, records int) *evidence {
	return &evidence{
		today: today, model: &bench.Model{ID: id, Name: cmp.Or(who.Name, id), Lab: who.Lab, Known: who.Known},
		labels: make([]bench.Label, 0, records), listings: make([]bench.Listing, 0, records),
	}
}

func (e *evidence) add(r record, match *names.Match) {
	mention := r.mention()
	e.labels = append(e.labels, bench.Label{Source: mention.Source, Text: mention.Label, Reason: match.Reason})
	switch {
	case r.unscored:
		e.addListing(r.table, r.row, match)
	case r.row != nil:
		e.addRow(r.table, r.row, match)
	case r.offer != nil:
		e.addOffer(r.endpoint, r.offer, match)
	default:
		e.addSample(r.endpoint, r.sample, match)
	}
}

func (e *evidence) configuration(effort bench.Effort) *bench.Configuration {
	c := e.model.At(effort)
	if c == nil {
		c = &bench.Configuration{Model: e.model, Effort: effort}
		e.model.Configurations = append(e.model.Configurations, c)
	}
	return c
}

func (e *evidence) addRow(t *table, row *bench.Row, match *names.Match) {
	if !bench.Some(row.Score).OK {
		return
	}
	addRun(e.configuration(match.Effort), t, row, match.Variant)
	e.addListing(t, row, match)
}

func (e *evidence) addOffer(from *endpoint, o *bench.Offer, match *names.Match) {
	var shop, plan bool
	if price.ListsSellers(from.Source) {
		seller, isPlan := names.PlanSeller(o.Provider)
		own := names.Sells(seller, e.model.Lab)
		shop, plan = own && !isPlan, own && isPlan
	}
	offer := price.Offer{Offer: o, Model: e.model, Match: match, Origin: &from.origin, Stale: from.Stale(""), Own: shop}
	e.offers = append(e.offers, offer)
	e.facts.addOffer(offer)

	lists := shop || plan || from.Source == bench.OpenRouter
	ordinary := !match.AlternateOffer && !match.ServingVariant
	showsLaunch := ordinary || o.Kind == bench.Unpriced
	if lists && showsLaunch {
		e.listings = append(e.listings, bench.Listing{
			Source: from.Source, Own: shop || plan, Version: match.Version, Released: o.Released, URL: o.URL,
		})
	}
}

func (e *evidence) addSample(from *endpoint, s *bench.SpeedSample, match *names.Match) {
	if match.AlternateOffer {
		return
	}
	own := s.Provider != "" && names.Sells(s.Provider, e.model.Lab)
	e.samples = append(e.samples, price.Sample{SpeedSample: s, Effort: match.Effort, Version: match.Version, Origin: &from.origin, Own: own})
}

// finish settles everything about the model that needs no other model.
func (e *evidence) finish() *bench.Model {
	m := e.model
	m.Media = e.onMedia && !e.onLanguage
	m.Labels, m.Listings = slices.Clone(distinctLabels(e.labels)), slices.Clone(distinctListings(e.listings)) // without their spare room
	m.Released, m.Open = e.facts.released(e.today), e.facts.open()

	e.offers.Sort()
	m.Context = e.offers.Context()
	m.Deprecated, m.Retires, m.EndSource = e.offers.Retirement(e.today)
	m.ListPrice = e.offers.List()
	m.Description, m.Weights = e.offers.Description(), e.offers.Weights()
	m.Cutoff = e.offers.Cutoff()
	m.Parameters = parameters(m.Name + " " + m.Weights)

	for effort, samples := range price.ByEffort(e.samples) {
		if speed, origins := price.Speed(samples); len(origins) > 0 {
			c := e.configuration(effort)
			c.Speed, c.SpeedOrigins = speed, origins
		}
	}
	slices.SortFunc(m.Configurations, func(a, b *bench.Configuration) int {
		return slices.Index(bench.Efforts, a.Effort) - slices.Index(bench.Efforts, b.Effort)
	})
	for _, c := range m.Configurations {
		enter(c)
	}
	return m
}

func distinctLabels(labels []bench.Label) []bench.Label {
	slices.SortFunc(labels, func(a, b bench.Label) int {
		if a.Source != b.Source {
			return strings.Compare(a.Source, b.Source)
		}
		return cmp.Or(strings.Compare(a.Text, b.Text), strings.Compare(a.Reason, b.Reason))
	})
	return slices.CompactFunc(labels, func(a, b bench.Label) bool { return a.Source == b.Source && a.Text == b.Text })
}

func distinctListings(listings []bench.Listing) []bench.Listing {
	slices.SortFunc(listings, func(a, b bench.Listing) int {
		if order := cmp.Or(strings.Compare(a.Source, b.Source), strings.Compare(a.Board, b.Board)); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.Version, b.Version), cmp.Compare(a.Released, b.Released), strings.Compare(a.URL, b.URL))
	})
	return slices.Compact(listings)
}

// addListing notes that a board lists the model.
func (e *evidence) addListing(t *table, row *bench.Row, match *names.Match) {
	e.onMedia = e.onMedia || t.board.Mode != ""
	e.onLanguage = e.onLanguage || t.board.Mode == ""
	e.facts.addRow(row)
	if !match.AlternateOffer && !match.ServingVariant {
		e.listings = append(e.listings, bench.Listing{
			Source: t.source, Board: t.board.ID, Version: match.Version, Released: row.Released, URL: cmp.Or(row.URL, t.board.URL),
		})
	}
}
