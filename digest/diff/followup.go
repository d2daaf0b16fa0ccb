package diff

import (
	"benchwatch/internal/bench"
	"benchwatch/internal/verdict"
)

// Why a launch is followed up.
const (
	FirstScored  bench.Reason = "first_scored"
	ScoreSettled bench.Reason = "score_settled"
)

// Launch is a launch that may still be followed up.
type Launch struct {
	ID   string    `json:"id"` // of its event
	Date bench.Day `json:"date"`
	Progress
}

// Progress is what readers have been told that a new model has.
type Progress struct {
	Priced  bool `json:"priced,omitempty"`
	Scored  bool `json:"scored,omitempty"`
	Settled bool `json:"settled,omitempty"`
}

func progressOf(p verdict.Profile) Progress {
	return Progress{Priced: p.Model.ListPrice != nil, Scored: p.Scored(), Settled: p.Settled()}
}

func (d *differ) followed(known *Known) bool {
	return known.Launch != nil && d.Today.Date.Sub(known.Launch.Date) <= followDays
}

// credible reports whether a price is more than one reseller's, which is often a placeholder.
func credible(p *bench.Price) bool { return p.Basis == bench.LabPrice || p.Providers > 1 }

// followUp tells of a new model's first price, its first score, and its first that is no longer provisional.
func (d *differ) followUp(m *bench.Model, known *Known) decision {
	if !d.followed(known) {
		known.Launch = nil
		return unchanged
	}
	if len(m.Listings) == 0 {
		return unchanged
	}
	p := d.judge().Profile(m)
	told, now := &known.Launch.Progress, progressOf(p)
	now.Priced = now.Priced && credible(m.ListPrice)
	p.Facts.FirstPrice = now.Priced && !told.Priced
	p.Facts.FirstScore = now.Scored && !told.Scored
	p.Facts.Settled = now.Settled && !told.Settled
	var reason bench.Reason
	switch {
	case p.Facts.FirstScore:
		reason = FirstScored
	case p.Facts.Settled:
		reason = ScoreSettled
	case p.Facts.FirstPrice:
		reason = FirstPriced
	default:
		return unchanged
	}
	*told = Progress{Priced: told.Priced || now.Priced, Scored: told.Scored || now.Scored, Settled: told.Settled || now.Settled}

	e := d.aboutNewModel(bench.FollowUp, p)
	e.Amends, e.URL, e.Source = known.Launch.ID, m.Listings[0].URL, m.Listings[0].Source
	if p.Facts.FirstPrice {
		e.To, e.Now, e.Negotiated = bench.Some(m.ListPrice.Blended()), new(m.ListPrice.Rates), m.Price.Basis == bench.Negotiated
		e.Source, e.URL = m.ListPrice.Origin.Source, m.ListPrice.URL
	}
	switch {
	case e.Major && reason == FirstPriced:
		e.Weight = bench.PriorityMajorFirstPrice
	case e.Major:
		e.Weight = bench.PriorityMajorFollowUp - min(e.Expected, prominentRank)
	}
	return d.tell(reason, e, m.ID, string(d.Today.Date))
}
