package stack

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// mostChanges is how many rows have their changes spelt out. The table has the best of every row.
const mostChanges = 5

// Message is the report for a terminal or chat. The blocks between stand before its small print.
func (r Report) Message(title string, between ...message.Block) message.Message {
	blocks := []message.Block{
		{Lines: r.summary()},
		{Table: r.table()},
		{Heading: "What ends", Lines: r.ends(), Bullets: true},
		{Heading: "Changes that save most", Lines: r.changeLines(), Bullets: true},
	}
	blocks = append(slices.Concat(blocks, between), message.Block{Lines: r.notes(), Note: true})
	return message.Message{Title: title, Blocks: slices.DeleteFunc(blocks, isEmpty), Credits: r.credits()}
}

func isEmpty(b message.Block) bool { return len(b.Lines) == 0 && b.Table == nil }

// dollars writes a month's amount, in which cents matter only when it is small.
func dollars(usd float64) string {
	switch size := math.Abs(usd); {
	case size >= 100:
		return message.USD(math.Round(usd))
	case size >= 0.1:
		return message.USD(math.Round(100*usd) / 100)
	}
	return message.USD(usd)
}

func dollarsOrBlank(n bench.Num) string {
	if !n.OK {
		return ""
	}
	return dollars(n.V)
}

// share never rounds up to 100%, which would read as free.
func share(part float64) string { return fmt.Sprintf("%.0f%%", 100*min(part, 0.99)) }

func (r Report) where(test func(Row) bool) []Row {
	return slices.DeleteFunc(slices.Clone(r.Rows), func(row Row) bool { return !test(row) })
}

func (r Report) summary() []message.Line {
	var line message.Line
	if r.Monthly.OK {
		line = message.Line{{Text: dollars(r.Monthly.V) + " a month", Bold: true}, {Text: " at today's prices"}}
		if without := len(r.where(func(row Row) bool { return !row.Monthly.OK })); without > 0 {
			line = append(line, message.Span{Text: ", without " + message.Count(without, "model") + " whose volume or price is not known"})
		}
		line = append(line, message.Span{Text: "."})
	}
	if r.Saving.OK {
		line = append(line, message.Span{Text: fmt.Sprintf(" The best change to each model would save %s of that.", dollars(r.Saving.V))})
	}
	return slices.DeleteFunc([]message.Line{line, r.Mention(r.Rules)}, func(l message.Line) bool { return l == nil })
}

func (r Report) table() *message.Table {
	if len(r.Rows) == 0 {
		return nil
	}
	columns := []struct {
		message.Column
		cell func(Row) string
	}{
		{message.Column{Name: "Model"}, Row.title},
		{message.Column{Name: "Seller", Drop: 2}, func(row Row) string { return seller(row.Found) }},
		{message.Column{Name: "A month", Right: true}, func(row Row) string { return dollarsOrBlank(row.Monthly) }},
		{message.Column{Name: "Ends"}, func(row Row) string { return row.End.cell() }},
		{message.Column{Name: "Best change", Drop: 3}, func(row Row) string { return row.best(Change.what) }},
		{message.Column{Name: "Saves", Right: true, Drop: 3}, func(row Row) string { return row.best(Change.saves) }},
		{message.Column{}, func(row Row) string { return r.marks(row.Found.Price()).Symbols() }},
	}
	t := &message.Table{Rows: make([][]string, len(r.Rows))}
	for _, column := range columns {
		if !slices.ContainsFunc(r.Rows, func(row Row) bool { return column.cell(row) != "" }) {
			continue
		}
		t.Columns = append(t.Columns, column.Column)
		for i, row := range r.Rows {
			t.Rows[i] = append(t.Rows[i], column.cell(row))
		}
	}
	return t
}

func (r Report) marks(p *bench.Price) leaderboard.Marks {
	return leaderboard.Evidence{Price: p}.Marks(r.Snapshot)
}

