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
	"benchwatch/internal/measure"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

type costData struct {
	Model     string         `json:"model"`
	Name      string         `json:"name"`
	Price     *bench.Price   `json:"price"`
	PerDay    bench.Num      `json:"per_day"`
	Workloads []workloadCost `json:"workloads"`
}

type workloadCost struct {
	bench.Workload
	USD           bench.Num `json:"usd"`
	Cached        bench.Num `json:"usd_cached"`
	Seconds       bench.Num `json:"seconds"`
	Monthly       bench.Num `json:"usd_month"`
	MonthlyCached bench.Num `json:"usd_month_cached"`
	Tier          int       `json:"tier,omitempty"` // the long-context threshold that it passes
}

// Cost prices one request of each workload, or of the one given, and a month of them.
func (d *Service) Cost(_ context.Context, q Question) (Answer, error) {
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
	subject, err := d.FindPerToken(u.Name, commandFor)
	if err != nil {
		return Answer{}, err
	}
	s := d.sheet(q, commandFor(subject.words()))
	data := costs(subject, u)
	s.Title = "Cost of " + subject.Name
	s.namesakes(subject.Model, commandFor)
	s.lines("", append(s.priceLines(subject.Model), subject.otherDeal(), s.retirement(subject.Model))...)
	if subject.Price == nil {
		s.note("The operator can set a price under prices: in the config file.")
		return s.done(data)
	}
	if len(data.Workloads) == 1 {
		s.oneCost(data.Workloads[0], u.PerDay)
	} else {
		s.costTable(data.Workloads, u.PerDay)
	}
	s.costNotes(subject, data.Workloads)
	if !s.mayBeTotals(subject, u, "cost") && u.PerDay == 0 {
		s.hint("For a month:", s.command+" x 5k/day")
	}
	if _, err := judged(subject); err == nil {
		s.button("Cheaper models", "cheaper", u.For(subject.words()))
	}
	s.button("Where the price is from", "model", subject.ID, "on price")
	return s.done(data)
}

// mayBeTotals offers to read a request that the model could not take as a month's tokens.
func (s *sheet) mayBeTotals(subject Subject, u command.Usage, name string) bool {
	if advice.Holds(subject.Model, u.Workload) || u.Workload.ID != command.CustomWorkload {
		return false
	}
	u.Workload.ID = bench.Totals
	s.hint("If those are a month's tokens:", name+" "+u.For(subject.words()))
	return true
}

// FindPerToken is Find for commands that count tokens, which image and video models do not.
func (d *Service) FindPerToken(name string, retry func(string) string) (Subject, error) {
	subject, err := d.Find(name, retry)
	if err == nil && subject.Media && subject.Price == nil {
		refusal := Refuse("%s is an image or video model, so it has no price per token.", subject.Name)
		refusal.Choices = []Choice{{subject.ID, "Its results and prices", "model " + subject.ID}}
		return Subject{}, refusal
	}
	return subject, err
}

func costs(subject Subject, u command.Usage) costData {
	data := costData{Model: subject.ID, Name: subject.Name, Price: subject.Price}
	totals := u.Workload.ID == bench.Totals
	if u.PerDay > 0 && !totals {
		data.PerDay = bench.Some(u.PerDay)
	}
	workloads := bench.Workloads
	if u.Workload.ID != "" {
		workloads = []bench.Workload{u.Workload}
	}
	for _, w := range workloads {
		row := workloadCost{Workload: w}
		if c := subject.timed(); c != nil {
			row.Seconds = c.Speed.Seconds(w)
		}
		if subject.Price != nil {
			cost := price.Cost(subject.Price.Rates, w)
			row.USD, row.Cached, row.Tier = bench.Some(cost.USD), cost.Cached, cost.Tier
		}
		if month := u.PerDay * bench.DaysPerMonth; month > 0 {
			row.Monthly, row.MonthlyCached = row.USD.Times(month), row.Cached.Times(month)
		}
		if totals { // nothing is known of one request
			row.Monthly, row.MonthlyCached = row.USD, row.Cached
			row.USD, row.Cached, row.Seconds = bench.Num{}, bench.Num{}, bench.Num{}
		}
		data.Workloads = append(data.Workloads, row)
	}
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

func (s *sheet) oneCost(w workloadCost, perDay float64) {
	both := func(plain, cached bench.Num) string {
		return some(plain, message.USD) + around(", or ", some(cached, message.USD), " with caching")
	}
	s.lines(Size(w.Workload),
		labelled("A request", dotted(both(w.USD, w.Cached), around("about ", some(w.Seconds, seconds), ""))),
		labelled("A month", around("", both(w.Monthly, w.MonthlyCached), command.If(w.ID != bench.Totals, ", at "+volume(perDay)))))
}

func (s *sheet) costTable(rows []workloadCost, perDay float64) {
	usd := func(name string, drop int, of func(workloadCost) bench.Num) column[workloadCost] {
		return figure(name, drop, func(w workloadCost) string { return some(of(w), message.USD) })
	}
	title, drop := "One request", 0
	if perDay > 0 {
		title, drop = "One request, and a month at "+volume(perDay), 2
	}
	tabulate(s, title, rows,
		text("Workload", 0, func(w workloadCost) string { return w.ID }),
		figure("In/out", 3, func(w workloadCost) string { return brief(w.In) + "/" + brief(w.Out) }),
		usd("Cost", 0, func(w workloadCost) bench.Num { return w.USD }),
		usd("Cached", drop, func(w workloadCost) bench.Num { return w.Cached }),
		figure("Time", 1, func(w workloadCost) string { return some(w.Seconds, seconds) }),
		usd("Month", 0, func(w workloadCost) bench.Num { return w.Monthly }),
		usd("Cached/mo", 0, func(w workloadCost) bench.Num { return w.MonthlyCached }))
}

func (s *sheet) costNotes(subject Subject, rows []workloadCost) {
	var warnings []message.Line
	for _, w := range rows {
		name := command.If(len(rows) > 1, w.ID+" ")
		if w.Tier > 0 {
			warnings = append(warnings, message.Textf("The %srequest is over %s input tokens, so it is priced at the long-context tier.", name, message.Tokens(w.Tier)))
		}
		if !advice.Holds(subject.Model, w.Workload) {
			warnings = append(warnings, message.Textf("The %srequest does not fit the model's context of %s tokens.", name, message.Tokens(subject.Context)))
		}
	}
	s.lines("", warnings...)

	caching := "No cache price is listed."
	if slices.ContainsFunc(rows, func(w workloadCost) bool { return w.Cached.OK || w.MonthlyCached.OK }) {
		caching = "With caching, 75% of the input is at the cache price."
	}
	timing := "No speed is known" + around(" at ", string(subject.Effort), " effort") + ", so there is no time."
	if c := subject.timed(); rows[0].Seconds.OK {
		timing = fmt.Sprintf("Times are at %s effort%s.", cmp.Or(effortName(c), "the default"), s.shows(measure.Evidence{Speed: c.SpeedOrigins}).aside())
	}
	if rows[0].ID == bench.Totals {
		timing = command.If(len(subject.Price.Tiers) > 0, "No request is taken to reach the long-context tier.")
	}
	s.note("%s", command.Join("Reasoning tokens and batch prices are not modelled.", caching, timing,
		command.If(rows[0].Monthly.OK, "A month is 30 days.")))
}
