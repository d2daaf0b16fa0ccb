package answer

import (
	"context"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

const providersPerPage = 10

// doubtfulShare is the share of the list price below which no seller's discount or batch mode goes.
const doubtfulShare = 0.25

type providersData struct {
	Model  string        `json:"model"`
	Name   string        `json:"name"`
	Offers []providerRow `json:"offers"`
}

type providerRow struct {
	offerJSON
	Price      *price.JSON  `json:"price"`
	Limits     bench.Limits `json:"limits"`
	Moving     bool         `json:"moving"`
	Deprecated bool         `json:"deprecated"`
	Retires    bench.Day    `json:"retires,omitempty"`
}

// Providers lists every offer of a model, the cheapest first.
func (svc *Service) Providers(_ context.Context, q Question) (Answer, error) {
	asked, err := q.Args.Providers()
	if err != nil {
		return Answer{}, err
	}
	p, err := svc.FindPurchase(asked.Name, func(name string) string { return "providers " + name })
	if err != nil {
		return Answer{}, err
	}
	m := p.Model
	name := m.ID
	if m.Unlisted {
		name = p.Words()
	}
	rb := svc.newReply(q, "providers "+name)
	rb.Title = "Providers of " + m.Name
	offers := price.CheapestFirst(m.Offers)
	data := providersData{Model: m.ID, Name: m.Name, Offers: make([]providerRow, len(offers))}
	for i, o := range offers {
		data.Offers[i] = providerRow{*toOfferJSON(o), price.ToJSON(o.Price()), o.Limits, o.Moving, o.Deprecated, o.Retires}
	}
	if len(offers) == 0 {
		rb.say("No catalogue lists a seller of it.")
		return rb.done(data)
	}
	distinct := price.WithoutTwins(offers)
	rb.lines(providersLead(m, distinct))
	if m.Price != nil {
		rb.lines(append(rb.briefPrice(m), rb.retirement(m))...)
	}
	rb.offerTable("The cheapest first", pageInChat(rb, distinct, asked.Page, providersPerPage))
	rb.note("Prices are per 1M tokens, as sellers list them.")
	if m.Open {
		rb.note("Hosts may serve different quantisations.")
	}
	rb.hint("One offer in full:", "cost "+offers[0].String())
	return rb.done(data)
}

func (rb *replyBuilder) offerTable(heading string, offers []*bench.SellerOffer) {
	rate := func(name string, drop int, of func(*bench.Price) bench.Num) column[*bench.SellerOffer] {
		return figure(name, drop, func(o *bench.SellerOffer) string {
			if !o.Priced() {
				return ""
			}
			return some(of(o.Price()), message.USD)
		})
	}
	tabulate(rb, heading, offers,
		text("Seller", 0, func(o *bench.SellerOffer) string {
			return names.SellerName(o.Seller) + around(" ", rb.symbols(rb.showsPrice(o.Price())), "")
		}),
		text("Region", 1, func(o *bench.SellerOffer) string { return o.Region }),
		text("Mode", 0, func(o *bench.SellerOffer) string { return string(o.Mode) }),
		rate("In", 0, func(p *bench.Price) bench.Num { return bench.Some(p.Input) }),
		rate("Out", 0, func(p *bench.Price) bench.Num { return aboveZero(p.Output) }),
		rate("Cached", 4, func(p *bench.Price) bench.Num { return p.CacheRead }),
		rate("Request", 2, func(p *bench.Price) bench.Num { return aboveZero(p.RequestFee) }),
		figure("Context", 5, func(o *bench.SellerOffer) string { return tokenLimit(max(o.Limits.Context, o.Limits.Input)) }),
		text("Ends", 2, func(o *bench.SellerOffer) string {
			if o.Retires == "" && o.Deprecated {
				return "deprecated"
			}
			if o.Earliest {
				return string(o.Retires) + " or later"
			}
			return string(o.Retires)
		}),
		text("Id", 6, func(o *bench.SellerOffer) string { return o.ID }))
}

// providersLead counts the offers, which come cheapest first, and quotes the first.
func providersLead(m *bench.Model, offers []*bench.SellerOffer) message.Line {
	count, first := message.Count(len(offers), "offer"), offers[0]
	if !first.Priced() {
		return lead(m.Name, "has %s, with no price per token.", count)
	}
	p := first.Price()
	caveat := ""
	if list := m.ListPrice; list != nil && p.Blended() < doubtfulShare*list.Blended() {
		caveat = " That is far below the list price: check that it is the same model."
	}
	return lead(m.Name, "has %s, from %s%s %s.%s", count, ratesOf(m, p), priceMarks(p).Aside(), price.Where(first.OfferKey), caveat)
}