func (row Row) title() string {
	if row.Found.Model == nil || row.Found.StandIn {
		return row.Name
	}
	if o := row.Found.Offer; row.Found.Special() && o.Own && o.Version != "" && o.Retires != o.Model.Retires {
		return o.ID // a snapshot with an end of its own
	}
	return row.Found.Model.Name
}

// subject names a row in a sentence.
func (row Row) subject() string {
	o := row.Found.Offer
	if !row.Found.Special() || row.Found.StandIn {
		return row.title()
	}
	if o.Own && o.Region == "" && o.Mode == bench.Standard {
		return row.title()
	}
	return row.title() + " on " + seller(row.Found)
}

func (row Row) best(text func(Change) string) string {
	if len(row.Changes) == 0 {
		return ""
	}
	return text(row.Changes[0])
}

func seller(f price.Found) string {
	key := f.Asked
	if f.Offer != nil && !f.StandIn {
		key = f.Offer.OfferKey
	}
	if terms := strings.Fields(key.Region + " " + string(key.Mode)); len(terms) > 0 {
		return names.SellerName(key.Seller) + " (" + strings.Join(terms, ", ") + ")"
	}
	return names.SellerName(key.Seller)
}

func (r Report) ends() []message.Line {
	ending := r.where(func(row Row) bool { return row.End.Ends() })
	slices.SortStableFunc(ending, func(a, b Row) int { return cmp.Compare(a.End.cell(), b.End.cell()) })
	var lines []message.Line
	for _, row := range ending {
		text := " " + row.End.When() + ". " + r.successor(row)
		lines = append(lines, message.Line{{Text: row.subject(), Bold: true, URL: row.End.EndURL}, {Text: text}})
	}
	return lines
}

func (r Report) successor(row Row) string {
	e := row.End
	next := e.Successor.Price()
	switch {
	case e.Successor == nil && len(row.Changes) > 0 && row.Changes[0].Kind == advice.OtherModel:
		return fmt.Sprintf("No successor is named; %s is %s as good.", row.Changes[0].Model.Name, row.Changes[0].Confidence)
	case e.Successor == nil:
		return "No successor is named."
	case e.Forbidden:
		return fmt.Sprintf("The rules do not allow its successor, %s.", e.Successor.Name())
	case next == nil:
		return fmt.Sprintf("Its successor is %s, which has no known price.", e.Successor.Name())
	case e.Monthly.OK:
		text := fmt.Sprintf("Its successor, %s, would cost %s a month%s for the same tokens", e.Successor.Name(), dollars(e.Monthly.V), r.marks(next).Aside())
		if row.Monthly.OK {
			text += ", against " + dollars(row.Monthly.V)
		}
		return text + "."
	}
	text := fmt.Sprintf("Its successor, %s, costs %s per 1M tokens%s", e.Successor.Name(), message.Rates(next.Rates), r.marks(next).Aside())
	if now := row.Found.Price(); now != nil {
		text += ", against " + message.Rates(now.Rates)
	}
	return text + "."
}

// changeLines is empty for a stack without volumes, where no change can be said to save most.
func (r Report) changeLines() []message.Line {
	rows := r.where(func(row Row) bool { return len(row.Changes) > 0 && row.Monthly.OK })
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Changes[0].Saved.V, a.Changes[0].Saved.V) })
	var lines []message.Line
	for _, row := range rows[:min(len(rows), mostChanges)] {
		text := " " + message.Capital(r.sentence(row, row.Changes[0]))
		if len(row.Changes) > 1 {
			text += " Or " + r.sentence(row, row.Changes[1])
		}
		lines = append(lines, message.Line{{Text: row.subject() + ":", Bold: true}, {Text: text}})
	}
	return lines
}

