package diff

import (
	"cmp"
	"fmt"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
	"benchwatch/internal/verdict"
)

// Why a change of price is told.
const (
	PriceMoved      bench.Reason = "price_moved"
	LabPriced       bench.Reason = "lab_priced" // in place of the resellers' median
	FirstPriced     bench.Reason = "first_priced"
	CachePriceMoved bench.Reason = "cache_price_moved"
)

// Why it is not.
const (
	SmallStep       bench.Reason = "small_step"
	MedianUnsettled bench.Reason = "median_unsettled"
	OtherEvidence   bench.Reason = "other_evidence" // another catalogue or other offers, not another price
	PriceUnlisted   bench.Reason = "price_unlisted"
)

const (
	// A median must stand at its new level this long, since marketplace prices swing and come back.
	medianDays = 5
	// Everyone hears of a median only if this many providers make it.
	medianProviders = 3
)

func toldPrice(p *bench.Price) *ToldPrice {
	switch {
	case p == nil:
		return nil
	case p.Basis == bench.MedianPrice:
		return &ToldPrice{Rates: p.Rates, Basis: p.Basis, ProviderHash: p.ProviderHash}
	}
	return &ToldPrice{Rates: p.Rates, Basis: p.Basis, Source: p.Origin.Source}
}

// price judges a model's list price against the last one told.
func (d *differ) price(m *bench.Model, known *Known) decision {
	now := toldPrice(m.ListPrice)
	if now == nil {
		return d.ifRepriced(m, PriceUnlisted)
	}
	if previous := known.PreviousLabPrice; previous != nil && previous.Source == now.Source {
		// It is back. A change that the stand-in has told meanwhile is not told again.
		known.PreviousLabPrice = nil
		if known.Price.Moved(now.Rates) {
			known.Price = previous
		}
	}
	var c decision
	switch was := known.Price; {
	case was == nil:
		c = d.firstPrice(m, known)
	case was.Basis == bench.MedianPrice && now.Basis == bench.LabPrice:
		c = d.labPrice(m, known)
	case was.Source != now.Source || was.ProviderHash != now.ProviderHash:
		c = d.otherEvidence(m, known, now)
	case !was.Moved(now.Rates):
		known.Moved = ""
		return d.cachePrice(m, was)
	case now.Basis == bench.MedianPrice && d.Today.Date.Sub(cmp.Or(known.Moved, d.Today.Date)) < medianDays:
		known.Moved = cmp.Or(known.Moved, d.Today.Date)
		return d.ifRepriced(m, MedianUnsettled)
	default:
		c = d.movedPrice(m, known)
	}
	known.Price, known.Moved = now, ""
	return c
}

// movedPrice tells of a list price that has moved on the same evidence.
func (d *differ) movedPrice(m *bench.Model, known *Known) decision {
	p := m.ListPrice
	known.Launched = nil
	isMedian := p.Basis == bench.MedianPrice
	if isMedian && d.alreadyQuoted(known, p.Blended()) && known.Quoted.Reason == MarketMoved {
		return silent(AlreadyTold)
	}
	wellAttested := prominent(m) && p.Providers >= medianProviders
	c := d.priceMove(PriceMoved, "price", m, known.Price.Rates, !isMedian || wellAttested)
	if c.event == nil {
		return c
	}
	known.Quoted = &Quoted{Date: d.Today.Date, USD: p.Blended(), Reason: PriceMoved}
	if !isMedian {
		d.claim(c.event, Claim{})
	}
	return c
}

// priceID is a price as a part of an event's id.
func priceID(usd float64) string { return fmt.Sprintf("%.4g", usd) }

// ifRepriced is a silence for that reason if the list price is not yesterday's.
func (d *differ) ifRepriced(m *bench.Model, reason bench.Reason) decision {
	rates := func(m *bench.Model) bench.Rates {
		if m == nil || m.ListPrice == nil {
			return bench.Rates{}
		}
		return m.ListPrice.Rates
	}
	was, now := rates(d.Before.Model(m.ID)), rates(m)
	if was.Input == now.Input && was.Output == now.Output {
		return unchanged
	}
	return silent(reason)
}

