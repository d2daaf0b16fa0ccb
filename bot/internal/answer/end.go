package answer

import (
	"cmp"
	"fmt"

	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// retirement warns of a model that its lab has given up, or will.
func (rb *replyBuilder) retirement(m *bench.Model) message.Line {
	if m.Delisted && !m.Ends() {
		return Labelled("Not in its lab's shop:", fmt.Sprintf("%s does not list it under %s, so it may no longer be sold at this price.",
			rb.sourceName(bench.ModelsDev), m.Lab.Name))
	}
	return rb.ending(m.End, "")
}

// endOf warns of the end of what was asked for: an offer's at its seller, or a model's at its lab.
func (rb *replyBuilder) endOf(found price.Found) message.Line {
	end, seller := rb.Offers.End(found)
	m := found.Model
	switch {
	case end.Ends() && seller != "":
		return rb.ending(end, seller)
	case m == nil:
		return nil
	case !found.Special() || found.Offer.Own:
		return rb.retirement(m)
	case m.Ends():
		lab := m.End
		lab.EndURL, lab.Successor = "", cmp.Or(end.Successor, lab.Successor) // priced at this seller
		return append(rb.ending(lab, m.Lab.ID), message.Span{Text: " " + names.SellerName(found.Offer.Seller) + " has given no date of its own."})
	}
	return nil
}

// ending says when something ends and what follows it. The seller is empty for a model's own lab.
func (rb *replyBuilder) ending(end bench.End, seller string) message.Line {
	if !end.Ends() {
		return nil
	}
	rb.credit(end.EndSource)
	where := around("at ", names.SellerName(seller), " ")
	var line message.Line
	switch days := end.Retires.Sub(rb.Snapshot.Date); {
	case end.Retires == "" && seller == "":
		line = Labelled("Deprecated", "by its lab.")
	case end.Retires == "":
		line = Labelled("Deprecated", "at "+names.SellerName(seller)+".")
	case end.Earliest && days > 0:
		line = Labelled("May retire", fmt.Sprintf("%son %s at the earliest, in %s.", where, end.Retires, message.Count(days, "day")))
	case end.Earliest:
		line = Labelled("May have retired", fmt.Sprintf("%son %s, the earliest date that was given.", where, end.Retires))
	case days > 0:
		line = Labelled("Retiring", fmt.Sprintf("%son %s, in %s.", where, end.Retires, message.Count(days, "day")))
	default:
		line = Labelled("Retired", where+"on "+string(end.Retires)+".")
	}
	if end.Later != "" {
		line = append(line, message.Span{Text: fmt.Sprintf(" %s has %s.", rb.sourceName(end.LaterSource), end.Later)})
	}
	if s := end.Successor; s != nil {
		text := " Its successor is " + s.Name()
		if p := s.Price(); p != nil {
			text += ", at " + ratesOf(s.Model, p) + priceMarks(p).Aside()
			rb.credit(p.Origin.Source)
		}
		line = append(line, message.Span{Text: text + "."})
	}
	if end.EndURL != "" {
		line = append(line, message.Span{Text: " "}, message.Span{Text: "Notice", URL: end.EndURL})
	}
	return line
}

// endsElsewhere gives the coming ends of a model at other sellers than its lab.
func (rb *replyBuilder) endsElsewhere(m *bench.Model) message.Line {
	var ends []string
	for _, o := range price.EndsElsewhere(m, rb.Snapshot.Date) {
		rb.credit(o.EndSource)
		ends = append(ends, names.SellerName(o.Seller)+" "+endDay(o.End))
	}
	return Labelled("Ends elsewhere", dotted(ends...))
}

func endDay(end bench.End) string {
	if end.Earliest {
		return string(end.Retires) + " at the earliest"
	}
	return string(end.Retires)
}
