package answer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
)

// An alternative is one change that cheaper offers.
type alternative struct {
	change advice.Change
	use    advice.Use
	candidate
	Kind       advice.Kind    `json:"kind"`
	Offer      bench.OfferKey `json:"offer,omitzero"`
	USD        float64        `json:"usd"`
	Saving     float64        `json:"saving"` // a share
	Monthly    bench.Num      `json:"usd_month_saved"`
	MeasuredBy []string       `json:"measured_by"` // the boards that give the cost of both
	Lacks      []string       `json:"lacks"`       // what the model in use can do, and this one cannot
}

func (rb *replyBuilder) alternative(c advice.Change, u advice.Use) alternative {
	a := alternative{
		change: c, use: u, candidate: rb.candidate(c.Configuration, c.Price, c.Score.V, c.Chance, c.Confidence),
		Kind: c.Kind, USD: c.USD, Saving: c.Saving, Monthly: c.Monthly, MeasuredBy: []string{}, Lacks: lacks(c.Loses),
	}
	a.Marks &^= leaderboard.Estimated // a saving is estimated if either of the two costs is
	a.Marks |= leaderboard.Estimated.When(c.Estimated)
	if c.Offer != nil {
		a.Offer = c.Offer.OfferKey
	}
	for _, r := range c.Tokens.Results {
		a.MeasuredBy = append(a.MeasuredBy, r.Board.ID)
		rb.credit(r.Board.Source)
	}
	return a
}

// lacks leaves out PDFs, on which the catalogues are too often wrong.
func lacks(lost bench.Feature) []string {
	words := append([]string{}, (lost & bench.Tools).Names()...) // in JSON, a list even if empty
	return append(words, bench.Features{Yes: lost &^ bench.PDFInput}.Inputs()...)
}

// saves writes the saving, and who measured it.
func (a alternative) saves() string {
	return saving(a.Saving) + " less" + around(", saving ", some(a.Monthly, message.Blend), " a month") + measuredBy(a.change, a.use)
}

// measuredBy credits the boards that ran both. Of a workload they measured only the tokens.
func measuredBy(c advice.Change, u advice.Use) string {
	const most = 3
	var boards []string
	for _, r := range c.Tokens.Results {
		boards = append(boards, r.Board.Name)
	}
	if len(boards) > most {
		boards = []string{message.Count(len(boards), "board")}
	}
	if u.IsTask() {
		return around(", as ", message.List(boards), " measured")
	}
	return around(", by its tokens on ", message.List(boards), "")
}

// sameModel words the changes that keep the model.
func (rb *replyBuilder) sameModel(changes []alternative, u advice.Use, category bench.Category) {
	var lines []message.Line
	for _, a := range changes {
		var what, how string
		switch a.Kind {
		case advice.Caching:
			what, how = "Cache more", fmt.Sprintf("%s, with %d%% of the input cached.", a.saves(), price.CachedPercent)
		case advice.LowerEffort:
			what = "Effort " + string(a.Effort)
			how = fmt.Sprintf("%s as good (%s chance) for %s%s.", a.Confidence, odds(a.Chance), a.saves(), leaderboard.Estimated.When(a.change.Estimated).Aside())
			if !rb.paged { // chat has them behind the button
				how = command.Join(how, sideBySide(a.config, u.Configuration(), category))
			}
			rb.button("Compare the efforts", compareCommand(subjectOf(u.Configuration()).Words(), subjectOf(a.config).Words()))
		case advice.OtherSeller:
			what, how = "On "+names.SellerName(a.Offer.Seller), a.saves()+", "+a.offerPrice()+"."
			if a.Confidence != advice.VeryLikely {
				how += " A host may serve it quantised."
			}
		default:
			what, how = "Batch on "+names.SellerName(a.Offer.Seller), a.saves()+", "+a.offerPrice()+", if answers can wait a day."
		}
		lines = append(lines, Labelled(what+":", how))
	}
	rb.bullets("Keep the model", lines)
}

func (a alternative) offerPrice() string {
	return "at " + message.Rates(a.price.Rates) + " per 1M tokens" + priceMarks(a.price).Aside()
}

// sideBySide quotes the first few boards that give a score and a cost at both efforts.
func sideBySide(c, of *bench.Configuration, category bench.Category) string {
	const most = 2
	var quotes []string
	for _, its := range advice.SharedResults(c, of, category) {
		yours := of.ResultOn(its.Board)
		usd, than := its.Detail(bench.AttemptCost), yours.Detail(bench.AttemptCost)
		if usd.OK && than.OK && len(quotes) < most {
			quotes = append(quotes, fmt.Sprintf("%s has %s for %s, against %s for %s at %s.", its.Board.Name,
				message.Score(its.Board, its.Score), message.Blend(usd.V), message.Score(its.Board, yours.Score), message.Blend(than.V), of.Effort))
		}
	}
	return command.Join(quotes...)
}

