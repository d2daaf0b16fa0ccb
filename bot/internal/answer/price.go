package answer

import (
	"fmt"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

// priceLines quote a model's price, say where it comes from, and give every reason to doubt it.
func (rb *replyBuilder) priceLines(m *bench.Model) []message.Line {
	p := m.Price
	if p == nil || m.Embedding {
		return rb.briefPrice(m)
	}
	further := dotted(around("cached input ", some(p.CacheRead, message.USD), ""), message.USD(p.Blended())+" blended 3:1")
	return rb.quote(m, further, Labelled("Also", furtherRates(p.Rates)))
}

// briefPrice is priceLines without the rates that only some requests pay.
func (rb *replyBuilder) briefPrice(m *bench.Model) []message.Line {
	p := m.Price
	if p == nil {
		return []message.Line{Labelled("Price", "unknown: no source lists a pay-per-token price.")}
	}
	return rb.quote(m, "", Labelled("Also", furtherRates(bench.Rates{RequestFee: p.RequestFee})))
}

// quote writes a known price, with further rates beside it and a line of others below.
func (rb *replyBuilder) quote(m *bench.Model, further string, also message.Line) []message.Line {
	p := m.Price
	rb.showsPrice(m.Price)
	quote := dotted(ratesOf(m, p)+" per 1M tokens", further)
	line := append(Labelled("Price", quote+" · "), message.Span{Text: rb.basis(m, p), URL: p.URL})
	if list := m.ListPrice; p.Basis == bench.Negotiated && list != nil {
		line = append(line, message.Span{Text: "; the list price is " + message.Rates(list.Rates) + rb.showsPrice(list).Aside()})
	}
	lines := []message.Line{line, also}
	for _, t := range p.Tiers {
		rates := bench.Rates{Input: t.Input, Output: t.Output}
		lines = append(lines, message.Textf("A request of over %s input tokens pays %s.", message.Tokens(t.Above), message.Rates(rates)))
	}
	if p.Disputed {
		lines = append(lines, Labelled("Disputed:", rb.dispute(p)))
	}
	if p.Stale {
		lines = append(lines, Labelled("Stale:", fmt.Sprintf("%s could not be read lately; this price was fetched %s.",
			rb.sourceName(p.Origin.Source), message.Moment(p.Origin.Fetched))))
	}
	return lines
}

// ratesOf writes a model's price. An embedding model has none for output. m may be nil.
func ratesOf(m *bench.Model, p *bench.Price) string {
	if m != nil && m.Embedding {
		return message.USD(p.Input)
	}
	return message.Rates(p.Rates)
}

// contextWords give the model's context, and OpenRouter's where hosts differ.
func contextWords(m *bench.Model) string {
	words := around("", tokenLimit(m.Context), " context")
	if other := price.OtherContext(m); other > 0 && words != "" {
		words += " (" + message.Tokens(other) + " at OpenRouter)"
	}
	return words
}

// furtherRates writes the rates that only some requests pay, and the fee that all do.
func furtherRates(r bench.Rates) string {
	var reasoning string
	if r.Reasoning.OK && r.Reasoning.V != r.Output {
		reasoning = "reasoning " + message.USD(r.Reasoning.V)
	}
	fee := around("a fee of ", some(aboveZero(r.RequestFee), message.USD), " on every request")
	return dotted(around("cache write ", some(r.CacheWrite, message.USD), ""),
		around("cache write for an hour ", some(r.CacheWriteHour, message.USD), ""), reasoning, fee)
}

// otherDeal warns someone who typed "opus 5 fast" that what is quoted is not what they would pay.
func (s Subject) otherDeal() message.Line {
	if s.deal == "" || s.Price == nil {
		return nil
	}
	return Labelled("Not the "+s.deal+" price:", "this is "+s.Name+"'s ordinary price. For the others, ask for providers "+s.ID+".")
}

func (rb *replyBuilder) basis(m *bench.Model, p *bench.Price) string {
	switch p.Basis {
	case bench.Negotiated:
		return "your negotiated price"
	case bench.OfferPrice:
		return "the seller's price, from " + rb.sourceName(p.Origin.Source)
	case bench.MedianPrice:
		if p.Providers == 1 {
			return "the only provider's price, from " + rb.sourceName(p.Origin.Source)
		}
		return fmt.Sprintf("the median of %d providers", p.Providers)
	}
	return m.Lab.Name + "'s list price, from " + rb.sourceName(p.Origin.Source)
}

// dispute says who contradicts a price, and with what.
func (rb *replyBuilder) dispute(p *bench.Price) string {
	var claims []string
	for _, check := range p.Checks {
		if check.Contradicts {
			claims = append(claims, rb.sourceName(check.Origin.Source)+" says "+message.Rates(check.Rates))
		}
	}
	return "other sources contradict this price. " + message.List(claims) + ". Check with the provider before you budget."
}