// otherEvidence keeps what a later move must be measured from, while the price rests on something else.
func (d *differ) otherEvidence(m *bench.Model, known *Known, now *ToldPrice) decision {
	was := known.Price
	if known.PreviousLabPrice == nil && price.Trust(now.Source) < price.Trust(was.Source) {
		known.PreviousLabPrice = was
	}
	if was.Basis == bench.MedianPrice && known.Launched == nil && d.recent(m.Released) {
		known.Launched = &was.Rates
	}
	return d.ifRepriced(m, OtherEvidence)
}

// aboutPrice starts an event about today's list price.
func (d *differ) aboutPrice(m *bench.Model, template string) bench.Event {
	p := m.ListPrice
	e := d.about(bench.PriceChange, m)
	if prominent(m) {
		e.Weight = bench.PriorityProminentPrice
	}
	e.To, e.Now = bench.Some(p.Blended()), new(p.Rates)
	e.Disputed, e.Negotiated = p.Disputed, m.Price.Basis == bench.Negotiated
	e.Source, e.URL, e.Credits = p.Origin.Source, p.URL, d.credits(p.Origin.Source)
	e.Template, e.Facts = template, bench.Facts{Lab: m.Lab.Name, Count: p.Providers, Source: d.Today.SourceName(p.Origin.Source)}
	verdict.Quote(&e.Facts, p)
	return e
}

// priceMove tells of a list price that differs from the last one told: everyone, or else its watchers, if any.
func (d *differ) priceMove(reason bench.Reason, template string, m *bench.Model, was bench.Rates, everyone bool) decision {
	d.movedFrom[m.ID] = was
	if !everyone && !d.isWatched(m) {
		return silent(Unwatched)
	}
	e := d.aboutPrice(m, template)
	if !everyone {
		e.Audience = bench.Watchers
	}
	e.From, e.Was = bench.Some(was.Blended()), &was
	e.Facts.Was = message.Rates(was)
	e.Facts.SetChange(e.From.V, e.To.V)
	return d.tell(reason, e, m.ID, string(d.Today.Date), priceID(e.To.V))
}

// labPrice corrects the resellers' price that a launch was told with, or that a watcher goes by.
func (d *differ) labPrice(m *bench.Model, known *Known) decision {
	was := known.Price.Rates
	if known.Launched != nil && d.recent(m.Released) {
		was = *known.Launched
	}
	known.Launched = nil
	switch {
	case known.PreviousLabPrice != nil: // so nobody went by the resellers'
		return d.ifRepriced(m, OtherEvidence)
	case !was.Moved(m.ListPrice.Rates):
		return d.ifRepriced(m, SmallStep)
	case d.newBaseline[catalogue(m.ListPrice.Origin.Source)]:
		return silent(NewBaseline)
	}
	return d.priceMove(LabPriced, "lab_price", m, was, d.recent(m.Released))
}

// firstPrice tells a model's watchers of the price that it lacked, unless a follow-up does.
func (d *differ) firstPrice(m *bench.Model, known *Known) decision {
	switch {
	case d.followed(known) && !known.Launch.Priced:
		return unchanged
	case d.newBaseline[catalogue(m.ListPrice.Origin.Source)]:
		return silent(NewBaseline)
	case !d.isWatched(m):
		return silent(Unwatched)
	}
	return d.tell(FirstPriced, d.aboutPrice(m, "first_price"), m.ID, "first").forWatchers()
}

// cachePrice tells watchers when a lab moves the price of cached input alone, which is most of an agent's bill.
func (d *differ) cachePrice(m *bench.Model, told *ToldPrice) decision {
	was, now := told.CacheRead, m.ListPrice.CacheRead
	if !was.OK {
		told.CacheRead = now
	}
	if !was.OK || !now.OK || !bench.PriceMoved(was.V, now.V) {
		return d.ifRepriced(m, SmallStep)
	}
	told.CacheRead = now
	switch {
	case told.Basis != bench.LabPrice:
		return silent(OtherEvidence)
	case !d.isWatched(m):
		return silent(Unwatched)
	}
	e := d.aboutPrice(m, "cache_price")
	e.To, e.Now = bench.Num{}, nil
	e.Facts.Was, e.Facts.Now = message.USD(was.V), message.USD(now.V)
	return d.tell(CachePriceMoved, e, m.ID, string(d.Today.Date), "cache", priceID(now.V)).forWatchers()
}
