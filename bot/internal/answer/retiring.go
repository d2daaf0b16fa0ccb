package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

const (
	retiringDays   = 365
	endingsPerPage = 10
	earliestSymbol = "+"
)

type retiringData struct {
	Days int           `json:"days"`
	Rows []retiringRow `json:"rows"`
}

type retiringRow struct {
	Model     string    `json:"model"`
	Seller    string    `json:"seller"`
	ID        string    `json:"id"`
	Date      bench.Day `json:"date"`
	Successor *string   `json:"successor"`
	Earliest  bool      `json:"earliest"`
	Source    string    `json:"source"`
	URL       string    `json:"url,omitempty"`
}

// A retiringScope is the part of the market that was asked about.
type retiringScope struct {
	words, title string
	covers       func(*bench.SellerOffer) bool
	found        price.Found // where it is one model
}

// Retiring lists what ends when, soonest first.
func (svc *Service) Retiring(_ context.Context, q Question) (Answer, error) {
	r, err := q.Args.Retiring()
	if err != nil {
		return Answer{}, err
	}
	// "retiring azure 30" has its days last.
	if name, number, ok := strings.Cut(r.Name, " "); ok && r.Days == 0 {
		days, err := strconv.Atoi(number)
		if _, isShop := svc.shopScope(name, r.Lab); isShop && err == nil && days > 0 {
			r.Name, r.Days = name, min(days, command.MaxRetiringDays)
		}
	}
	days := cmp.Or(r.Days, retiringDays)
	scope, err := svc.retiringScope(r, days)
	if err != nil {
		return Answer{}, err
	}
	rb := svc.newReply(q, command.Join("retiring", positive(days), scope.words))
	data := retiringData{Days: days, Rows: []retiringRow{}}
	var offers []*bench.SellerOffer
	for _, o := range price.Ending(svc.Snapshot, svc.Snapshot.Date.Add(days)) {
		if !scope.covers(o) {
			continue
		}
		offers = append(offers, o)
		row := retiringRow{Model: o.Model.ID, Seller: o.Seller, ID: o.ID, Date: o.Retires, Earliest: o.Earliest, Source: o.EndSource, URL: o.EndURL}
		if o.Successor != nil {
			row.Successor = new(o.Successor.Key())
		}
		data.Rows = append(data.Rows, row)
	}
	which := command.Join(scope.title, "in the", message.Count(days, "day"), "from", string(svc.Snapshot.Date))
	if len(offers) == 0 {
		if scope.found.Model != nil { // it may have ended already
			rb.lines(rb.endOf(scope.found))
		}
		rb.say("No source gives an end date %s.", which)
	} else {
		rb.Title = "What ends " + which
		rb.endingTable(offers, r.Page)
	}
	if src := svc.Snapshot.Source(bench.Deprecations); src != nil && src.State != bench.StateOK {
		rb.note(fmt.Sprintf("%s is %s, so newer notices may be missing.", src.Name, src.State))
	}
	return rb.done(data)
}

func (svc *Service) retiringScope(r command.Retiring, days int) (retiringScope, error) {
	if r.Name == "" {
		return retiringScope{covers: func(*bench.SellerOffer) bool { return true }}, nil
	}
	if scope, ok := svc.shopScope(r.Name, r.Lab); ok {
		return scope, nil
	}
	if p, ok := svc.embedding(r.Name); ok {
		return modelScope(p.Words(), p.Found), nil
	}
	subject, err := svc.Find(r.Name, func(name string) string { return command.Join("retiring", positive(days), name) })
	if err != nil && len(svc.Finder.Find(r.Name).Choices) == 0 {
		err = command.Error(command.Quote(r.Name) + " is not a number of days, a lab, a seller or a model.")
	}
	if err != nil {
		return retiringScope{}, err
	}
	return modelScope(subject.ID, price.Found{Found: names.Found{Model: subject.Model}}), nil
}

func modelScope(words string, found price.Found) retiringScope {
	return retiringScope{words, "for " + found.Model.Name, func(o *bench.SellerOffer) bool { return o.Model == found.Model }, found}
}

// shopScope reads a seller or a lab. A lab that sells is taken as the seller, unless onlyLab is set.
func (svc *Service) shopScope(name string, onlyLab bool) (retiringScope, bool) {
	seller, _ := svc.Offers.Seller(name)
	if noticed, _ := names.SellerOf(name); slices.ContainsFunc(svc.Snapshot.Notices, func(o *bench.SellerOffer) bool { return o.Seller == noticed }) {
		seller = noticed
	}
	if seller != "" && !onlyLab {
		return retiringScope{words: seller, title: "at " + names.SellerName(seller), covers: func(o *bench.SellerOffer) bool { return o.Seller == seller }}, true
	}
	lab, ok := svc.Lab(name)
	return retiringScope{words: "lab:" + lab.ID, title: "for " + lab.Name + "'s models", covers: func(o *bench.SellerOffer) bool { return o.Model.Lab.ID == lab.ID }}, ok
}

// endingTable has one row for the ids of a model that end together at one seller.
func (rb *replyBuilder) endingTable(offers []*bench.SellerOffer, page int) {
	rows := slices.CompactFunc(offers, price.EndTogether)
	rb.lines(endingLead(rows))
	rows = pageInChat(rb, rows, page, endingsPerPage)
	date := func(o *bench.SellerOffer) string {
		rb.credit(o.EndSource)
		if o.Earliest {
			return string(o.Retires) + earliestSymbol
		}
		return string(o.Retires)
	}
	tabulate(rb, "", rows,
		text("Ends", 0, date),
		figure("Days", 2, func(o *bench.SellerOffer) string { return strconv.Itoa(o.Retires.Sub(rb.Snapshot.Date)) }),
		text("Model", 0, price.EndingName),
		text("At", 0, func(o *bench.SellerOffer) string { return names.SellerName(o.Seller) }),
		text("Successor", 1, func(o *bench.SellerOffer) string { return o.Successor.Name() }),
	)
	if slices.ContainsFunc(rows, func(o *bench.SellerOffer) bool { return o.Earliest }) {
		rb.note(earliestSymbol, "at the earliest.")
	}
	rb.note("Each date is that seller's own. Where an id is shown, only that id ends.")
}

// endingLead tells of the first of the ends, which come soonest first.
func endingLead(ends []*bench.SellerOffer) message.Line {
	first := ends[0]
	var others string
	if len(ends) > 1 {
		others = fmt.Sprintf(", the first of %d to go", len(ends))
	}
	return lead(price.EndingName(first), "ends at %s on %s%s.", names.SellerName(first.Seller), endDay(first.End), others)
}
