package answer

import (
	"cmp"
	"fmt"
	"slices"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// lead makes the sentence that opens an answer: whom it is about, in bold, and what is said of them.
func lead(who, format string, args ...any) message.Line {
	return labelled(who, fmt.Sprintf(format, args...))
}

// open puts that sentence before all that has been written.
func (rb *replyBuilder) open(sentence message.Line) {
	rb.Blocks = slices.Insert(rb.Blocks, 0, message.Block{Lines: []message.Line{sentence}})
}

// topLead names the first of the rows shown that has a rank, and all the rows that share it.
func topLead(by leaderboard.Measure, rows []leaderboard.Row, shown []standing) message.Line {
	i := slices.IndexFunc(shown, func(r standing) bool { return r.Rank > 0 })
	if i < 0 {
		return message.Text("None of these has an independent result.")
	}
	first := shown[i]
	var level []string
	for _, r := range rows {
		if r.Rank == first.Rank && r.Model != first.row.Model && !slices.Contains(level, r.Model.Name) {
			level = append(level, r.Model.Name)
		}
	}
	amount := by.Format(first.Score)
	if by.ID == leaderboard.Price.ID {
		amount += " per 1M tokens"
	}
	const most = 2
	return lead(first.Name, "comes first here with %s%s%s.", amount, first.Marks.Aside(), around(", level with ", message.ListFirst(most, level), ""))
}

// savingLead names the greatest saving, of those that keep the model and the first other model.
// Batch is named only where nothing else saves, since it changes how the work is done.
func savingLead(sameModel, others []alternative) message.Line {
	changes := slices.Concat(sameModel, others[:min(len(others), 1)])
	if len(changes) == 0 {
		return message.Textf("Nothing saves %s or more and stays about as good.", percent(advice.MinSaving))
	}
	if prompt := slices.DeleteFunc(slices.Clone(changes), func(a alternative) bool { return a.Kind == advice.Batch }); len(prompt) > 0 {
		changes = prompt
	}
	best := slices.MaxFunc(changes, func(a, b alternative) int { return cmp.Compare(a.Saving, b.Saving) })
	how := "Buying it " + price.Where(best.Offer)
	var asGood string
	switch best.Kind {
	case advice.Caching:
		how = "Caching 75% of the input"
	case advice.LowerEffort:
		how, asGood = "Effort "+string(best.Effort), string(best.Confidence)
	case advice.OtherModel:
		how, asGood = "Moving to "+best.config.Name(), string(best.Confidence)
	}
	return lead(how, "saves %s%s%s%s.", saving(best.Saving), around(", or ", some(best.Monthly, cents), " a month"),
		leaderboard.Estimated.When(best.change.Estimated).Aside(), around(", and is ", asGood, " as good"))
}

// costLead gives the bill that was asked for or, for several workloads, the least and the most.
func costLead(p Purchase, data costData) message.Line {
	if p.Price() == nil {
		return lead(p.Name(), "has no known price.")
	}
	rows := slices.DeleteFunc(slices.Clone(data.Workloads), func(w price.Estimate) bool { return w.TooLong })
	if len(rows) == 0 {
		return lead(p.Name(), "has no room for a request of that size.")
	}
	slices.SortStableFunc(rows, func(a, b price.Estimate) int { return cmp.Compare(billOf(a), billOf(b)) })
	least, most := rows[0], rows[len(rows)-1]
	amount := message.USD(billOf(least)) + " " + billedPer(least)
	if len(rows) > 1 {
		amount = fmt.Sprintf("from %s for %s to %s for %s", amount, least.ID, message.USD(billOf(most)), most.ID)
	}
	terms := billedCaching(least)
	if data.Thinking != nil {
		terms += " and before thinking"
	}
	if p.StandIn {
		terms += ", at a stand-in price"
	}
	return lead(p.Name(), "costs %s, %s%s.", amount, terms, priceMarks(p.Price()).Aside())
}

// billOf is a month's cost where there is a volume, else a request's. It counts only caching that was stated.
func billOf(w price.Estimate) float64 {
	plain := w.Monthly.Or(w.USD)
	if w.StatesCaching() {
		return w.MonthlyCached.Or(w.Cached).Or(plain).V
	}
	return plain.V
}

func billedPer(w price.Estimate) string {
	if w.Monthly.OK {
		return "a month"
	}
	return "a request"
}

func billedCaching(w price.Estimate) string {
	if w.StatesCaching() && w.MonthlyCached.Or(w.Cached).OK {
		return "with your caching"
	}
	return "without caching"
}

// costsLead names the cheapest of several purchases at one workload.
func costsLead(rows []costRow) message.Line {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r costRow) bool { return r.Price() == nil || r.TooLong })
	if len(rows) < 2 {
		return message.Text("Fewer than two of these have a price and room for the request.")
	}
	slices.SortStableFunc(rows, func(a, b costRow) int { return cmp.Compare(billOf(a.Estimate), billOf(b.Estimate)) })
	first, second := rows[0], rows[1]
	bill := func(r costRow) string { return message.USD(billOf(r.Estimate)) + priceMarks(r.Price()).Aside() }
	return lead(first.title(), "costs %s %s for %s %s, against %s for %s.",
		bill(first), billedPer(first.Estimate), Size(first.Workload), billedCaching(first.Estimate), bill(second), second.title())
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
	return lead(m.Name, "has %s, from %s%s %s.%s", count, message.Rates(p.Rates), priceMarks(p).Aside(), price.Where(first.OfferKey), caveat)
}

// endingLead tells of the first of the ends, which come soonest first.
func endingLead(ends []*bench.SellerOffer) message.Line {
	first := ends[0]
	when := string(first.Retires)
	if first.Earliest {
		when += " at the earliest"
	}
	var others string
	if len(ends) > 1 {
		others = fmt.Sprintf(", the first of %d to go", len(ends))
	}
	return lead(endingName(first), "ends at %s on %s%s.", names.SellerName(first.Seller), when, others)
}

// launchLead names the best of the new models.
func (rb *replyBuilder) launchLead(launches []launch) message.Line {
	ranked := slices.DeleteFunc(slices.Clone(launches), func(l launch) bool { return l.Rank == 0 })
	if len(ranked) == 0 {
		return lead(launches[0].Name, "is the newest, and none has an overall rank yet.")
	}
	best := slices.MinFunc(ranked, func(a, b launch) int { return cmp.Compare(a.Rank, b.Rank) })
	by := leaderboard.OfRanking(rb.ranking())
	return lead(best.Name, "is the best of them so far, at #%d overall%s.", best.Rank, rb.showsMeasure(by, by.Best(best.model.Configurations)).Aside())
}

// liftLead names the results that move a score most. The lifts come greatest first.
func liftLead(c *bench.Configuration, lifts []whyLift) message.Line {
	var moves []string
	if len(lifts) > 0 && lifts[0].Lift > 0 {
		moves = append(moves, "lifted most by "+lifts[0].result.Board.Name)
	}
	if last := len(lifts) - 1; last >= 0 && lifts[last].Lift < 0 {
		moves = append(moves, "lowered most by "+lifts[last].result.Board.Name)
	}
	return labelled(c.Name(), around("is ", message.List(moves), "."))
}