// what names a change in a table.
func (c Change) what() string {
	switch c.Kind {
	case advice.Caching:
		return "caching"
	case advice.LowerEffort:
		return "effort " + string(c.Configuration.Effort)
	case advice.OtherSeller:
		return "on " + names.SellerName(c.Offer.Seller)
	case advice.Batch:
		return "batch"
	}
	return c.Configuration.Name()
}

func (c Change) saves() string { return cmp.Or(dollarsOrBlank(c.Saved), share(c.Saving)) }

// sentence says what to do, what that saves, and how sure it is.
func (r Report) sentence(row Row, c Change) string {
	saves := "saves " + c.saves() + " a month"
	if c.Estimated {
		saves = "saves an estimated " + c.saves() + " a month"
	}
	saves += r.marks(c.Price).Aside()
	switch c.Kind {
	case advice.Caching:
		return fmt.Sprintf("caching %s, if three quarters of the input repeats.", saves)
	case advice.Batch:
		return fmt.Sprintf("batch on %s %s, if answers can wait a day.", names.SellerName(c.Offer.Seller), saves)
	case advice.LowerEffort:
		return fmt.Sprintf("%s %s if you now run it at %s, and is %s as good.", c.what(), saves, row.use().Configuration().Effort, c.Confidence)
	case advice.OtherSeller:
		return fmt.Sprintf("buying it %s %s, and is %s as good.", c.what(), saves, c.Confidence)
	}
	where := ""
	if c.AtSeller() {
		where = " on " + seller(price.Found{Offer: c.Offer})
	}
	return fmt.Sprintf("%s%s %s, and is %s as good.", c.what(), where, saves, c.Confidence)
}

func (r Report) notes() []message.Line {
	var lines []message.Line
	var marks leaderboard.Marks
	for _, row := range r.Rows {
		marks |= r.marks(row.Found.Price())
		switch {
		case row.Found.Model == nil:
			lines = append(lines, message.Textf("No catalogue lists %s any more.", row.Name))
		case row.Found.Price() == nil:
			lines = append(lines, message.Textf("No price is known for %s.", row.title()))
		case row.Found.StandIn:
			lines = append(lines, message.Textf("No catalogue prices %s, so %s stands in.", row.Found.Asked, standIn(row.Found)))
		case row.Found.Model.Delisted && !row.Found.Special() && !row.End.Ends():
			lines = append(lines, message.Textf("%s is not in its lab's shop, so it may no longer be sold at this price.", row.title()))
		}
	}
	if marks != 0 {
		lines = append(lines, message.Text(marks.Legend()))
	}
	if slices.ContainsFunc(r.Rows, func(row Row) bool { return len(row.Changes) > 0 }) {
		lines = append(lines, message.Text("Two changes to one model exclude each other, so only the best is added up. "+
			"A model is taken to run at its best effort, and benchmarks are not your work: try a change first."))
	}
	return lines
}

func standIn(f price.Found) string {
	if f.Special() {
		return "the price of " + f.Offer.String()
	}
	return "the list price of " + f.Model.Name
}

// credits names the sources of the prices, the dates and the scores.
func (r Report) credits() message.Line {
	var sources []string
	for _, row := range r.Rows {
		sources = append(sources, leaderboard.Evidence{Price: row.Found.Price()}.Sources()...)
		sources = append(sources, leaderboard.Evidence{Price: row.End.Successor.Price()}.Sources()...)
		sources = append(sources, row.End.EndSource)
		for _, c := range row.Changes {
			sources = append(sources, leaderboard.Evidence{Price: c.Price}.Sources()...)
			if c.Kind == advice.OtherModel || c.Kind == advice.LowerEffort {
				sources = append(sources, leaderboard.Calibrated.Evidence(c.Configuration).Sources()...)
			}
		}
	}
	credits := message.SourceCredits(r.Snapshot, sources...)
	if credits == nil {
		return nil
	}
	return append(message.Credits(credits), message.Span{Text: " · as of " + string(r.Snapshot.Date)})
}
