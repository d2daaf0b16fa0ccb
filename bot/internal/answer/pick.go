package answer

import (
	"context"
	"fmt"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/taskcost"
)

const mostAdvice = 8

// A candidate is a model that advice offers.
type candidate struct {
	config *bench.Configuration
	price  *bench.Price
	configRef
	Score      float64           `json:"score"` // calibrated, in the category if one was given
	Coverage   int               `json:"coverage"`
	Price      bench.Num         `json:"price"` // the 3:1 blend
	TaskUSD    float64           `json:"task_usd"`
	Chance     float64           `json:"chance"`
	Confidence advice.Confidence `json:"confidence"`
	Marks      leaderboard.Marks `json:"marks"`
}

func (rb *replyBuilder) candidate(c *bench.Configuration, p *bench.Price, score, chance float64, confidence advice.Confidence) candidate {
	cost := leaderboard.TaskCost.Evidence(c)
	cost.Price = p
	return candidate{
		config: c, price: p, configRef: refer(c), Score: score, Coverage: c.Calibrated.Boards,
		Price: bench.Some(p.Blended()), TaskUSD: taskcost.Price(p.Rates) * c.TaskCost.Length, Chance: chance, Confidence: confidence,
		Marks: leaderboard.ModelMarks(c.Model) | rb.showsScore(c) | rb.shows(cost),
	}
}

// recommend makes the sentence about a candidate, with each caveat beside what it is about.
func (c candidate) recommend(verdict string) message.Line {
	ofCost := c.Marks & leaderboard.Estimated
	ofModel := c.Marks &^ priceMarks(c.price) &^ ofCost
	return message.Line{{Text: c.config.Name(), Bold: true}, {Text: fmt.Sprintf("%s %s%s. It costs %s per 1M tokens%s.",
		ofModel.Aside(), verdict, ofCost.Aside(), message.Rates(c.price.Rates), priceMarks(c.price).Aside())}}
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
	ForLess  *alternative   `json:"for_less"` // about as good as the first choice, at a lower task cost
	Unproven []string       `json:"unproven"`
}

// Pick recommends the best models within limits.
func (svc *Service) Pick(_ context.Context, q Question) (Answer, error) {
	args, filter, err := svc.cutFilter(q.Args)
	if err != nil {
		return Answer{}, err
	}
	p, err := args.Pick()
	if err != nil {
		return Answer{}, err
	}
	labs, err := svc.findLabs(command.Join(append(filter.Labs, p.Labs)...))
	if err != nil {
		return Answer{}, err
	}
	asked := filter
	asked.Category, asked.Labs, asked.Open = p.Category, labs, p.Open
	asked.MaxPrice, asked.MaxTask, asked.Context = p.Under, p.TaskUnder, max(p.Context, filter.Context)
	rb := svc.newReply(q, pickCommand(asked))
	rb.Title = svc.pickTitle(asked)
	limits := rb.obey(q.Rules, asked)
	choices := advice.Pick(svc.Snapshot, limits)
	unproven := advice.MaybeBest(svc.Snapshot, limits, choices)
	data := pickData{Category: p.Category, Total: len(choices), Choices: []candidate{}}
	if len(choices) == 0 {
		rb.say("%s", whyNone(advice.WhyNone(svc.Snapshot, limits), p.Category))
		data.Unproven = rb.unproven(unproven)
		rb.loosen(asked)
		return rb.done(data)
	}
	for _, c := range choices[:min(len(choices), mostAdvice)] {
		data.Choices = append(data.Choices, rb.candidate(c.Configuration, c.Price, c.Score, c.Chance, c.Confidence))
	}
	best := data.Choices[0]
	rb.open(best.recommend(pickVerdict(best, len(choices)) + ", at about " + leaderboard.TaskCost.Format(best.TaskUSD) + " a task"))
	data.ForLess = rb.forLess(choices[0], limits)
	tabulate(rb, "", data.Choices,
		text("Model", 0, func(c candidate) string { return c.Name }),
		text("Effort", 1, func(c candidate) string { return effortName(c.config) }),
		figure("Score", 0, func(c candidate) string { return message.Tenths(c.Score) }),
		figure("$/task", 0, func(c candidate) string { return cell(leaderboard.TaskCost, c.TaskUSD) }),
		number("$/1M", 2, message.BareUSD, func(c candidate) bench.Num { return c.Price }),
		figure("Best", 0, func(c candidate) string { return odds(c.Chance) }),
		figure("Context", 3, func(c candidate) string { return tokenLimit(c.config.Model.Context) }),
		text("", 0, func(c candidate) string { return rb.symbols(c.Marks) }))
	data.Unproven = rb.unproven(unproven)
	rb.note("$/task includes thinking. Best is the chance of being the best.", rb.blendNote())
	rb.hint("Who is left out:", "help pick")
	rb.button("About "+best.Name, "model", best.Model)
	rb.button("Cheaper equals", "cheaper", subjectOf(best.config).Words(), limitWords(asked))
	return rb.done(data)
}