func (rb *replyBuilder) otherModels(rows []alternative, u advice.Use, limits advice.Limits) {
	if len(rows) == 0 {
		rb.lines(message.Line{{Text: "No other model is about as good for less.", Bold: true}}, rb.nextBest(u, limits))
		return
	}
	best := rows[0]
	verdict := best.recommend(fmt.Sprintf("is %s as good (%s chance) for %s", best.Confidence, odds(best.Chance), best.saves()))
	rb.section("Another model", append(verdict, message.Span{Text: around(" It takes no ", strings.Join(best.Lacks, " or "), ".")}))
	shareDrop := 0
	if best.Monthly.OK {
		shareDrop = 1 // dollars take the place of the share
	}
	const chatAlternatives = 5
	if rb.paged {
		rows = rows[:min(len(rows), chatAlternatives)]
	}
	tabulate(rb, "", rows,
		text("Model", 0, func(a alternative) string { return a.Name }),
		text("Effort", 0, func(a alternative) string { return effortName(a.config) }),
		figure("Score", 2, func(a alternative) string { return message.Tenths(a.Score) }),
		number("$/1M", 4, message.BareUSD, func(a alternative) bench.Num { return a.Price }),
		figure("Saves", shareDrop, func(a alternative) string { return saving(a.Saving) }),
		number("Saves/mo", 0, message.Blend, func(a alternative) bench.Num { return a.Monthly }),
		figure("Odds", 0, func(a alternative) string { return odds(a.Chance) }),
		text("Seller", 3, func(a alternative) string { return names.SellerName(a.Offer.Seller) }),
		text("Lacks", 3, func(a alternative) string { return strings.Join(a.Lacks, ", ") }),
		text("", 0, func(a alternative) string { return rb.symbols(a.Marks) }))
	rb.note("Odds are of being about as good.", rb.blendNote())
	rb.compareButton(u.Configuration(), best.config)
}

// nextBest says what saving money would cost, where there is no cheaper equal.
func (rb *replyBuilder) nextBest(u advice.Use, limits advice.Limits) message.Line {
	change, ok := advice.NextBest(rb.Snapshot, u, limits)
	if !ok {
		if why := advice.WhyNone(rb.Snapshot, limits); why.Scored == 0 {
			return message.Text(whyNone(why, limits.Category))
		}
		return nil
	}
	next, of := rb.alternative(change, u), u.Configuration()
	rb.compareButton(of, next.config)
	behind := advice.Score(of, limits.Category).V - next.Score
	return next.recommend(fmt.Sprintf("is the best that saves: %s points behind, for %s", message.Tenths(behind), next.saves()))
}

// falseSavings names the models that a reader would expect from their token prices.
func (rb *replyBuilder) falseSavings(u advice.Use, limits advice.Limits) {
	var parts []string
	for _, c := range advice.FalseSavings(rb.Snapshot, u, limits) {
		costs := "costs only " + saving(c.Saving) + " less"
		if c.Saving < 0 {
			costs = "costs " + percent(-c.Saving) + " more"
		}
		parts = append(parts, c.Configuration.Name()+" "+costs+measuredBy(c, u))
		rb.shows(leaderboard.Evidence{Results: c.Tokens.Results})
	}
	rb.lines(Labelled("Cheaper by the token, not by the task:", around("", strings.Join(parts, "; "), ".")))
}

func (rb *replyBuilder) compareButton(a, b *bench.Configuration) {
	rb.button("Compare with "+b.Model.Name, compareCommand(subjectOf(a).Words(), subjectOf(b).Words()))
}

// saving never rounds up to 100%, which would read as free.
func saving(share float64) string { return percent(min(share, 0.99)) }

// savingLead names the greatest saving, of those that keep the model and the first other model.
// Batch is named only where nothing else saves, since it changes how the work is done.
func savingLead(sameModel, others []alternative) message.Line {
	changes := slices.Concat(sameModel, others[:min(len(others), 1)])
	if len(changes) == 0 {
		return message.Textf("Nothing saves %s or more and stays about as good.", percent(advice.MinSaving))
	}
	if prompt := slices.DeleteFunc(slices.Clone(changes), func(a alternative) bool { return a.Kind == advice.Batch }); len(prompt) > 0 {
		changes = prompt
	}
	best := slices.MaxFunc(changes, func(a, b alternative) int { return cmp.Compare(a.Saving, b.Saving) })
	how := "Buying it " + price.Where(best.Offer)
	var asGood string
	switch best.Kind {
	case advice.Caching:
		how = fmt.Sprintf("Caching %d%% of the input", price.CachedPercent)
	case advice.LowerEffort:
		how, asGood = "Effort "+string(best.Effort), string(best.Confidence)
	case advice.OtherModel:
		how, asGood = "Moving to "+best.config.Name(), string(best.Confidence)
	}
	return lead(how, "saves %s%s%s%s.", saving(best.Saving), around(", or ", some(best.Monthly, message.Blend), " a month"),
		leaderboard.Estimated.When(best.change.Estimated).Aside(), around(", and is ", asGood, " as good"))
}
