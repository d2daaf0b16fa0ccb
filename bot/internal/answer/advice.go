package answer

import (
	"cmp"
	"context"
	"fmt"

	"benchwatch/bot/internal/syntax"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const mostAdvice = 8

// A candidate is a model that advice offers.
type candidate struct {
	config *bench.Config
	configRef
	Score      float64           `json:"score"` // calibrated, in the category if one was given
	Coverage   int               `json:"coverage"`
	Price      bench.Num         `json:"price"` // the 3:1 blend
	Chance     float64           `json:"chance"`
	Confidence advice.Confidence `json:"confidence"`
	Marks      marks             `json:"marks"`
}

func (s *sheet) candidate(c *bench.Config, score, chance float64, confidence advice.Confidence) candidate {
	return candidate{c, refer(c), score, c.Coverage, blended(c.Model), chance, confidence, modelMarks(c.Model) | s.showsScore(c) | s.showsPrice(c.Model)}
}

// odds writes a chance without claiming certainty.
func odds(chance float64) string {
	switch {
	case chance > 0.99:
		return ">99%"
	case chance < 0.01:
		return "<1%"
	}
	return percent(chance)
}

type pickData struct {
	Category bench.Category `json:"category,omitempty"`
	Total    int            `json:"total"`
	Choices  []candidate    `json:"choices"`
}

// Pick recommends the best models within limits.
func (d *Desk) Pick(_ context.Context, q Question) (Answer, error) {
	p, err := q.Args.Pick()
	if err != nil {
		return Answer{}, err
	}
	s := d.sheet(q, pickCommand(p))
	choices := advice.Pick(d.Snapshot, advice.Limits{Category: p.Category, MaxPrice: p.Under, Open: p.Open, Context: p.Context})
	data := pickData{Category: p.Category, Total: len(choices), Choices: []candidate{}}
	for _, c := range choices[:min(len(choices), mostAdvice)] {
		data.Choices = append(data.Choices, s.candidate(c.Config, c.Score, c.Chance, c.Confidence))
	}
	s.Title = syntax.Join("Best", syntax.If(p.Open, "open"), "models", around("for ", categoryName(p.Category), ""),
		syntax.If(p.Under > 0, "under "+message.USD(p.Under)), syntax.If(p.Context > 0, "with "+message.Tokens(p.Context)+" context"))
	if len(choices) == 0 {
		s.say("No model is within those limits. %s", adviceRule)
		s.loosen(p)
		return s.done(data)
	}
	best := data.Choices[0]
	verdict := fmt.Sprintf("is %s the best of the %d that fit (%s)", best.Confidence, len(choices), odds(best.Chance))
	if len(choices) == 1 {
		verdict = "is the only one that fits"
	} else if best.Confidence == advice.ProbablyNot {
		verdict = fmt.Sprintf("leads the %d that fit, but too narrowly to call (%s)", len(choices), odds(best.Chance))
	}
	s.lines("", labelled(best.config.Name(), fmt.Sprintf("%s, at %s per 1M tokens%s.", verdict, message.Rates(best.config.Model.Price.Rates), best.Marks.aside())))
	tabulate(s, "", data.Choices,
		text("Model", 0, func(c candidate) string { return c.Name }),
		text("Effort", 2, func(c candidate) string { return effortName(c.config) }),
		figure("Cal.", 0, func(c candidate) string { return tenths(c.Score) }),
		figure("n", 3, func(c candidate) string { return positive(c.Coverage) }),
		figure("$/1M", 0, func(c candidate) string { return some(c.Price, shortUSD) }),
		figure("Best", 0, func(c candidate) string { return odds(c.Chance) }),
		figure("Context", 1, func(c candidate) string { return contextSize(c.config.Model) }),
		text("", 0, func(c candidate) string { return s.symbols(c.Marks) }))
	s.note("Cal. is the calibrated score%s, and Best the chance that a model truly is the best of these. %s %s",
		around(" in ", categoryName(p.Category), ""), blendNote, adviceRule)
	s.button("About "+best.Name, "model", best.Model)
	s.button("Cheaper equals", "cheaper", best.Model)
	return s.done(data)
}

const adviceRule = "Advice leaves out models that are unpriced, retiring, or measured by only one publisher."

func pickCommand(p syntax.Pick) string {
	return syntax.Join("pick", string(p.Category), syntax.If(p.Under > 0, "under $"+syntax.Number(p.Under)),
		syntax.If(p.Open, "open"), around("context ", positive(p.Context), ""))
}

// loosen offers the same pick without each of its limits.
func (s *sheet) loosen(p syntax.Pick) {
	for _, o := range []struct {
		label string
		pick  syntax.Pick
	}{
		{"Any price", syntax.Pick{Category: p.Category, Open: p.Open, Context: p.Context}},
		{"Any context", syntax.Pick{Category: p.Category, Open: p.Open, Under: p.Under}},
		{"Closed weights too", syntax.Pick{Category: p.Category, Under: p.Under, Context: p.Context}},
		{"Any task", syntax.Pick{Open: p.Open, Under: p.Under, Context: p.Context}},
	} {
		if o.pick != p {
			s.button(o.label, pickCommand(o.pick))
			s.hint(o.label+":", pickCommand(o.pick))
		}
	}
}

type cheaperData struct {
	configRef
	Calibrated   bench.Num     `json:"calibrated"`
	Price        bench.Num     `json:"price"` // the 3:1 blend
	Total        int           `json:"total"`
	Alternatives []alternative `json:"alternatives"`
}

type alternative struct {
	candidate
	Saving  float64   `json:"saving"` // a share
	Monthly bench.Num `json:"usd_month_saved"`
}

// Cheaper lists models that are about as good as the one named, and cost less.
func (d *Desk) Cheaper(_ context.Context, q Question) (Answer, error) {
	u, err := q.Args.Usage()
	if err != nil {
		return Answer{}, err
	}
	u.Workload = SizeOrChat(u)
	subject, err := d.findMeasured(u.Name, func(name string) string { return "cheaper " + u.For(name) })
	if err != nil {
		return Answer{}, err
	}
	of, err := judged(subject)
	if err != nil {
		return Answer{}, err
	}
	s := d.sheet(q, "cheaper "+u.For(subject.words()))
	found := advice.Cheaper(d.Snapshot, of, u.Workload)
	data := cheaperData{configRef: refer(of), Calibrated: of.Calibrated.Score, Price: blended(of.Model), Total: len(found), Alternatives: []alternative{}}
	month := of.Model.Price.Cost(u.Workload).USD * u.PerDay * bench.DaysPerMonth
	for _, a := range found[:min(len(found), mostAdvice)] {
		row := alternative{candidate: s.candidate(a.Config, a.Config.Calibrated.Score.V, a.Chance, a.Confidence), Saving: a.Saving}
		if month > 0 {
			row.Monthly = bench.Some(month * a.Saving)
		}
		data.Alternatives = append(data.Alternatives, row)
	}
	cost := message.USD(data.Price.V) + " per 1M tokens, blended 3:1"
	if u.Workload.ID != "" {
		cost = message.USD(of.Model.Price.Cost(u.Workload).USD) + " for " + Size(u.Workload)
		cost += syntax.If(month > 0, ", or "+message.USD(month)+" a month at "+Volume(u.PerDay))
	}
	s.Title = "Cheaper than " + of.Name()
	s.lines("", message.Textf("It has a calibrated score of %s%s and costs %s%s.",
		tenths(data.Calibrated.V), s.showsScore(of).aside(), cost, s.showsPrice(of.Model).aside()), s.retirement(of.Model))
	s.alternatives(of, data.Alternatives)
	s.note("About as good means at most %s calibrated points behind; cheaper means at least %s less. %s Reasoning tokens are not modelled, so try a model on your own work before you switch.",
		syntax.Number(advice.Margin), percent(advice.MinSaving), adviceRule)
	return s.done(data)
}

// SizeOrChat is the workload given. A volume needs one, so without any it is chat.
func SizeOrChat(u syntax.Usage) bench.Workload {
	if u.Workload.ID == "" && u.PerDay > 0 {
		return bench.Workloads[0]
	}
	return u.Workload
}

// judged is the configuration to find alternatives to.
func judged(subject Subject) (*bench.Config, error) {
	c := subject.config()
	if subject.Effort == "" {
		c = cmp.Or(advice.Best(subject.Model), bestBy(subject.Configs, bench.Calibrated), c)
	}
	switch {
	case c == nil || !c.Calibrated.Score.OK:
		return nil, Refuse("%s has no calibrated score, so I cannot tell what is as good. %s", subject.Name, unranked(c))
	case subject.Price == nil:
		return nil, Refuse("%s has no known price, so I cannot tell what is cheaper.", subject.Name)
	}
	return c, nil
}

func (s *sheet) alternatives(of *bench.Config, rows []alternative) {
	if len(rows) == 0 {
		s.lines("", labelled("Nothing", "is about as good for less."))
		return
	}
	best := rows[0]
	s.lines("", labelled(best.config.Name(), fmt.Sprintf("is %s as good (%s) for %s less%s%s.", best.Confidence, odds(best.Chance),
		saving(best.Saving), around(", saving ", some(best.Monthly, message.USD), " a month"), best.Marks.aside())))
	monthly := 0
	if best.Monthly.OK {
		monthly = 1 // dollars take the place of the share
	}
	tabulate(s, "", rows,
		text("Model", 0, func(a alternative) string { return a.Name }),
		text("Effort", 3, func(a alternative) string { return effortName(a.config) }),
		figure("Cal.", 0, func(a alternative) string { return tenths(a.Score) }),
		figure("n", 4, func(a alternative) string { return positive(a.Coverage) }),
		figure("$/1M", 2, func(a alternative) string { return some(a.Price, shortUSD) }),
		figure("Saves", monthly, func(a alternative) string { return saving(a.Saving) }),
		figure("Saves/mo", 0, func(a alternative) string { return some(a.Monthly, message.USD) }),
		figure("Odds", 0, func(a alternative) string { return odds(a.Chance) }),
		text("", 0, func(a alternative) string { return s.symbols(a.Marks) }))
	s.note("Odds is the chance that a model truly is about as good. %s", blendNote)
	s.button("Compare with "+best.Name, compareCommand([]string{Subject{of.Model, of.Effort}.words(), Subject{best.config.Model, best.Effort}.words()}))
}

// saving never rounds up to 100%, which would read as free.
func saving(share float64) string { return percent(min(share, 0.99)) }
