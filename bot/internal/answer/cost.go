package answer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

type costData struct {
	Model     string           `json:"model"`
	Name      string           `json:"name"`
	Offer     *offerJSON       `json:"offer"`    // null for a median
	StandIn   bool             `json:"stand_in"` // no catalogue has what was asked for
	Price     *price.JSON      `json:"price"`
	PerDay    bench.Num        `json:"per_day"`
	Workloads []price.Estimate `json:"workloads"`
	Thinking  *thinkingData    `json:"thinking"` // null where it adds nothing
}

// Cost prices one request of each workload, or of the one given, and a month of them.
func (svc *Service) Cost(_ context.Context, q Question) (Answer, error) {
	u, err := q.Args.Usage()
	if err != nil {
		return Answer{}, err
	}
	if len(u.Names()) > 1 {
		return svc.costs(q, u)
	}
	commandFor := func(name string) string { return "cost " + u.For(name) }
	p, err := svc.findPerToken(u.Name, commandFor)
	if err != nil {
		return Answer{}, err
	}
	u, err = usageFor(u, p)
	if err != nil {
		return Answer{}, err
	}
	rb := svc.newReply(q, commandFor(p.Words()))
	data := costOf(p, u)
	data.Thinking = rb.thinking(p, data.Workloads, u.PerDay)
	rb.Title = "Cost of " + p.Name()
	rb.lines(costLead(p, data))
	if !p.Special() {
		rb.namesakes(p.Model, commandFor)
	}
	rb.lines(rb.purchaseLines(p)...)
	if p.Price() == nil {
		rb.note("The operator can set a price under prices: in the config file.")
		return rb.done(data)
	}
	if len(data.Workloads) == 1 {
		rb.oneCost(data.Workloads[0], u.PerDay)
	} else {
		rb.costTable(data.Workloads, u.PerDay)
	}
	rb.lines(p.warnings(data.Workloads)...)
	rb.lines(data.Thinking.line())
	rb.costNotes(p, u, data.Workloads)
	if !rb.offerTotals(p, u, "cost") && u.PerDay == 0 {
		rb.hint("For a month:", rb.command+" x 5k/day")
	}
	if p.Model.Unlisted {
		return rb.done(data)
	}
	subject := p.Subject()
	if _, err := judged(subject); err == nil {
		rb.button("Cheaper models", "cheaper", u.For(subject.Words()))
	}
	rb.button("All providers", "providers", subject.ID)
	if !p.Special() {
		rb.button("Where the price is from", "model", subject.ID, "on price")
	}
	return rb.done(data)
}

// offerTotals offers to read a request that is too long as a month's tokens.
func (rb *replyBuilder) offerTotals(p Purchase, u command.Usage, name string) bool {
	if p.tooLong(u.Workload) == "" || u.Workload.ID != command.CustomWorkload {
		return false
	}
	u.Workload.ID = bench.Totals
	rb.hint("If those are a month's tokens:", name+" "+u.For(p.Words()))
	return true
}

// billed is the price to bill at. At an effort that thinks, the output pays a dearer reasoning rate if there is one.
func (p Purchase) billed() (quoted *bench.Price, atReasoningRate bool) {
	quoted = p.Price()
	if quoted == nil || p.Effort == "" || p.Effort == bench.EffortNone || p.Effort == bench.EffortDefault {
		return quoted, false
	}
	thinking := *quoted
	thinking.Rates, atReasoningRate = price.AllReasoning(quoted.Rates)
	return &thinking, atReasoningRate
}

func costOf(p Purchase, u command.Usage) costData {
	data := costData{Model: p.Model.ID, Name: p.Model.Name, Offer: toOfferJSON(p.Offer), StandIn: p.StandIn, Price: price.ToJSON(p.Price())}
	if u.PerDay > 0 && u.Workload.ID != bench.Totals {
		data.PerDay = bench.Some(u.PerDay)
	}
	billed, _ := p.billed()
	data.Workloads = price.Estimates(billed, p.Subject().timed(), u.Workloads(), u.PerDay)
	for i := range data.Workloads {
		w := &data.Workloads[i]
		w.TooLong = p.tooLong(w.Workload) != ""
		if u.Caching.Given && !w.StatesCaching() { // "0% cached"
			w.Cached, w.MonthlyCached = w.USD, w.Monthly
		}
	}
	return data
}

// Size writes a workload in words: "agent (60,000 in / 4,000 out)".
func Size(w bench.Workload) string {
	tokens := humanize.Comma(int64(w.In)) + " in / " + humanize.Comma(int64(w.Out)) + " out"
	if w.ID == bench.Totals {
		tokens += " a month"
	}
	if w.CacheRead > 0 {
		tokens += ", " + humanize.Comma(int64(w.CacheRead)) + " cached"
	}
	if w.CacheWrite > 0 {
		tokens += ", " + humanize.Comma(int64(w.CacheWrite)) + " written"
	}
	if w.ID == command.CustomWorkload || w.ID == bench.Totals {
		return tokens
	}
	return w.ID + " (" + tokens + ")"
}

// volume writes a number of requests a day in words, by the month if that is how it was given.
func volume(perDay float64) string {
	if perDay != float64(int64(perDay)) {
		return message.Count(int(math.Round(perDay*bench.DaysPerMonth)), "request") + " a month"
	}
	return message.Count(int(perDay), "request") + " a day"
}

func (rb *replyBuilder) oneCost(w price.Estimate, perDay float64) {
	both := func(plain, cached bench.Num) string {
		if w.StatesCaching() && cached.OK {
			return message.USD(cached.V) + ", or " + message.USD(plain.V) + " without caching"
		}
		return some(plain, message.USD) + around(", or ", some(cached, message.USD), " with caching")
	}
	var atVolume string
	if w.ID != bench.Totals {
		atVolume = ", at " + volume(perDay)
	}
	rb.section(Size(w.Workload),
		Labelled("A request", dotted(both(w.USD, w.Cached), around("about ", some(w.Seconds, seconds), ""))),
		Labelled("A month", around("", both(w.Monthly, w.MonthlyCached), atVolume)))
}

func (rb *replyBuilder) costTable(rows []price.Estimate, perDay float64) {
	title, drop := "One request", 0
	if perDay > 0 {
		title, drop = "One request, and a month at "+volume(perDay), 2
	}
	tabulate(rb, title, rows,
		text("Workload", 0, func(w price.Estimate) string { return w.ID }),
		figure("In/out", 3, func(w price.Estimate) string { return message.ExactTokens(w.In) + "/" + message.ExactTokens(w.Out) }),
		number("Cost", 0, message.USD, func(w price.Estimate) bench.Num { return w.USD }),
		number("Cached", drop, message.USD, func(w price.Estimate) bench.Num { return w.Cached }),
		number("Time", 1, seconds, func(w price.Estimate) bench.Num { return w.Seconds }),
		number("Month", 0, message.USD, func(w price.Estimate) bench.Num { return w.Monthly }),
		number("Cached/mo", 0, message.USD, func(w price.Estimate) bench.Num { return w.MonthlyCached }))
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
