package answer

import (
	"cmp"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

// maxSideBySide keeps the notes on each model within one message.
const maxSideBySide = 6

// costsData is the first model's costs, and those of all.
type costsData struct {
	costData
	Models []costData `json:"models"`
}

// costRow is one purchase, with its cost at the first of the workloads and at all of them.
type costRow struct {
	Purchase
	price.Estimate
	workloads []price.Estimate
}

// costs prices the same usage on several models or offers.
func (svc *Service) costs(q Question, u command.Usage) (Answer, error) {
	typed := u.Names()
	if len(typed) > maxSideBySide {
		return Answer{}, Refuse("I can price at most %d models side by side.", maxSideBySide)
	}
	commandFor := func(names []string) string { return "cost " + u.For(strings.Join(names, " vs ")) }
	purchases, words, err := findEach(svc.findPerToken, typed, commandFor)
	if err != nil {
		return Answer{}, err
	}
	u, err = usageFor(u, purchases...)
	if err != nil {
		return Answer{}, err
	}
	var data costsData
	var rows []costRow
	for _, p := range purchases {
		cost := costOf(p, u)
		data.Models = append(data.Models, cost)
		rows = append(rows, costRow{p, cost.Workloads[0], cost.Workloads})
	}
	data.costData = data.Models[0]

	rb := svc.newReply(q, commandFor(words))
	rb.Title = "Costs side by side"
	rb.lines(costsLead(rows))
	const asGiven = "Only the tokens given are priced, and models think at different lengths."
	switch {
	case !slices.ContainsFunc(purchases, Purchase.writes):
		rb.costRows(rows, u.PerDay)
		rb.note(embeddingNote)
	case len(data.Workloads) == 1:
		rb.note(asGiven)
		rb.costRows(rows, u.PerDay)
		rb.note(cachingNote(u, true))
	default:
		rb.note(asGiven)
		rb.costGrid(rows, u.PerDay)
		rb.hint("One workload, with caching:", "cost "+u.For(strings.Join(words, " vs ")+" agent"))
	}
	rb.costCaveats(rows)
	return rb.done(data)
}

func (r costRow) title() string { return r.Name() + around(" (", string(r.Effort), ")") }

func (rb *replyBuilder) purchaseColumn() column[costRow] {
	return text("Model", 0, func(r costRow) string { return command.Join(r.title(), rb.symbols(rb.showsPrice(r.Price()))) })
}

// phoneDrops has a narrow screen keep the lightest workload and the heaviest.
var phoneDrops = map[string]int{"code-edit": 1, "summary": 2, "extraction": 3}

// costGrid gives each purchase's bill for each of the workloads.
func (rb *replyBuilder) costGrid(rows []costRow, perDay float64) {
	columns := []column[costRow]{rb.purchaseColumn()}
	for i, w := range rows[0].workloads {
		columns = append(columns, number(w.ID, phoneDrops[w.ID], message.USD, func(r costRow) bench.Num {
			return bench.Num{V: billOf(r.workloads[i]), OK: r.Price() != nil}
		}))
	}
	period, caching := "One request", "without caching"
	if perDay > 0 {
		period = "A month at " + volume(perDay)
	}
	if rows[0].StatesCaching() {
		caching = "with your caching where there is a cache price"
	}
	tabulate(rb, period+", "+caching, rows, columns...)
}

// costRows gives each purchase's figures for the one workload.
func (rb *replyBuilder) costRows(rows []costRow, perDay float64) {
	w := rows[0].Workload
	heading, drop := Size(w), 0
	if perDay > 0 && w.ID != bench.Totals {
		heading, drop = heading+", and a month at "+volume(perDay), 2
	}
	tabulate(rb, heading, rows,
		rb.purchaseColumn(),
		number("Cost", 0, message.USD, func(r costRow) bench.Num { return r.USD }),
		number("Cached", drop, message.USD, func(r costRow) bench.Num { return r.Cached }),
		number("Time", 3, seconds, func(r costRow) bench.Num { return r.Seconds }),
		number("Month", 0, message.USD, func(r costRow) bench.Num { return r.Monthly }),
		number("Cached/mo", 1, message.USD, func(r costRow) bench.Num { return r.MonthlyCached }))
}

func (rb *replyBuilder) costCaveats(rows []costRow) {
	var lines []message.Line
	for _, p := range rows {
		caveats := []message.Line{p.standIn(), rb.endOf(p.Found)}
		if p.Price() == nil {
			caveats = append(caveats, message.Text("No source lists a pay-per-token price."))
		}
		for _, line := range Filled(append(caveats, p.warnings(p.workloads)...)...) {
			lines = append(lines, append(message.Text(p.Name()+": "), line...))
		}
	}
	rb.lines(lines...)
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
