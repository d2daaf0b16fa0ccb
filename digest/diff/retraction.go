package diff

import (
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

// ClaimGone is why news is retracted.
const ClaimGone bench.Reason = "claim_gone"

// again joins the id of news that was retracted to the count of its telling.
const again = ":again:"

// claimDays is how long news that rests on one source can be taken back.
const claimDays = 7

// Claim is a launch, a price move or a retirement that one source alone vouches for.
type Claim struct {
	Event bench.Event `json:"event"` // without its words
	Label string      `json:"label,omitempty"`
	// What readers knew before.
	Deprecated bool      `json:"deprecated,omitempty"`
	Retires    bench.Day `json:"retires,omitempty"`
}

// Retraction counts how often one piece of news has been taken back.
type Retraction struct {
	Times int       `json:"times"`
	Date  bench.Day `json:"date"` // of the last
}

// claim notes that an event may have to be taken back. It replaces an earlier claim of its kind.
func (d *differ) claim(e *bench.Event, c Claim) {
	c.Event = *e
	c.Event.Text, c.Event.Brief, c.Event.Facts = "", "", bench.Facts{}
	if e.Kind != bench.NewModel { // a model is launched once
		d.announced.Claims = slices.DeleteFunc(d.announced.Claims, func(old Claim) bool { return old.Event.Kind == e.Kind && old.Event.Model == e.Model })
	}
	d.announced.Claims = append(d.announced.Claims, c)
}

// sourcesOf counts the sources that name a model, resellers' catalogues included.
func sourcesOf(m *bench.Model) int {
	return len(slices.CompactFunc(slices.Clone(m.Labels), func(a, b bench.Label) bool { return a.Source == b.Source }))
}

// flickers reports whether one source keeps listing and dropping a model.
func (d *differ) flickers(m *bench.Model) bool {
	r := d.announced.Retracted[string(bench.NewModel)+":"+m.ID]
	return r.Times > 1 && d.Today.Date.Sub(r.Date) <= claimDays && sourcesOf(m) == 1
}

// retractions takes back the claims that are gone again, and forgets that they were told.
func (d *differ) retractions() {
	var open []Claim
	for _, c := range d.announced.Claims {
		m, known := d.Today.Model(c.Event.Model), d.announced.Models[c.Event.Model]
		if known == nil || d.Today.Date.Sub(c.Event.Date) > claimDays || confirmed(c, m) {
			continue
		}
		if !d.Today.HasRows(c.Event.Source) || !d.gone(c, m) { // a source that is turned off takes nothing back
			open = append(open, c)
			continue
		}
		d.record(bench.Retracted, c.Event.Model, d.retract(c, m, known))
	}
	d.announced.Claims = open
}

// confirmed reports whether a second source now vouches for the claim. The model may be nil.
func confirmed(c Claim, m *bench.Model) bool {
	switch {
	case m == nil:
		return false
	case c.Event.Kind == bench.NewModel:
		return slices.ContainsFunc(m.Labels, func(l bench.Label) bool { return l.Source != c.Event.Source })
	case c.Event.Kind == bench.PriceChange && m.ListPrice != nil:
		stands := !c.Event.Now.Moved(m.ListPrice.Rates)
		return stands && slices.ContainsFunc(m.ListPrice.Checks, func(q bench.Quote) bool { return !c.Event.Now.Moved(q.Rates) })
	}
	return false
}

func (d *differ) gone(c Claim, m *bench.Model) bool {
	switch {
	case c.Event.Kind == bench.NewModel:
		return d.delisted(c, m)
	case m == nil:
		return false
	case c.Event.Kind == bench.PriceChange:
		p := m.ListPrice
		return p != nil && p.Origin.Source == c.Event.Source && !c.Event.Was.Moved(p.Rates)
	}
	return len(m.Listings) > 0 && m.Deprecated == c.Deprecated && m.Retires == c.Retires
}

// delisted reports whether a new model has today been dropped, and not just renamed.
func (d *differ) delisted(c Claim, m *bench.Model) bool {
	if m != nil && len(m.Listings) > 0 {
		return false
	}
	was := d.Before.Model(c.Event.Model)
	if was != nil && len(was.Listings) == 0 { // it was judged on the day that it went
		return false
	}
	if was == nil { // only a poll has seen it
		was = &bench.Model{}
		if c.Event.Date < d.Before.Date {
			return false
		}
	}
	hasLabel := func(other *bench.Model) bool {
		return other != m && slices.ContainsFunc(other.Labels, func(l bench.Label) bool { return l.Source == c.Event.Source && l.Text == c.Label })
	}
	return !d.renames().explainsGoing(was) && !slices.ContainsFunc(d.Today.Models, hasLabel)
}

// retract tells those who heard a claim, so it is filtered as the claim was.
func (d *differ) retract(c Claim, m *bench.Model, known *Known) decision {
	e := c.Event
	e.Kind, e.Amends, e.Template, e.Weight, e.Major, e.Post = bench.Retracted, c.Event.ID, "", 0, false, ""
	e.From, e.To, e.Was, e.Now = c.Event.To, c.Event.From, c.Event.Now, c.Event.Was
	e.Facts, e.Credits = bench.Facts{Claim: c.Event.Kind, Date: c.Event.Date, Source: d.Today.SourceName(e.Source)}, d.credits(e.Source)
	switch c.Event.Kind {
	case bench.NewModel:
		delete(d.announced.Models, e.Model)
		d.absences[e.Model] = true
	case bench.PriceChange:
		e.Facts.Price, e.Facts.Was = message.Rates(m.ListPrice.Rates), message.Rates(*c.Event.Now)
		known.Price, known.Quoted = toldPrice(m.ListPrice), nil
	default:
		e.Facts.Now = string(c.Retires)
		known.Deprecated, known.Retires, known.Reminded = c.Deprecated, c.Retires, 0
	}
	first, _, _ := strings.Cut(c.Event.ID, again)
	d.announced.Retracted[first] = Retraction{Times: d.announced.Retracted[first].Times + 1, Date: d.Today.Date}
	return d.tell(ClaimGone, e, c.Event.ID)
}
