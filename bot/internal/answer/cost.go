package answer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

type costData struct {
	Model     string           `json:"model"`
	Name      string           `json:"name"`
	Price     *price.JSON      `json:"price"`
	PerDay    bench.Num        `json:"per_day"`
	Workloads []price.Estimate `json:"workloads"`
}

// Cost prices one request of each workload, or of the one given, and a month of them.
func (svc *Service) Cost(_ context.Context, q Question) (Answer, error) {
	u, err := q.Args.Usage()
	if err != nil {
		return Answer{}, err
	}
	if command.Args(u.Name).Versus() {
		refusal := Refuse("Costs are for one model at a time.")
		refusal.Choices = []Choice{{"compare", "Their prices side by side", "compare " + u.Name}}
		return Answer{}, refusal
	}
	commandFor := func(name string) string { return "cost " + u.For(name) }
	subject, err := svc.FindPerToken(u.Name, commandFor)
	if err != nil {
		return Answer{}, err
	}
	rb := svc.newReply(q, commandFor(subject.words()))
	data := costs(subject, u)
	rb.Title = "Cost of " + subject.Name
	rb.namesakes(subject.Model, commandFor)
	rb.lines("", append(rb.priceLines(subject.Model), subject.otherDeal(), rb.retirement(subject.Model))...)
	if subject.Price == nil {
		rb.note("The operator can set a price under prices: in the config file.")
		return rb.done(data)
	}
	if len(data.Workloads) == 1 {
		rb.oneCost(data.Workloads[0], u.PerDay)
	} else {
		rb.costTable(data.Workloads, u.PerDay)
	}
	rb.costNotes(subject, data.Workloads)
	if !rb.mayBeTotals(subject, u, "cost") && u.PerDay == 0 {
		rb.hint("For a month:", rb.command+" x 5k/day")
	}
	if _, err := judged(subject); err == nil {
		rb.button("Cheaper models", "cheaper", u.For(subject.words()))
	}
	rb.button("Where the price is from", "model", subject.ID, "on price")
	return rb.done(data)
}

// mayBeTotals offers to read a request that the model could not take as a month's tokens.
func (rb *replyBuilder) mayBeTotals(subject Subject, u command.Usage, name string) bool {
	if advice.Holds(subject.Model, u.Workload) || u.Workload.ID != command.CustomWorkload {
		return false
	}
	u.Workload.ID = bench.Totals
	rb.hint("If those are a month's tokens:", name+" "+u.For(subject.words()))
	return true
}

// FindPerToken is Find for commands that count tokens, which image and video models do not.
func (svc *Service) FindPerToken(name string, retry func(string) string) (Subject, error) {
	subject, err := svc.Find(name, retry)
	if err == nil && subject.Media && subject.Price == nil {
		refusal := Refuse("%s is an image or video model, so it has no price per token.", subject.Name)
		refusal.Choices = []Choice{{subject.ID, "Its results and prices", "model " + subject.ID}}
		return Subject{}, refusal
	}
	return subject, err
}

func costs(subject Subject, u command.Usage) costData {
	data := costData{Model: subject.ID, Name: subject.Name, Price: price.ToJSON(subject.Price)}
	if u.PerDay > 0 && u.Workload.ID != bench.Totals {
		data.PerDay = bench.Some(u.PerDay)
	}
	workloads := bench.Workloads
	if u.Workload.ID != "" {
		workloads = []bench.Workload{u.Workload}
	}
	data.Workloads = price.Estimates(subject.Price, subject.timed(), workloads, u.PerDay)
	return data
}

// Size writes a workload in words: "agent (60,000 in / 4,000 out)".
func Size(w bench.Workload) string {
	tokens := humanize.Comma(int64(w.In)) + " in / " + humanize.Comma(int64(w.Out)) + " out"
	switch w.ID {
	case command.CustomWorkload:
		return tokens
	case bench.Totals:
		return tokens + " a month"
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
		return some(plain, message.USD) + around(", or ", some(cached, message.USD), " with caching")
	}
	var atVolume string
	if w.ID != bench.Totals {
		atVolume = ", at " + volume(perDay)
	}
	rb.lines(Size(w.Workload),
		labelled("A request", dotted(both(w.USD, w.Cached), around("about ", some(w.Seconds, seconds), ""))),
		labelled("A month", around("", both(w.Monthly, w.MonthlyCached), atVolume)))
}

func (rb *replyBuilder) costTable(rows []price.Estimate, perDay float64) {
	usd := func(name string, drop int, of func(price.Estimate) bench.Num) column[price.Estimate] {
		return figure(name, drop, func(w price.Estimate) string { return some(of(w), message.USD) })
	}
	title, drop := "One request", 0
	if perDay > 0 {
		title, drop = "One request, and a month at "+volume(perDay), 2
	}
	tabulate(rb, title, rows,
		text("Workload", 0, func(w price.Estimate) string { return w.ID }),
		figure("In/out", 3, func(w price.Estimate) string { return message.ExactTokens(w.In) + "/" + message.ExactTokens(w.Out) }),
		usd("Cost", 0, func(w price.Estimate) bench.Num { return w.USD }),
		usd("Cached", drop, func(w price.Estimate) bench.Num { return w.Cached }),
		figure("Time", 1, func(w price.Estimate) string { return some(w.Seconds, seconds) }),
		usd("Month", 0, func(w price.Estimate) bench.Num { return w.Monthly }),
		usd("Cached/mo", 0, func(w price.Estimate) bench.Num { return w.MonthlyCached }))
}

func (rb *replyBuilder) costNotes(subject Subject, rows []price.Estimate) {
	var warnings []message.Line
	for _, w := range rows {
		var which string
		if len(rows) > 1 {
			which = w.ID + " "
		}
		if w.Tier > 0 {
			warnings = append(warnings, message.Textf("The %srequest is over %s input tokens, so it is priced at the long-context tier.", which, message.Tokens(w.Tier)))
		}
		if !advice.Holds(subject.Model, w.Workload) {
			warnings = append(warnings, message.Textf("The %srequest does not fit the model's context of %s tokens.", which, message.Tokens(subject.Context)))
		}
	}
	rb.lines("", warnings...)

	caching := "No cache price is listed."
	if slices.ContainsFunc(rows, func(w price.Estimate) bool { return w.Cached.OK || w.MonthlyCached.OK }) {
		caching = "With caching, 75% of the input is at the cache price."
	}
	timing := "No speed is known" + around(" at ", string(subject.Effort), " effort") + ", so there is no time."
	if c := subject.timed(); rows[0].Seconds.OK {
		timing = fmt.Sprintf("Times are at %s effort%s.", cmp.Or(effortName(c), "the default"), rb.shows(leaderboard.Evidence{Speed: c.SpeedOrigins}).Aside())
	}
	if rows[0].ID == bench.Totals {
		timing = ""
		if len(subject.Price.Tiers) > 0 {
			timing = "No request is taken to reach the long-context tier."
		}
	}
	var month string
	if rows[0].Monthly.OK {
		month = "A month is 30 days."
	}
	rb.note("%s", command.Join("Reasoning tokens and batch prices are not modelled.", caching, timing,
		month))
}
