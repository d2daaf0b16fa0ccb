package answer

import (
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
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

// costRow is one purchase at one workload.
type costRow struct {
	Purchase
	price.Estimate
}

// costs prices the same usage on several models or offers.
func (svc *Service) costs(q Question, u command.Usage) (Answer, error) {
	typed := u.Names()
	if len(typed) > maxSideBySide {
		return Answer{}, Refuse("I can price at most %d models side by side.", maxSideBySide)
	}
	commandFor := func(names []string) string { return "cost " + u.For(strings.Join(names, " vs ")) }
	purchases := make([]Purchase, len(typed))
	var data costsData
	for i, name := range typed {
		p, err := svc.findPerToken(name, func(name string) string {
			return commandFor(slices.Concat(typed[:i], []string{name}, typed[i+1:]))
		})
		if err != nil {
			return Answer{}, err
		}
		purchases[i], typed[i] = p, p.Words()
		data.Models = append(data.Models, costOf(p, u))
	}
	data.costData = data.Models[0]

	rb := svc.newReply(q, commandFor(typed))
	rb.Title = "Costs side by side"
	for w := range data.Workloads {
		rows := make([]costRow, len(purchases))
		for i, p := range purchases {
			rows[i] = costRow{p, data.Models[i].Workloads[w]}
		}
		if w == 0 {
			rb.lines("", costsLead(rows))
		}
		rb.costRows(rows, u.PerDay)
	}
	rb.costRowNotes(purchases, data.Models)
	rb.note("%s", command.Join("Only the tokens given are priced, and models think at different lengths.", cachingNote(u, true)))
	return rb.done(data)
}

func (r costRow) title() string { return r.Name() + around(" (", string(r.Effort), ")") }

func (rb *replyBuilder) costRows(rows []costRow, perDay float64) {
	usd := func(name string, drop int, of func(costRow) bench.Num) column[costRow] {
		return figure(name, drop, func(r costRow) string { return some(of(r), message.USD) })
	}
	w := rows[0].Workload
	heading, drop := Size(w), 0
	if perDay > 0 && w.ID != bench.Totals {
		heading, drop = heading+", and a month at "+volume(perDay), 2
	}
	tabulate(rb, heading, rows,
		text("Model", 0, func(r costRow) string {
			return r.title() + around(" ", rb.symbols(rb.shows(leaderboard.Evidence{Price: r.Price()})), "")
		}),
		usd("Cost", 0, func(r costRow) bench.Num { return r.USD }),
		usd("Cached", drop, func(r costRow) bench.Num { return r.Cached }),
		figure("Time", 3, func(r costRow) string { return some(r.Seconds, seconds) }),
		usd("Month", 0, func(r costRow) bench.Num { return r.Monthly }),
		usd("Cached/mo", 1, func(r costRow) bench.Num { return r.MonthlyCached }))
}

func (rb *replyBuilder) costRowNotes(purchases []Purchase, costs []costData) {
	var lines []message.Line
	for i, p := range purchases {
		caveats := []message.Line{p.standIn(), rb.endOf(p.Found)}
		if p.Price() == nil {
			caveats = append(caveats, message.Text("No source lists a pay-per-token price."))
		}
		caveats = append(caveats, p.warnings(costs[i].Workloads)...)
		for _, line := range caveats {
			if len(line) > 0 {
				lines = append(lines, append(message.Text(p.Name()+": "), line...))
			}
		}
	}
	rb.lines("", lines...)
}
