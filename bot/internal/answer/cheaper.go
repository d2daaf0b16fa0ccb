package answer

import (
	"context"
	"fmt"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
)

type cheaperData struct {
	configRef
	Calibrated bench.Num      `json:"calibrated"`
	Price      bench.Num      `json:"price"` // the 3:1 blend
	TaskUSD    bench.Num      `json:"task_usd"`
	Category   bench.Category `json:"category,omitempty"`
	USD        float64        `json:"usd"` // the bill that savings are shares of
	Monthly    bench.Num      `json:"usd_month"`
	Assumes    []string       `json:"assumes"`

	SameModel    []alternative `json:"same_model"`
	Total        int           `json:"total"`
	Alternatives []alternative `json:"alternatives"` // other models
	Unproven     []string      `json:"unproven"`
}

// Cheaper lists the ways to pay less for a model's work: first those that keep the model, then other models.
func (svc *Service) Cheaper(_ context.Context, q Question) (Answer, error) {
	args, limits, err := svc.cutFilter(q.Args)
	if err != nil {
		return Answer{}, err
	}
	u, err := args.Usage()
	if err != nil {
		return Answer{}, err
	}
	if u.PerDay > 0 {
		u.Workload = u.Workloads()[0] // chat, unless one was given
	}
	if u.Caching.Given && u.Workload.ID == "" {
		return Answer{}, Refuse("Caching needs a workload or a size, as in agent 90%% cached.")
	}
	u.Name, limits = svc.cutLimits(u.Name, limits)
	commandFor := func(name string) string { return "cheaper " + u.For(command.Join(name, limitWords(limits))) }
	p, err := svc.findJudged(u.Name, commandFor)
	if err != nil {
		return Answer{}, err
	}
	rb := svc.newReply(q, commandFor(p.Words()))
	use, limits := p.use(u).Settle(limits)
	of := use.Configuration()
	rb.Title = command.Join("Cheaper than", of.Name(), p.where(), svc.limitTitle(limits))
	limits = rb.obey(q.Rules, limits)
	rb.lines(rb.billLine(use, limits.Category), p.standIn(), rb.endOf(p.Found))
	if tooLong := p.tooLong(u.Workload); tooLong != "" {
		rb.say("That request %s, and only models with room for it are listed.", tooLong)
		rb.offerTotals(p, u, "cheaper")
	}

	data := cheaperData{
		configRef: refer(of), Calibrated: of.Calibrated.Score, Price: bench.Some(use.Price().Blended()), TaskUSD: of.TaskCost.USD,
		Category: limits.Category, USD: use.Bill(), Monthly: use.Monthly(use.Bill()), Assumes: assumptions(use),
		SameModel: []alternative{}, Alternatives: []alternative{},
	}
	for _, change := range advice.Changes(svc.Snapshot, use, limits) {
		if change.Kind != advice.OtherModel {
			data.SameModel = append(data.SameModel, rb.alternative(change, use))
			continue
		}
		data.Total++
		if data.Total <= mostAdvice {
			data.Alternatives = append(data.Alternatives, rb.alternative(change, use))
		}
	}
	var assumedEffort string
	if p.Effort == "" && of.Effort != bench.EffortDefault && len(of.Model.Configurations) > 1 {
		data.Assumes = append(data.Assumes, fmt.Sprintf("Your effort is taken to be %s, its best. If it is another, put that after the name.", of.Effort))
		assumedEffort = "Assumes " + string(of.Effort) + " effort."
	}
	rb.open(savingLead(data.SameModel, data.Alternatives))
	rb.sameModel(data.SameModel, use, limits.Category)
	rb.otherModels(data.Alternatives, use, limits)
	rb.falseSavings(use, limits)
	data.Unproven = rb.unproven(advice.MaybeCheaper(svc.Snapshot, use, limits))
	rb.note(assumedEffort, "Bills scale with the tokens spent on a task. Savings do not add up.")
	rb.hint("More:", "help cheaper")
	return rb.done(data)
}

