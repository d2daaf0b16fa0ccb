package answer

import (
	"context"
	"fmt"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/message"
)

const mostAdvice = 8

// A candidate is a model that advice offers.
type candidate struct {
	config *bench.Configuration
	configRef
	Score      float64           `json:"score"` // calibrated, in the category if one was given
	Coverage   int               `json:"coverage"`
	Price      bench.Num         `json:"price"` // the 3:1 blend
	Chance     float64           `json:"chance"`
	Confidence advice.Confidence `json:"confidence"`
	Marks      marks             `json:"marks"`
}

func (s *sheet) candidate(c *bench.Configuration, score, chance float64, confidence advice.Confidence) candidate {
	return candidate{c, refer(c), score, c.Coverage, blended(c.Model), chance, confidence, modelMarks(c.Model) | s.showsScore(c) | s.showsPrice(c.Model)}
}

// recommend makes the sentence about a candidate, with each caveat beside what it is about.
func (c candidate) recommend(verdict string) message.Line {
	price := c.config.Model.Price
	ofModel := c.Marks &^ priceMarks(price)
	return message.Line{{Text: c.config.Name(), Bold: true},
		{Text: fmt.Sprintf("%s %s. It costs %s per 1M tokens%s.", ofModel.aside(), verdict, message.Rates(price.Rates), priceMarks(price).aside())}}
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
	Unproven []string       `json:"unproven"`
}

// Pick recommends the best models within limits.
func (d *Service) Pick(_ context.Context, q Question) (Answer, error) {
	p, err := q.Args.Pick()
	if err != nil {
		return Answer{}, err
	}
	s := d.sheet(q, pickCommand(p))
	limits := advice.Limits{Category: p.Category, MaxPrice: p.Under, Open: p.Open, Context: p.Context}
	choices := advice.Pick(d.Snapshot, limits)
	unproven := advice.MaybeBest(d.Snapshot, limits, choices)
	data := pickData{Category: p.Category, Total: len(choices), Choices: []candidate{}}
	for _, c := range choices[:min(len(choices), mostAdvice)] {
		data.Choices = append(data.Choices, s.candidate(c.Configuration, c.Score, c.Chance, c.Confidence))
	}
	s.Title = command.Join("Best", command.If(p.Open, "open"), "models", around("for ", categoryName(p.Category), ""),
		command.If(p.Under > 0, "under "+message.USD(p.Under)), command.If(p.Context > 0, "with "+message.Tokens(p.Context)+" context"))
	if len(choices) == 0 {
		s.say("No model is within those limits. %s", adviceRule)
		data.Unproven = s.unproven(unproven)
		s.loosen(p)
		return s.done(data)
	}
	best := data.Choices[0]
	verdict := fmt.Sprintf("is %s the best of the %d that fit (%s chance)", best.Confidence, len(choices), odds(best.Chance))
	if len(choices) == 1 {
		verdict = "is the only one that fits"
	} else if best.Confidence == advice.ProbablyNot {
		verdict = fmt.Sprintf("leads the %d that fit, but too narrowly to call (%s chance)", len(choices), odds(best.Chance))
	}
	s.lines("", best.recommend(verdict))
	tabulate(s, "", data.Choices,
		text("Model", 0, func(c candidate) string { return c.Name }),
		text("Effort", 2, func(c candidate) string { return effortName(c.config) }),
		figure("Cal.", 0, func(c candidate) string { return tenths(c.Score) }),
		figure("n", 3, func(c candidate) string { return positive(c.Coverage) }),
		figure("$/1M", 0, func(c candidate) string { return some(c.Price, dollars) }),
		figure("Best", 0, func(c candidate) string { return odds(c.Chance) }),
		figure("Context", 1, func(c candidate) string { return contextSize(c.config.Model) }),
		text("", 0, func(c candidate) string { return s.symbols(c.Marks) }))
	data.Unproven = s.unproven(unproven)
	s.note("Cal. is the calibrated score%s, and Best the chance that a model truly is the best of these. %s",
		around(" in ", categoryName(p.Category), ""), command.Join(s.blendNote(), adviceRule))
	s.button("About "+best.Name, "model", best.Model)
	s.button("Cheaper equals", "cheaper", best.Model)
	return s.done(data)
}

// unproven names the models that a reader would miss in advice, and returns their ids.
func (s *sheet) unproven(models []*bench.Model) []string {
	ids, titles := []string{}, []string(nil)
	for _, m := range models {
		ids, titles = append(ids, m.ID), append(titles, m.Name)
	}
	s.lines("", labelled("Promising, but measured by only one publisher so far:", around("", List(titles), ".")))
	return ids
}

const adviceRule = "Advice leaves out models that are unpriced, retiring, or measured by only one publisher."

func pickCommand(p command.Pick) string {
	return command.Join("pick", string(p.Category), command.If(p.Under > 0, "under $"+command.Number(p.Under)),
		command.If(p.Open, "open"), around("context ", positive(p.Context), ""))
}

// loosen offers the same pick without each of its limits.
func (s *sheet) loosen(p command.Pick) {
	for _, o := range []struct {
		label string
		pick  command.Pick
	}{
		{"Any price", command.Pick{Category: p.Category, Open: p.Open, Context: p.Context}},
		{"Any context", command.Pick{Category: p.Category, Open: p.Open, Under: p.Under}},
		{"Closed weights too", command.Pick{Category: p.Category, Under: p.Under, Context: p.Context}},
		{"Any task", command.Pick{Open: p.Open, Under: p.Under, Context: p.Context}},
	} {
		if o.pick != p {
			s.button(o.label, pickCommand(o.pick))
			s.hint(o.label+":", pickCommand(o.pick))
		}
	}
}
