package answer

import (
	"cmp"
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
	Calibrated   bench.Num     `json:"calibrated"`
	Price        bench.Num     `json:"price"` // the 3:1 blend
	Total        int           `json:"total"`
	Alternatives []alternative `json:"alternatives"`
	Unproven     []string      `json:"unproven"`
}

type alternative struct {
	candidate
	Saving  float64   `json:"saving"` // a share
	Monthly bench.Num `json:"usd_month_saved"`
}

// Cheaper lists models that are about as good as the one named, and cost less.
func (svc *Service) Cheaper(_ context.Context, q Question) (Answer, error) {
	u, err := q.Args.Usage()
	if err != nil {
		return Answer{}, err
	}
	u.Workload = SizeOrChat(u)
	subject, err := svc.findMeasured(u.Name, func(name string) string { return "cheaper " + u.For(name) })
	if err != nil {
		return Answer{}, err
	}
	of, err := judged(subject)
	if err != nil {
		return Answer{}, err
	}
	rb := svc.newReply(q, "cheaper "+u.For(subject.words()))
	found := advice.Cheaper(svc.Snapshot, of, u.Workload)
	data := cheaperData{configRef: refer(of), Calibrated: of.Calibrated.Score, Price: blended(of.Model), Total: len(found), Alternatives: []alternative{}}
	month := price.Monthly(of.Model.Price.Rates, u.Workload, u.PerDay).USD
	for _, a := range found[:min(len(found), mostAdvice)] {
		row := alternative{candidate: rb.candidate(a.Configuration, a.Configuration.Calibrated.Score.V, a.Chance, a.Confidence), Saving: a.Saving}
		if month > 0 {
			row.Monthly = bench.Some(month * a.Saving)
		}
		data.Alternatives = append(data.Alternatives, row)
	}
	cost := message.USD(data.Price.V) + " per 1M tokens, blended 3:1"
	if u.Workload.ID != "" {
		cost = message.USD(price.Cost(of.Model.Price.Rates, u.Workload).USD) + " for " + Size(u.Workload)
		if month > 0 && u.Workload.ID != bench.Totals {
			cost += ", or " + message.USD(month) + " a month at " + volume(u.PerDay)
		}
	}
	rb.Title = "Cheaper than " + of.Name()
	rb.lines("", message.Textf("It has a calibrated score of %s%s and costs %s%s.",
		message.Tenths(data.Calibrated.V), rb.showsScore(of).Aside(), cost, rb.showsPrice(of.Model).Aside()), subject.otherDeal(), rb.retirement(of.Model))
	if !advice.Holds(of.Model, u.Workload) {
		rb.say("That request does not fit its context of %s tokens, and only models with room for it are listed.", contextSize(of.Model))
		rb.mayBeTotals(subject, u, "cheaper")
	}
	rb.alternatives(of, data.Alternatives)
	data.Unproven = rb.unproven(advice.MaybeCheaper(svc.Snapshot, of, u.Workload))
	rb.note("About as good means at most %s calibrated points behind; cheaper means at least %s less. %s Reasoning tokens are not modelled, so try a model on your own work before you switch.",
		command.Number(advice.Margin), percent(advice.MinSaving), adviceRule)
	return rb.done(data)
}

// SizeOrChat is the workload given. A volume needs one, so without any it is chat.
func SizeOrChat(u command.Usage) bench.Workload {
	if u.Workload.ID == "" && u.PerDay > 0 {
		return bench.Workloads[0]
	}
	return u.Workload
}

// judged is the configuration to find alternatives to.
func judged(subject Subject) (*bench.Configuration, error) {
	c := subject.config()
	if subject.Effort == "" {
		c = cmp.Or(advice.Best(subject.Model), leaderboard.Calibrated.Best(subject.Configurations), c)
	}
	switch {
	case c == nil || !c.Calibrated.Score.OK:
		return nil, Refuse("%s has no calibrated score, so I cannot tell what is as good. %s", subject.Name, unranked(c))
	case subject.Price == nil:
		return nil, Refuse("%s has no known price, so I cannot tell what is cheaper.", subject.Name)
	}
	return c, nil
}

func (rb *replyBuilder) alternatives(of *bench.Configuration, rows []alternative) {
	if len(rows) == 0 {
		rb.lines("", message.Line{{Text: "Nothing is about as good for less.", Bold: true}}, rb.nextBest(of))
		return
	}
	best := rows[0]
	rb.lines("", best.recommend(fmt.Sprintf("is %s as good (%s chance) for %s less%s", best.Confidence, odds(best.Chance),
		saving(best.Saving), around(", saving ", some(best.Monthly, message.USD), " a month"))))
	monthly := 0
	if best.Monthly.OK {
		monthly = 1 // dollars take the place of the share
	}
	tabulate(rb, "", rows,
		text("Model", 0, func(a alternative) string { return a.Name }),
		text("Effort", 3, func(a alternative) string { return effortName(a.config) }),
		figure("Cal.", 0, func(a alternative) string { return message.Tenths(a.Score) }),
		figure("n", 4, func(a alternative) string { return positive(a.Coverage) }),
		figure("$/1M", 2, func(a alternative) string { return some(a.Price, message.BareUSD) }),
		figure("Saves", monthly, func(a alternative) string { return saving(a.Saving) }),
		figure("Saves/mo", 0, func(a alternative) string { return some(a.Monthly, message.USD) }),
		figure("Odds", 0, func(a alternative) string { return odds(a.Chance) }),
		text("", 0, func(a alternative) string { return rb.symbols(a.Marks) }))
	rb.note("%s", command.Join("Cal. is the calibrated score, and Odds the chance that a model truly is about as good.", rb.blendNote()))
	rb.compareButton(of, best.config)
}

// nextBest says what saving money would cost, where there is no cheaper equal.
func (rb *replyBuilder) nextBest(of *bench.Configuration) message.Line {
	limit := of.Model.Price.Blended() * (1 - advice.MinSaving)
	if limit <= 0 {
		return nil
	}
	choices := advice.Pick(rb.Snapshot, advice.Limits{MaxPrice: limit})
	if len(choices) == 0 || choices[0].Score >= of.Calibrated.Score.V-advice.Margin { // it failed on this workload's cost or size
		return nil
	}
	next := rb.candidate(choices[0].Configuration, choices[0].Score, 0, "")
	rb.compareButton(of, next.config)
	return next.recommend(fmt.Sprintf("is the best for at least %s less, %s points behind", percent(advice.MinSaving), message.Tenths(of.Calibrated.Score.V-next.Score)))
}

func (rb *replyBuilder) compareButton(a, b *bench.Configuration) {
	rb.button("Compare with "+b.Model.Name, compareCommand(wordsOf([]Subject{{Model: a.Model, Effort: a.Effort}, {Model: b.Model, Effort: b.Effort}})))
}

// saving never rounds up to 100%, which would read as free.
func saving(share float64) string { return percent(min(share, 0.99)) }
