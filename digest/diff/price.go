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
	priceMove = 0.05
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
		return &ToldPrice{Rates: p.Rates, Basis: p.Basis, Voters: p.Voters}
	}
	return &ToldPrice{Rates: p.Rates, Basis: p.Basis, Source: p.Origin.Source}
}

// trust orders the kinds of evidence as the list price does.
func (p *ToldPrice) trust() int {
	return slices.Index([]string{"", bench.LiteLLM, bench.ModelsDev}, p.Source)
}

func (p *ToldPrice) moved(to *ToldPrice) bool {
	far := func(was, now float64) bool { return was != now && math.Abs(now-was) >= priceMove*was-1e-12 }
	return far(p.Input, to.Input) || far(p.Output, to.Output)
}

func (d *differ) price(m *bench.Model, known *Known) {
	now := toldPrice(m.ListPrice)
	if now == nil {
		return
	}
	if aside := known.Aside; aside != nil && aside.Source == now.Source {
		// It is back. A change that the stand-in has told meanwhile is not told again.
		if known.Aside = nil; known.Price.moved(now) {
			known.Price = aside
		}
	}
	switch was := known.Price; {
	case was == nil:
		d.firstPrice(m)
	case was.Source != now.Source || was.Voters != now.Voters: // other evidence, not another price
		if known.Aside == nil && now.trust() < was.trust() {
			known.Aside = was
		}
	case !was.moved(now):
		known.Moved = ""
		return
	case now.Basis == bench.MedianPrice && d.Today.Date.Sub(cmp.Or(known.Moved, d.Today.Date)) < medianDays:
		known.Moved = cmp.Or(known.Moved, d.Today.Date)
		return
	default:
		d.priceChange(m, was.Rates)
	}
	known.Price, known.Moved = now, ""
}

func (d *differ) priceChange(m *bench.Model, was bench.Rates) {
	p := m.ListPrice
	e := d.about(bench.PriceChange, m, 450)
	if prominent(m) {
		e.Weight = 700
	}
	if p.Basis == bench.MedianPrice && (!prominent(m) || p.Providers < medianProviders) {
		if e.Audience = bench.Watchers; !slices.Contains(d.Watched, m.ID) {
			return
		}
	}
	e.From, e.To, e.Was, e.Now = bench.Some(was.Blended()), bench.Some(p.Blended()), &was, new(p.Rates)
	e.Source, e.URL, e.Credits = p.Origin.Source, p.URL, d.credits(p.Origin.Source)
	change := 100 * (p.Blended()/was.Blended() - 1)
	d.tell(e, "price", facts{
		Was: message.Rates(was), Price: message.Rates(p.Rates), Percent: int(math.Round(math.Abs(change))), Up: change > 0,
		Median: p.Basis == bench.MedianPrice, Count: p.Providers, Source: d.sourceName(p.Origin.Source), Disputed: p.Disputed,
	}, m.ID, string(d.Today.Date), fmt.Sprintf("%.4g", p.Blended()))
}

// firstPrice tells a model's watchers of the price that it lacked, as a launch on a board does.
func (d *differ) firstPrice(m *bench.Model) {
	p := m.ListPrice
	if !slices.Contains(d.Watched, m.ID) || d.afresh[catalogue(p.Origin.Source)] {
		return
	}
	e := d.about(bench.PriceChange, m, 450)
	e.Audience, e.To, e.Now = bench.Watchers, bench.Some(p.Blended()), new(p.Rates)
	e.Source, e.URL, e.Credits = p.Origin.Source, p.URL, d.credits(p.Origin.Source)
	f := facts{Source: d.sourceName(p.Origin.Source)}
	f.quote(p)
	d.tell(e, "first_price", f, m.ID, "first")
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
	if i := slices.IndexFunc(m.Listings, func(l bench.Listing) bool { return l.Own && l.Source == m.EndSource }); i >= 0 {
		l := m.Listings[i]
		e.Source, e.URL, e.Credits = l.Source, l.URL, d.credits(l.Source)
	}
	return e
}
