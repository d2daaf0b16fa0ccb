package diff

import (
	"cmp"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

// Why a move in a watched offer's price is told, or is not.
const (
	OfferPriceMoved bench.Reason = "offer_price_moved"
	OfferUnsettled  bench.Reason = "offer_unsettled"
)

// A marketplace's price follows whichever host is cheapest that hour. A move there is told at once
// only if it is by this factor, and else when it has lasted so many days.
const (
	swingFactor = 1.25
	swingDays   = 3
)

// ToldOffer is the price that an offer's watchers last heard.
type ToldOffer struct {
	Rates  bench.Rates `json:"rates"`
	Source string      `json:"source"`
	Moved  bench.Day   `json:"moved,omitempty"` // since when the price has stood away from Rates
}

// offers tells the channels that watch an offer when its seller's price moves.
func (d *differ) offers() {
	followed := map[string]*ToldOffer{}
	for _, key := range d.watched.offers {
		today := listedOffer(d.Today, key)
		told := d.announced.Offers[key.String()]
		if first := cmp.Or(listedOffer(d.Before, key), today); told == nil && first != nil {
			told = &ToldOffer{Rates: first.Rates, Source: first.Origin.Source}
		}
		if told == nil {
			continue
		}
		followed[key.String()] = told
		if today != nil {
			d.record(bench.PriceChange, today.Model.ID, d.offerPrice(today, told))
		}
	}
	d.announced.Offers = followed
}

// listedOffer finds an offer that has a listed price, or nil.
func listedOffer(s *bench.Snapshot, key bench.OfferKey) *bench.SellerOffer {
	if o := findOffer(s, key); o != nil && o.Listed() != nil {
		return o
	}
	return nil
}

func (d *differ) offerPrice(o *bench.SellerOffer, told *ToldOffer) decision {
	was, now := told.Rates, o.Rates
	cacheMoved := was.CacheRead.OK && now.CacheRead.OK && bench.PriceMoved(was.CacheRead.V, now.CacheRead.V)
	if !was.Moved(now) && !cacheMoved {
		told.Source, told.Moved = o.Origin.Source, ""
		told.Rates.CacheRead = was.CacheRead.Or(now.CacheRead)
		return unchanged
	}
	small := max(was.Blended(), now.Blended()) < swingFactor*min(was.Blended(), now.Blended())
	since := cmp.Or(told.Moved, d.Today.Date)
	if o.Seller == bench.OpenRouter && small && d.Today.Date.Sub(since) < swingDays {
		told.Moved = since
		return silent(OfferUnsettled)
	}
	sameCatalogue := told.Source == o.Origin.Source
	*told = ToldOffer{Rates: now, Source: o.Origin.Source}
	if !sameCatalogue {
		return silent(OtherEvidence)
	}
	d.movedFrom[o.String()] = was

	e := d.about(bench.PriceChange, o.Model)
	e.Offer, e.Template, e.Negotiated = o.OfferKey, "offer_price", o.Negotiated != nil
	if o.Model.Unlisted { // it has no page to link to
		e.Model = ""
	}
	e.From, e.To, e.Was, e.Now = bench.Some(was.Blended()), bench.Some(now.Blended()), &was, &now
	e.Source, e.URL, e.Credits = o.Origin.Source, o.URL, d.credits(o.Origin.Source)
	e.Facts = bench.Facts{
		Other: price.Where(o.OfferKey), Source: d.Today.SourceName(o.Origin.Source),
		Price: message.Rates(now), Was: message.Rates(was),
	}
	if cacheMoved {
		e.Facts.CachePrice, e.Facts.WasCachePrice = message.USD(now.CacheRead.V), message.USD(was.CacheRead.V)
	}
	e.Facts.SetChange(e.From.V, e.To.V)
	return d.tell(OfferPriceMoved, e, o.String(), string(d.Today.Date), priceID(e.To.V)).forWatchers()
}

func findOffer(s *bench.Snapshot, key bench.OfferKey) *bench.SellerOffer {
	for _, o := range s.Offers {
		if o.OfferKey == key {
			return o
		}
	}
	return nil
}
