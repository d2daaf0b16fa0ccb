package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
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

// trust orders the kinds of evidence as the list price does.
func (p *ToldPrice) trust() int {
	return slices.Index([]string{"", bench.LiteLLM, bench.ModelsDev}, p.Source)
}

func (d *differ) price(m *bench.Model, known *Known) {
	now := toldPrice(m.ListPrice)
	if now == nil {
		return
	}
	if aside := known.PreviousLabPrice; aside != nil && aside.Source == now.Source {
		// It is back. A change that the stand-in has told meanwhile is not told again.
		if known.PreviousLabPrice = nil; known.Price.Moved(now.Rates) {
			known.Price = aside
		}
	}
	switch was := known.Price; {
	case was == nil:
		d.firstPrice(m)
	case was.Basis == bench.MedianPrice && now.Basis == bench.LabPrice:
		d.labPrice(m, known)
	case was.Source != now.Source || was.ProviderHash != now.ProviderHash: // other evidence, not another price
		if known.PreviousLabPrice == nil && now.trust() < was.trust() {
			known.PreviousLabPrice = was
		}
		if was.Basis == bench.MedianPrice && known.Launched == nil && d.justReleased(m) {
			known.Launched = &was.Rates
		}
	case !was.Moved(now.Rates):
		known.Moved = ""
		d.cachePrice(m, was)
		return
	case now.Basis == bench.MedianPrice && d.Today.Date.Sub(cmp.Or(known.Moved, d.Today.Date)) < medianDays:
		known.Moved = cmp.Or(known.Moved, d.Today.Date)
		return
	default:
		known.Launched = nil
		d.priceChange(m, was.Rates)
	}
	known.Price, known.Moved = now, ""
}

// aboutPrice starts an event about today's list price.
func (d *differ) aboutPrice(m *bench.Model) (bench.Event, facts) {
	p := m.ListPrice
	e := d.about(bench.PriceChange, m, 450)
	if prominent(m) {
		e.Weight = 700
	}
	e.To, e.Now, e.Disputed, e.Negotiated = bench.Some(p.Blended()), new(p.Rates), p.Disputed, m.Price.Basis == bench.Negotiated
	e.Source, e.URL, e.Credits = p.Origin.Source, p.URL, d.credits(p.Origin.Source)
	f := facts{Lab: m.Lab.Name, Count: p.Providers, Source: d.sourceName(p.Origin.Source)}
	f.quote(p)
	return e, f
}

// tellMove tells of a list price that differs from the last one told: everyone, or else its watchers, if any.
func (d *differ) tellMove(m *bench.Model, was bench.Rates, template string, everyone bool) {
	d.movedFrom[m.ID] = was
	if !everyone && !d.isWatched(m) {
		return
	}
	e, f := d.aboutPrice(m)
	if !everyone {
		e.Audience = bench.Watchers
	}
	e.From, e.Was = bench.Some(was.Blended()), &was
	change := 100 * (e.To.V/e.From.V - 1)
	f.Was, f.Percent, f.Up = message.Rates(was), int(math.Round(math.Abs(change))), change > 0
	d.tell(e, template, f, m.ID, string(d.Today.Date), fmt.Sprintf("%.4g", e.To.V))
}

func (d *differ) priceChange(m *bench.Model, was bench.Rates) {
	p := m.ListPrice
	d.tellMove(m, was, "price", p.Basis != bench.MedianPrice || prominent(m) && p.Providers >= medianProviders)
}

// labPrice corrects the resellers' price that a launch was told with, or that a watcher goes by.
func (d *differ) labPrice(m *bench.Model, known *Known) {
	was := known.Price.Rates
	if known.Launched != nil && d.justReleased(m) {
		was = *known.Launched
	}
	known.Launched = nil
	// With the lab's own price aside, nobody went by the resellers'.
	if known.PreviousLabPrice == nil && was.Moved(m.ListPrice.Rates) && !d.afresh[catalogue(m.ListPrice.Origin.Source)] {
		d.tellMove(m, was, "lab_price", d.justReleased(m))
	}
}

// firstPrice tells a model's watchers of the price that it lacked, as a launch on a board does.
func (d *differ) firstPrice(m *bench.Model) {
	if d.isWatched(m) && !d.afresh[catalogue(m.ListPrice.Origin.Source)] {
		e, f := d.aboutPrice(m)
		e.Audience = bench.Watchers
		d.tell(e, "first_price", f, m.ID, "first")
	}
}

// cachePrice tells watchers when a lab moves the price of cached input alone, which is most of an agent's bill.
func (d *differ) cachePrice(m *bench.Model, told *ToldPrice) {
	was, now := told.CacheRead, m.ListPrice.CacheRead
	if !now.OK || was.OK && !bench.PriceMoved(was.V, now.V) {
		return
	}
	if told.CacheRead = now; was.OK && told.Basis == bench.LabPrice && d.isWatched(m) {
		e, f := d.aboutPrice(m)
		e.Audience, e.To, e.Now = bench.Watchers, bench.Num{}, nil
		f.Was, f.Now = message.USD(was.V), message.USD(now.V)
		d.tell(e, "cache_price", f, m.ID, string(d.Today.Date), "cache", fmt.Sprintf("%.4g", now.V))
	}
}

// retirement tells when a lab deprecates a model or gives it an end date.
func (d *differ) retirement(m *bench.Model, known *Known) {
	today := d.Today.Date
	dated := m.Retires != known.Retires && m.Retires >= today
	deprecated := m.Deprecated && !known.Deprecated && known.Retires == ""
	if m.Retires != "" && m.Retires != known.Retires {
		known.Retires, known.Reminded = m.Retires, 0
	}
	known.Deprecated = known.Deprecated || m.Deprecated
	// A catalogue that is read for the first time brings old retirements.
	fresh := d.afresh[catalogue(bench.ModelsDev)] && d.hasRows(bench.ModelsDev) || d.afresh[catalogue(bench.LiteLLM)] && d.hasRows(bench.LiteLLM)
	if fresh || !dated && (!deprecated || m.Retires != "") {
		return
	}
	known.Reminded = reminderDue(m, today)
	e := d.retiring(m)
	if prominent(m) {
		e.Weight = 650
	}
	d.tell(e, "retiring", facts{Lab: m.Lab.Name, Date: m.Retires, Days: m.Retires.Sub(today)}, m.ID, cmp.Or(string(m.Retires), "deprecated"))
}

func (d *differ) hasRows(source string) bool {
	s := d.Today.Source(source)
	return s != nil && s.Rows > 0
}

func (d *differ) retiring(m *bench.Model) bench.Event {
	e := d.about(bench.Retiring, m, 330)
	e.Source, e.Credits = m.EndSource, d.credits(m.EndSource)
	if i := slices.IndexFunc(m.Listings, func(l bench.Listing) bool { return l.Own && l.Source == m.EndSource }); i >= 0 {
		e.URL = m.Listings[i].URL
	}
	return e
}
