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
	"benchwatch/internal/leaderboard"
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
	rb := svc.newReply(q, commandFor(p.Words()))
	data := costOf(p, u)
	data.Thinking = rb.thinking(p, data.Workloads, u.PerDay)
	rb.Title = "Cost of " + p.Name()
	rb.lines("", costLead(p, data))
	if !p.Special() {
		rb.namesakes(p.Model, commandFor)
	}
	rb.lines("", rb.purchaseLines(p)...)
	if p.Price() == nil {
		rb.note("The operator can set a price under prices: in the config file.")
		return rb.done(data)
	}
	if len(data.Workloads) == 1 {
		rb.oneCost(data.Workloads[0], u.PerDay)
	} else {
		rb.costTable(data.Workloads, u.PerDay)
	}
	rb.lines("", p.warnings(data.Workloads)...)
	rb.lines("", data.Thinking.line())
	rb.costNotes(p, u, data.Workloads)
	if !rb.offerTotals(p, u, "cost") && u.PerDay == 0 {
		rb.hint("For a month:", rb.command+" x 5k/day")
	}
	if p.Model.Unlisted {
		return rb.done(data)
	}
	subject := p.Subject()
	if _, err := judged(subject); err == nil {
		rb.button("Cheaper models", "cheaper", u.For(subject.words()))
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

// findPerToken is FindPurchase for commands that count tokens.
func (svc *Service) findPerToken(name string, retry func(string) string) (Purchase, error) {
	p, err := svc.FindPurchase(name, retry)
	if err != nil {
		return Purchase{}, err
	}
	return p, p.CountsTokens()
}

// CountsTokens refuses an image or video model, which has no price per token.
func (p Purchase) CountsTokens() error {
	if m := p.Model; m.Media && p.Price() == nil {
		refusal := Refuse("%s is an image or video model, so it has no price per token.", m.Name)
		refusal.Choices = []Choice{{m.ID, "Its results and prices", "model " + m.ID}}
		return refusal
	}
	return nil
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

// tooLongLine warns of a request that the seller would refuse. which names it among several.
func (p Purchase) tooLongLine(w bench.Workload, which string) message.Line {
	return labelled("Too long:", around("the "+which+"request ", p.tooLong(w), ", so it would be refused."))
}

// warnings tell of the requests that are too long, or that pay more than the base rates.
func (p Purchase) warnings(rows []price.Estimate) []message.Line {
	var lines []message.Line
	for _, w := range rows {
		var which string
		if len(rows) > 1 {
			which = w.ID + " "
		}
		lines = append(lines, p.tooLongLine(w.Workload, which))
		if w.Tier > 0 {
			lines = append(lines, message.Textf("The %srequest is over %s input tokens, so it is priced at the long-context tier.", which, message.Tokens(w.Tier)))
		} else if p.mayLackTier(w.Workload) {
			lines = append(lines, message.Textf("At the standard price the %srequest would reach a long-context tier. None is listed for this mode, so it may cost more.", which))
		}
	}
	if _, atReasoningRate := p.billed(); atReasoningRate {
		lines = append(lines, message.Text("The cost is up to what is shown: all of the output is priced at the reasoning rate."))
	}
	return lines
}

// mayLackTier reports whether a request in another mode would reach a tier in the standard one.
func (p Purchase) mayLackTier(w bench.Workload) bool {
	if !p.Special() || !p.Offer.Setting {
		return false
	}
	key := p.Offer.OfferKey
	key.Mode = bench.Standard
	standard := p.Model.Offer(key)
	return standard != nil && price.Cost(standard.Rates, w).Tier > 0
}

func cachingNote(u command.Usage, hasCachePrice bool) string {
	switch {
	case !hasCachePrice:
		return "No cache price is listed."
	case u.Caching.Given:
		return "Cached and written tokens are part of the input."
	}
	return "With caching, 75% of the input is at the cache price."
}

func (rb *replyBuilder) costNotes(p Purchase, u command.Usage, rows []price.Estimate) {
	rates := p.Price().Rates
	notes := []string{cachingNote(u, slices.ContainsFunc(rows, func(w price.Estimate) bool { return w.Cached.OK || w.MonthlyCached.OK }))}
	if rows[0].CacheWrite > 0 && !rates.CacheWrite.OK {
		notes = append(notes, "No rate is listed for writing to the cache, so that is priced as plain input.")
	}
	switch c := p.Subject().timed(); {
	case rows[0].ID == bench.Totals:
		if len(rates.Tiers) > 0 {
			notes = append(notes, "No request is taken to reach the long-context tier.")
		}
		if rates.RequestFee > 0 {
			notes = append(notes, "The fee on each request is left out, since their number is not given.")
		}
	case rows[0].Seconds.OK:
		notes = append(notes, fmt.Sprintf("Times are at %s effort%s.", cmp.Or(effortName(c), "the default"), rb.shows(leaderboard.Evidence{Speed: c.SpeedOrigins}).Aside()))
	default:
		notes = append(notes, "No speed is known"+around(" at ", string(p.Effort), " effort")+".")
	}
	if rows[0].Monthly.OK {
		notes = append(notes, "A month is 30 days.")
	}
	rb.note("%s", command.Join(notes...))
}
