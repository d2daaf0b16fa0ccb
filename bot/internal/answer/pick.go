package answer

import (
	"context"
	"fmt"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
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
	Marks      leaderboard.Marks `json:"marks"`
}

func (rb *replyBuilder) candidate(c *bench.Configuration, score, chance float64, confidence advice.Confidence) candidate {
	return candidate{c, refer(c), score, c.Calibrated.Boards, blended(c.Model), chance, confidence, leaderboard.ModelMarks(c.Model) | rb.showsScore(c) | rb.showsPrice(c.Model)}
}

// recommend makes the sentence about a candidate, with each caveat beside what it is about.
func (c candidate) recommend(verdict string) message.Line {
	price := c.config.Model.Price
	ofModel := c.Marks &^ priceMarks(price)
	return message.Line{{Text: c.config.Name(), Bold: true},
		{Text: fmt.Sprintf("%s %s. It costs %s per 1M tokens%s.", ofModel.Aside(), verdict, message.Rates(price.Rates), priceMarks(price).Aside())}}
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
func (svc *Service) Pick(_ context.Context, q Question) (Answer, error) {
	p, err := q.Args.Pick()
	if err != nil {
		return Answer{}, err
	}
	rb := svc.newReply(q, pickCommand(p))
	limits := advice.Limits{Category: p.Category, MaxPrice: p.Under, Open: p.Open, Context: p.Context}
	choices := advice.Pick(svc.Snapshot, limits)
	unproven := advice.MaybeBest(svc.Snapshot, limits, choices)
	data := pickData{Category: p.Category, Total: len(choices), Choices: []candidate{}}
	for _, c := range choices[:min(len(choices), mostAdvice)] {
		data.Choices = append(data.Choices, rb.candidate(c.Configuration, c.Score, c.Chance, c.Confidence))
	}
	var open, under, room string
	if p.Open {
		open = "open"
	}
	if p.Under > 0 {
		under = "under " + message.USD(p.Under)
	}
	if p.Context > 0 {
		room = "with " + message.Tokens(p.Context) + " context"
	}
	rb.Title = command.Join("Best", open, "models", around("for ", categoryName(p.Category), ""),
		under, room)
	if len(choices) == 0 {
		rb.say("No model is within those limits. %s", adviceRule)
		data.Unproven = rb.unproven(unproven)
		rb.loosen(p)
		return rb.done(data)
	}
	best := data.Choices[0]
	verdict := fmt.Sprintf("is %s the best of the %d that fit (%s chance)", best.Confidence, len(choices), odds(best.Chance))
	if len(choices) == 1 {
		verdict = "is the only one that fits"
	} else if best.Confidence == advice.ProbablyNot {
		verdict = fmt.Sprintf("leads the %d that fit, but too narrowly to call (%s chance)", len(choices), odds(best.Chance))
	}
	rb.lines("", best.recommend(verdict))
	tabulate(rb, "", data.Choices,
		text("Model", 0, func(c candidate) string { return c.Name }),
		text("Effort", 2, func(c candidate) string { return effortName(c.config) }),
		figure("Cal.", 0, func(c candidate) string { return message.Tenths(c.Score) }),
		figure("n", 3, func(c candidate) string { return positive(c.Coverage) }),
		figure("$/1M", 0, func(c candidate) string { return some(c.Price, message.BareUSD) }),
		figure("Best", 0, func(c candidate) string { return odds(c.Chance) }),
		figure("Context", 1, func(c candidate) string { return contextSize(c.config.Model) }),
		text("", 0, func(c candidate) string { return rb.symbols(c.Marks) }))
	data.Unproven = rb.unproven(unproven)
	rb.note("Cal. is the calibrated score%s, and Best the chance that a model truly is the best of these. %s",
		around(" in ", categoryName(p.Category), ""), command.Join(rb.blendNote(), adviceRule))
	rb.button("About "+best.Name, "model", best.Model)
	rb.button("Cheaper equals", "cheaper", best.Model)
	return rb.done(data)
}

// unproven names the models that a reader would miss in advice, and returns their ids.
func (rb *replyBuilder) unproven(models []*bench.Model) []string {
	ids, titles := []string{}, []string(nil)
	for _, m := range models {
		ids, titles = append(ids, m.ID), append(titles, m.Name)
	}
	rb.lines("", labelled("Promising, but measured by only one publisher so far:", around("", message.List(titles), ".")))
	return ids
}

const adviceRule = "Advice leaves out models that are unpriced, retiring, or measured by only one publisher."

func pickCommand(p command.Pick) string {
	var under, open string
	if p.Under > 0 {
		under = "under $" + command.Number(p.Under)
	}
	if p.Open {
		open = "open"
	}
	return command.Join("pick", string(p.Category), under,
		open, around("context ", positive(p.Context), ""))
}

// loosen offers the same pick without each of its limits.
func (rb *replyBuilder) loosen(p command.Pick) {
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
			rb.button(o.label, pickCommand(o.pick))
			rb.hint(o.label+":", pickCommand(o.pick))
		}
	}
}
