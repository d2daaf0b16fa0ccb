package answer

import (
	"fmt"
	"slices"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/verdict"
	"benchwatch/templates"
)

// cardResults is how many results stand in for a score that a model lacks.
const cardResults = 3

// card is a model on one screen: its verdict, then what it costs, what it holds and when it ends.
func (rb *replyBuilder) card(subject Subject) {
	m := subject.Model
	v := rb.judge().Of(m)
	c := leaderboard.Calibrated.Best(subject.configs())
	results := usefulFirst(subject.configs())
	rb.lines(rb.modelLead(subject, v, c, results))

	var lines []message.Line
	if !m.Media {
		lines = slices.Concat([]message.Line{rb.scoreLine(c)}, rb.briefPrice(m),
			[]message.Line{subject.otherDeal(), rb.taskCostLine(c), rb.speedLine(subject.timed())})
	}
	rb.lines(append(lines, rb.factsLine(m), rb.retirement(m), rb.endsElsewhere(m))...)
	if c == nil {
		rb.results(results[:min(len(results), cardResults)])
	}
	rb.cardButtons(subject, v, len(results))
}

// modelLead says where a model stands, in the words of a launch alert. c is the configuration with a score, or nil.
func (rb *replyBuilder) modelLead(subject Subject, v verdict.Verdict, c *bench.Configuration, results []*bench.Result) message.Line {
	m := subject.Model
	var builtIn *templates.News // nil has the built-in words, and not the operator's
	facts := bench.Facts{Verdict: v.Facts()}
	best := leaderboard.OfRanking(rb.ranking()).Best(m.Configurations)
	switch {
	case m.Media && len(results) > 0 && results[0].Rank > 0:
		return lead(m.Name, "is %s on %s.", boardRank(results[0]), results[0].Board.Name)
	case c == nil && v.Scored(): // at another effort
		return Labelled(subject.title(), "has no rank. "+unranked(subject.config()))
	case c == nil:
		return Labelled(subject.title(), "has no rank. "+unranked(subject.config())+around(" It ", againstPredecessor(facts.Verdict), "."))
	case best == nil:
		return lead(m.Name, "has too few results for a rank by index.")
	case subject.Effort != "" && best != c:
		return lead(subject.title(), "is not its best effort: the model is #%d overall%s.", m.RankBy(rb.ranking()), whichEffort(best))
	case rb.ranking() == bench.Index:
		return lead(m.Name, "is %s by index, with %s%s.", rb.overallRank(bench.Index, best), message.Tenths(best.Index.V), rb.showsMeasure(leaderboard.Index, best).Aside())
	}
	return lead(m.Name, "is %s", command.Join(builtIn.Tell("verdict.place", facts)+".", builtIn.Tell("verdict", facts)))
}

func (rb *replyBuilder) scoreLine(c *bench.Configuration) message.Line {
	if c == nil {
		return nil
	}
	e := c.Calibrated
	return Labelled("Score", fmt.Sprintf("%s ±%s%s, on %s%s", message.Tenths(e.Score.V), some(e.Margin(), message.Whole),
		whichEffort(c), message.Count(e.Boards, "board"), rb.showsScore(c).Aside()))
}

func (rb *replyBuilder) taskCostLine(c *bench.Configuration) message.Line {
	if c == nil || !c.TaskCost.USD.OK {
		return nil
	}
	return Labelled("A task", "costs about "+leaderboard.TaskCost.Format(c.TaskCost.USD.V)+", thinking included"+rb.showsMeasure(leaderboard.TaskCost, c).Aside())
}

func (rb *replyBuilder) factsLine(m *bench.Model) message.Line {
	for _, l := range m.Listings {
		rb.credit(l.Source)
	}
	var unlisted string
	if leaderboard.ModelMarks(m).Has(leaderboard.AutoDetected) {
		unlisted = "auto-detected: no catalogue lists it"
	}
	facts := dotted(contextWords(m), openWeights(m.Open), around("released ", string(m.Released), ""), unlisted)
	if facts == "" {
		return nil
	}
	return message.Text(message.Capital(facts))
}

func (rb *replyBuilder) cardButtons(subject Subject, v verdict.Verdict, results int) {
	if results > 0 {
		rb.next(message.Count(results, "result"), "model", subject.Words(), string(command.Results))
	}
	if len(subject.Configurations) > 1 {
		rb.next("Efforts and scores", "model", subject.ID, string(command.Efforts))
	} else if results > 0 && !subject.Media {
		rb.next("All scores", "model", subject.ID, "scores")
	}
	if subject.Price != nil {
		rb.next("Cost", "cost", subject.Words())
	}
	if len(v.Rivals) > 0 {
		rival := v.Rivals[0].Model
		rb.next("Compare with "+rival.Name, compareCommand(subject.Words(), rival.ID))
	}
}
