package diff

import (
	"cmp"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/verdict"
)

// Why an end is told, or is not.
const (
	EndDated     bench.Reason = "end_dated"
	EndMoved     bench.Reason = "end_moved"
	Deprecated   bench.Reason = "deprecated"
	AlreadyEnded bench.Reason = "already_ended"
	AlreadyTold  bench.Reason = "already_told"
	OnlyEarliest bench.Reason = "only_earliest"
	EndUnsettled bench.Reason = "end_unsettled"
)

// settleDays is how long after its first day a change must still stand: it is told on the third daily run.
const settleDays = 2

// MovingEnd is a new end date that has not stood for long enough to be believed.
type MovingEnd struct {
	Date  bench.Day `json:"date"`
	Since bench.Day `json:"since"`
}

// ending is the end of a model at its lab, or of one offer.
type ending struct {
	bench.End
	model *bench.Model
	offer *bench.SellerOffer // nil for the model's own
	byLab bool               // the offer has no date of its own, but cannot outlast the lab's
}

func endingOf(m *bench.Model) ending { return ending{End: m.End, model: m} }

// id names the subject in an event's id.
func (e ending) id() string {
	if e.offer != nil {
		return e.offer.String()
	}
	return e.model.ID
}

// retirement tells when a lab deprecates a model, or sets or moves its end date.
func (d *differ) retirement(m *bench.Model, known *Known) decision {
	before := Claim{Deprecated: known.Deprecated, Retires: known.Retires}
	c := d.endNews(endingOf(m), known)
	if c.event != nil {
		d.claim(c.event, before)
	}
	return c
}

func (d *differ) endNews(end ending, known *Known) decision {
	was := known.Retires
	reason := d.judgeEnd(end.End, known)
	if reason != EndDated && reason != EndMoved && reason != Deprecated {
		return silent(reason)
	}
	known.Reminded = reminderDue(end.Retires, d.Today.Date)
	e := d.aboutEnd(end)
	if prominent(end.model) {
		e.Weight = bench.PriorityProminentRetiring
	}
	if reason == EndMoved {
		e.Facts.Moved = was
	}
	return d.tell(reason, e, end.id(), cmp.Or(string(end.Retires), "deprecated"))
}

// judgeEnd compares an end with what was last said of it, and notes what is now known.
func (d *differ) judgeEnd(end bench.End, known *Known) bench.Reason {
	was := *known
	newDate := end.Retires != "" && end.Retires != was.Retires
	newMark := end.Deprecated && !was.Deprecated
	baseline := d.isOldEnd(end)
	if newDate && was.Retires != "" && !baseline && !d.settled(end, known) {
		return EndUnsettled
	}
	known.Moving = nil
	if !newDate && !newMark {
		return Unchanged
	}
	known.Deprecated, known.Retires, known.Earliest = was.Deprecated || end.Deprecated, cmp.Or(end.Retires, was.Retires), end.Earliest
	ended := end.Retires != "" && end.Retires < d.Today.Date
	endedBefore := was.Retires != "" && was.Retires < d.Today.Date
	stillOver := ended && endedBefore
	if newDate && !stillOver {
		known.Reminded = 0
	}
	heardOfDate := was.Retires != "" && !was.Earliest
	switch {
	case baseline:
		return NewBaseline
	case ended:
		return AlreadyEnded
	case end.Earliest && was.Reminded == 0:
		return OnlyEarliest
	case newDate && heardOfDate, newDate && was.Reminded != 0:
		return EndMoved
	case heardOfDate:
		return AlreadyTold
	case end.Retires != "":
		return EndDated
	}
	return Deprecated
}

// isOldEnd reports whether an end only shows because a source is read for the first time.
func (d *differ) isOldEnd(end bench.End) bool {
	if end.EndSource == bench.Deprecations && d.firstRead(bench.Deprecations) {
		return true
	}
	justListed := end.EndSource == bench.Deprecations && end.EndListed > d.Before.Date
	newCatalogue := d.firstRead(bench.ModelsDev) || d.firstRead(bench.LiteLLM) || d.firstRead(end.EndSource)
	return newCatalogue && !justListed
}

// settled reports whether a moved date can be believed. Those that are scraped from sellers' pages flap,
// so they wait, unless the end is too near for that.
func (d *differ) settled(end bench.End, known *Known) bool {
	left := end.Retires.Sub(d.Today.Date)
	urgent := end.Retires < known.Retires && left >= 0 && left <= lastReminder
	if end.EndSource != bench.Deprecations || urgent {
		return true
	}
	if known.Moving == nil || known.Moving.Date != end.Retires {
		known.Moving = &MovingEnd{Date: end.Retires, Since: d.Today.Date}
	}
	return d.Today.Date.Sub(known.Moving.Since) >= settleDays
}

func (d *differ) firstRead(source string) bool {
	return d.newBaseline[catalogue(source)] && d.Today.HasRows(source)
}

// aboutEnd starts an event that says when something ends and what follows it.
func (d *differ) aboutEnd(end ending) bench.Event {
	m, paid := end.model, end.model.Price
	e := d.about(bench.Retiring, m)
	e.Source, e.URL = end.EndSource, end.EndURL
	e.Facts = bench.Facts{Lab: m.Lab.Name, Date: end.Retires, Earliest: end.Earliest}
	if end.Retires != "" {
		e.Facts.Days, e.Facts.Ended = end.Retires.Sub(d.Today.Date), end.Retires < d.Today.Date
	}
	if end.Later != "" {
		e.Facts.Later, e.Facts.Source = end.Later, d.Today.SourceName(end.LaterSource)
	}
	if o := end.offer; o != nil {
		e.Offer, e.URL, paid = o.OfferKey, cmp.Or(e.URL, o.URL), o.Price()
		e.Facts.Offer, e.Facts.Seller = o.String(), names.SellerName(o.Seller)
		if end.byLab {
			e.Facts.Seller = m.Lab.Name
		}
	}
	if m.Unlisted { // it has no page to link to
		e.Model = ""
	}
	for _, l := range m.Listings {
		if e.URL == "" && l.Own && l.Source == end.EndSource {
			e.URL = l.URL
		}
	}
	e.Credits = d.credits(append(addSuccessor(&e, m, paid, end.Successor), end.EndSource, end.LaterSource)...)
	return e
}

// addSuccessor says what the successor costs and scores beside the model, and returns the sources of that.
func addSuccessor(e *bench.Event, m *bench.Model, paid *bench.Price, s *bench.Successor) (sources []string) {
	e.Facts.Other = verdict.OneLine(s.Name())
	if s == nil || s.Model == nil {
		return nil
	}
	if next := s.Price(); next != nil {
		verdict.Quote(&e.Facts, next)
		sources = append(sources, next.Origin.Source)
		if paid != nil {
			e.Facts.Was, e.Was, e.Now = message.Rates(paid.Rates), new(paid.Rates), new(next.Rates)
			sources = append(sources, paid.Origin.Source)
		}
	}
	mine, theirs := leaderboard.Calibrated.Best(m.Configurations), leaderboard.Calibrated.Best(s.Model.Configurations)
	if theirs == nil {
		return sources
	}
	e.Facts.OtherScore = message.Tenths(theirs.Calibrated.Score.V)
	if mine != nil {
		e.Facts.Score = message.Tenths(mine.Calibrated.Score.V)
	}
	return append(sources, scoreSources(theirs, bench.Calibrated)...)
}