// findJudged is findPerToken for a purchase that has a score, at the effort named, and a bill.
func (svc *Service) findJudged(name string, retry func(string) string) (Purchase, error) {
	p, err := svc.findPerToken(name, retry)
	if err != nil {
		return Purchase{}, err
	}
	subject := p.Subject()
	if subject.Effort != "" && subject.config() == nil {
		return Purchase{}, unmeasured(subject, retry)
	}
	subject.Model = p.priced()
	if _, err := judged(subject); err != nil {
		return Purchase{}, err
	}
	if p.Price().Blended() == 0 {
		return Purchase{}, Refuse("%s is free, so nothing is cheaper.", p.Name())
	}
	return p, nil
}

func (p Purchase) use(u command.Usage) advice.Use {
	use := advice.Use{Model: p.Model, Effort: p.Effort, Workload: u.Workload, PerDay: u.PerDay, Uncached: u.Caching.Given && !u.Workload.StatesCaching()}
	if p.Special() {
		use.Offer = p.Offer
	}
	return use
}

// judged is the configuration to find alternatives to.
func judged(subject Subject) (*bench.Configuration, error) {
	c := subject.config()
	if best := leaderboard.Calibrated.Best(subject.Configurations); subject.Effort == "" && best != nil {
		c = best
	}
	switch {
	case c == nil || !c.Calibrated.Score.OK:
		return nil, Refuse("%s has no calibrated score, so I cannot tell what is as good. %s", subject.Name, unranked(c))
	case subject.Price == nil:
		return nil, Refuse("%s has no known price, so I cannot tell what is cheaper.", subject.Name)
	}
	return c, nil
}

// billLine says what the model scores and costs today.
func (rb *replyBuilder) billLine(u advice.Use, category bench.Category) message.Line {
	of := u.Configuration()
	where := "overall"
	if category != "" && leaderboard.CalibratedIn(category).Best(u.Model.Configurations) != nil {
		where = "in " + categoryName(category)
	}
	evidence := leaderboard.Evidence{Price: u.Price()}
	cost := message.USD(u.Bill()) + " for " + Size(u.Workload)
	switch month := u.Monthly(u.Bill()); {
	case u.IsTask():
		evidence = evidence.And(leaderboard.TaskCost.Evidence(of))
		cost = "about " + leaderboard.TaskCost.Format(u.Bill()) + " a task"
	case month.OK && u.Workload.ID != bench.Totals:
		cost += ", or " + message.USD(month.V) + " a month at " + volume(u.PerDay)
	}
	return message.Textf("It scores %s %s%s and costs %s%s%s.",
		message.Tenths(advice.Score(of, category).V), where, rb.showsScore(of).Aside(), cost, rb.shows(evidence).Aside(), billCaching(u))
}

// billCaching is the caching that the bill assumes, to stand beside it.
func billCaching(u advice.Use) string {
	if u.Uncached {
		return ", with no caching"
	}
	return around(fmt.Sprintf(", if %d%% of the input is cached (", price.CachedPercent), withoutCaching(u), " if none is)")
}

// withoutCaching is what a bill that assumes caching would be with none. It is "" for any other bill.
func withoutCaching(u advice.Use) string {
	amount := price.Cost(u.Price().Rates, u.Workload)
	if !u.AssumesCaching() || !amount.Cached.OK {
		return ""
	}
	return message.USD(u.Monthly(amount.USD).Or(bench.Some(amount.USD)).V)
}

// assumptions says in full, for JSON, what the bill and the savings take for granted.
func assumptions(u advice.Use) []string {
	if u.IsTask() {
		return []string{"Savings are in task cost, which counts the tokens that each model spends on the same task, thinking included."}
	}
	var said []string
	switch uncached := withoutCaching(u); {
	case u.Uncached:
		said = append(said, "Costs assume no caching.")
	case u.Workload.StatesCaching():
		said = append(said, "Costs assume your caching, wherever there is a cache price.")
	case uncached != "":
		said = append(said, fmt.Sprintf("Costs assume that %d%% of the input is cached, wherever there is a cache price. With no caching you pay %s: turn it on first.",
			price.CachedPercent, uncached))
	}
	if u.IsAgent() {
		return append(said, "An agent's whole bill is scaled by the tokens that each model and effort spends on a task.")
	}
	return append(said, "Your output tokens are taken to include thinking, and are scaled by what each model and effort spends on a task.")
}
