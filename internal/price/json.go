package price

import (
	"time"

	"benchwatch/internal/bench"
)

// JSON is a price as every command and route writes it.
type JSON struct {
	bench.Rates
	Blended   float64     `json:"blended_3_1"`
	Basis     bench.Basis `json:"basis"`
	Providers int         `json:"providers"`
	Label     string      `json:"label"`
	Source    *string     `json:"source"`
	URL       *string     `json:"url"` // of a page for people
	Origin    originJSON  `json:"origin"`
	Stale     bool        `json:"stale"`
	Disputed  bool        `json:"disputed"`
	Checks    []quoteJSON `json:"checks"`
}

// originJSON leaves out the address that was fetched, which an operator may replace with a private one.
type originJSON struct {
	Source  string    `json:"source"`
	Payload string    `json:"payload"`
	Fetched time.Time `json:"fetched"`
}

type quoteJSON struct {
	bench.Rates
	Label       string     `json:"label"`
	Source      string     `json:"source"`
	Origin      originJSON `json:"origin"`
	Contradicts bool       `json:"contradicts"`
}

// ToJSON is nil for no price.
func ToJSON(p *bench.Price) *JSON {
	if p == nil {
		return nil
	}
	origin := func(o bench.Origin) originJSON { return originJSON{o.Source, o.Payload, o.Fetched} }
	out := &JSON{
		Rates: p.Rates, Blended: p.Blended(), Basis: p.Basis, Providers: p.Providers, Label: p.Label,
		Origin: origin(p.Origin), Stale: p.Stale, Disputed: p.Disputed, Checks: []quoteJSON{},
	}
	if p.Origin.Source != "" {
		out.Source = &p.Origin.Source
	}
	if p.URL != "" {
		out.URL = &p.URL
	}
	for _, q := range p.Checks {
		out.Checks = append(out.Checks, quoteJSON{q.Rates, q.Label, q.Origin.Source, origin(q.Origin), q.Contradicts})
	}
	return out
}

// EndJSON is what scripts get of a model's end, beside its date.
type EndJSON struct {
	Earliest  bool            `json:"retires_earliest"`
	Successor *string         `json:"successor"`
	Delisted  bool            `json:"delisted"`
	Elsewhere []elsewhereJSON `json:"ends_elsewhere"`
}

// elsewhereJSON is another seller's end date.
type elsewhereJSON struct {
	Seller   string    `json:"seller"`
	ID       string    `json:"id"`
	Date     bench.Day `json:"date"`
	Earliest bool      `json:"earliest"`
}

// ToEndJSON describes a model's end as of a day.
func ToEndJSON(m *bench.Model, today bench.Day) EndJSON {
	end := EndJSON{Earliest: m.Earliest, Delisted: m.Delisted, Elsewhere: []elsewhereJSON{}}
	if m.Successor != nil {
		end.Successor = new(m.Successor.Key())
	}
	for _, o := range EndsElsewhere(m, today) {
		end.Elsewhere = append(end.Elsewhere, elsewhereJSON{o.Seller, o.ID, o.Retires, o.Earliest})
	}
	return end
}