func pickVerdict(best candidate, of int) string {
	switch {
	case of == 1:
		return "is the only one that fits"
	case best.Confidence == advice.ProbablyNot:
		return fmt.Sprintf("leads the %d that fit, but too narrowly to call (%s chance)", of, odds(best.Chance))
	}
	return fmt.Sprintf("is %s the best of the %d that fit (%s chance)", best.Confidence, of, odds(best.Chance))
}

// forLess names the first other configuration that cheaper would offer in place of the best choice.
func (rb *replyBuilder) forLess(best advice.Choice, limits advice.Limits) *alternative {
	use := advice.Use{Model: best.Configuration.Model, Effort: best.Configuration.Effort, Offer: best.Offer}
	for _, c := range advice.Changes(rb.Snapshot, use, limits) {
		if c.Kind == advice.LowerEffort || c.Kind == advice.OtherModel {
			a := rb.alternative(c, use)
			rb.lines(Labelled("For less:", fmt.Sprintf("%s is %s as good for %s%s.", c.Configuration.Name(), c.Confidence, a.saves(), a.Marks.Aside())))
			return &a
		}
	}
	return nil
}

func (svc *Service) pickTitle(l advice.Limits) string {
	open := command.Flag("open", l.Open)
	l.Open = false // which limitTitle would say again
	return command.Join("Best", open, "models", svc.limitTitle(l),
		around("under ", some(aboveZero(l.MaxPrice), message.USD), ""), around("under ", some(aboveZero(l.MaxTask), message.USD), " a task"))
}

// whyNone blames the limits only where they left something out.
func whyNone(why advice.Shortfall, category bench.Category) string {
	in := inCategory(category)
	if why.Scored == 0 {
		return "No model has a score" + in + " yet: none of the boards that count today measures it."
	}
	reasons := command.Filled([]string{around("", positive(why.Outside), " outside your limits"), around("", positive(why.NotSold), " unpriced or retiring"),
		around("", positive(why.OnePublisher), " measured by only one publisher")})
	lead := "No model is within those limits."
	if why.Outside == 0 {
		lead = "No model can be recommended yet."
	}
	return fmt.Sprintf("%s Of the %d with a score%s, that leaves out %s.", lead, why.Scored, in, message.List(reasons))
}

// unproven names the models that a reader would miss in advice, and returns their ids.
func (rb *replyBuilder) unproven(models []*bench.Model) []string {
	ids, titles := make([]string, len(models)), make([]string, len(models))
	for i, m := range models {
		ids[i], titles[i] = m.ID, m.Name
	}
	rb.lines(Labelled("Promising, but measured by only one publisher so far:", around("", message.List(titles), ".")))
	return ids
}

func pickCommand(l advice.Limits) string {
	filter := l
	filter.Labs, filter.Context = nil, 0 // pick has its own words for these
	return command.Join("pick", string(l.Category), command.Join(l.Labs...), command.FilterWords(filter),
		around("under $", some(aboveZero(l.MaxPrice), command.Number), ""), around("under $", some(aboveZero(l.MaxTask), command.Number), " a task"),
		command.Flag("open", l.Open), around("context ", positive(l.Context), ""))
}

// loosen offers the same pick without each of its limits.
func (rb *replyBuilder) loosen(asked advice.Limits) {
	offer := func(label string, drop func(*advice.Limits)) {
		looser := asked
		drop(&looser)
		if text := pickCommand(looser); text != rb.command {
			rb.button(label, text)
			rb.hint(label+":", text)
		}
	}
	offer("Any price", func(l *advice.Limits) { l.MaxPrice, l.MaxTask = 0, 0 })
	offer("Any context", func(l *advice.Limits) { l.Context = 0 })
	offer("Closed weights too", func(l *advice.Limits) { l.Open = false })
	offer("Any lab", func(l *advice.Limits) { l.Labs = nil })
	offer("No other filter", func(l *advice.Limits) {
		l.NotLabs, l.Family, l.Needs, l.MinParameters, l.MaxParameters = nil, "", 0, 0, 0
	})
	offer("Any task", func(l *advice.Limits) { l.Category = "" })
}
