package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/score"
)

type whyData struct {
	configRef
	Index      bench.Num     `json:"index"`
	Coverage   int           `json:"coverage"`
	Mean       bench.Num     `json:"mean"` // of the categories
	Categories []whyCategory `json:"categories"`
	Since      bench.Day     `json:"since,omitempty"`
	Before     bench.Num     `json:"index_before"`
	Changed    []string      `json:"changed"` // the boards with a new or changed result since then
}

type whyCategory struct {
	Category bench.Category `json:"category"`
	Mean     float64        `json:"mean"`
	Results  []whyResult    `json:"results"`
}

type whyResult struct {
	Board    string  `json:"board"`
	Score    float64 `json:"score"`
	Standard float64 `json:"standard"`
	Weight   float64 `json:"weight"`
}

// A whyRow is a line of the arithmetic: a category, or one of its boards.
type whyRow struct{ name, score, standard, weight, marks string }

const whyRowsPerPage = 25

// Why shows the arithmetic of a configuration's index, and what has moved it.
func (svc *Service) Why(_ context.Context, q Question) (Answer, error) {
	m, err := q.Args.Model()
	if err != nil {
		return Answer{}, err
	}
	subject, err := svc.findMeasured(m.Name, func(name string) string { return "why " + name })
	if err != nil {
		return Answer{}, err
	}
	rb := svc.newReply(q, "why "+subject.words())
	c := cmp.Or(leaderboard.Index.Best(subject.configs()), subject.config(), &bench.Configuration{Model: subject.Model, Effort: bench.EffortDefault})
	data := whyData{configRef: refer(c), Index: c.Index, Coverage: c.Coverage, Categories: []whyCategory{}, Changed: []string{}}
	if !c.Index.OK {
		rb.Title = "Why " + c.Name() + " has no index"
		rb.showsScore(c)
		rb.say("%s", unranked(c))
		rb.button("Its results", "model", subject.words())
		return rb.done(data)
	}
	rb.Title = "Why " + c.Name() + " has an index of " + message.Tenths(c.Index.V)
	rows := all(rb, rb.arithmetic(c, &data), m.Page, whyRowsPerPage)
	n := c.Coverage
	rb.lines("",
		message.Textf("Its %s average %s.", categoriesCount(len(c.Means)), message.Hundredths(data.Mean.V)),
		message.Textf("With %s, the index is 50 + (%s - 50) × %d / %d = %s%s.", message.Count(n, "result"),
			message.Hundredths(data.Mean.V), n, n+3, message.Hundredths(c.Index.V), rb.showsScore(c).Aside()),
		calibratedAside(c))
	rb.whatMoved(c, &data)
	tabulate(rb, "", rows,
		text("Category and board", 0, func(r whyRow) string { return r.name }),
		figure("Score", 0, func(r whyRow) string { return r.score }),
		figure("Std", 0, func(r whyRow) string { return r.standard }),
		figure("Wt", 0, func(r whyRow) string { return r.weight }),
		text("", 0, func(r whyRow) string { return r.marks }))
	rb.note("Std is 50 + 15z, where z is how many standard deviations a score is from its board's mean, at most 3. A category is the mean of its boards by weight (Wt). Fewer results pull the index toward 50.")
	rb.button("All results", "model", subject.words())
	rb.button("Trend", "trend", subject.ID)
	return rb.done(data)
}

func calibratedAside(c *bench.Configuration) message.Line {
	if !c.Calibrated.Score.OK {
		return nil
	}
	return message.Textf("Its calibrated score, which also allows for how hard those boards are, is %s.", message.Tenths(c.Calibrated.Score.V))
}

func categoriesCount(n int) string {
	if n == 1 {
		return "1 category"
	}
	return positive(n) + " categories"
}

// unranked says why a configuration, which may be nil, has no index.
func unranked(c *bench.Configuration) string {
	if c == nil || len(c.Results) == 0 {
		return "No board has tested it yet."
	}
	if c.Model.Media {
		return "Image and video models are ranked apart from language models."
	}
	categories := map[bench.Category]bool{}
	for _, r := range c.Results {
		if r.Standard.OK {
			categories[r.Board.Category] = true
		}
	}
	has := "none of its results counts"
	if len(categories) > 0 {
		has = fmt.Sprintf("it has %d in %d", c.Coverage, len(categories))
	}
	return fmt.Sprintf("The index needs %d boards in %d categories at one effort; %s%s.", score.MinBoards, score.MinCategories, has, atEffort(c))
}

func (rb *replyBuilder) arithmetic(c *bench.Configuration, data *whyData) []whyRow {
	var rows []whyRow
	sum := 0.0
	for _, mean := range c.Means {
		sum += mean.Mean
		category := whyCategory{Category: mean.Category, Mean: mean.Mean}
		rows = append(rows, whyRow{name: strings.ToUpper(categoryName(mean.Category)), score: " ", standard: message.Tenths(mean.Mean), weight: " "})
		for _, r := range c.Results {
			if b := r.Board; r.Standard.OK && b.Category == mean.Category {
				category.Results = append(category.Results, whyResult{b.ID, r.Score, r.Standard.V, b.Weight})
				rows = append(rows, whyRow{b.Name, message.Score(b, r.Score), message.Tenths(r.Standard.V), command.Number(b.Weight), rb.symbols(leaderboard.ResultMarks(r))})
			}
		}
		data.Categories = append(data.Categories, category)
	}
	data.Mean = bench.Some(sum / float64(len(c.Means)))
	return rows
}

// whatMoved compares with last week, which is known only for a model's best configuration.
func (rb *replyBuilder) whatMoved(c *bench.Configuration, data *whyData) {
	since := rb.Snapshot.Since
	if since == "" {
		rb.lines("", labelled("No history yet:", "this is the first day."))
		return
	}
	changed := slices.DeleteFunc(usefulFirst([]*bench.Configuration{c}), func(r *bench.Result) bool { return !r.Standard.OK || r.Seen <= since })
	data.Since = since
	for _, r := range changed {
		data.Changed = append(data.Changed, r.Board.ID)
	}
	before, move, cause := rb.Snapshot.Before[c.Model.ID], "", "Its own results have not changed."
	if row, _ := leaderboard.Overall(rb.Snapshot, bench.Index).Find(c.Model); row.Configuration == c {
		data.Before, move = before.Index, fmt.Sprintf("newly ranked, at #%d.", c.Model.Rank)
		if before.Index.OK {
			move = dotted("index "+fromTo(message.Tenths(before.Index.V), message.Tenths(c.Index.V)), "rank "+fromTo("#"+positive(row.Was), "#"+positive(c.Model.Rank)),
				"boards "+fromTo(positive(before.Coverage), positive(c.Coverage))) + "."
		}
		if before.Coverage != c.Coverage {
			cause = "It has no new result: the boards that count have changed."
		} else if row.Moved() != 0 || message.Tenths(before.Index.V) != message.Tenths(c.Index.V) {
			cause = "Its own results have not changed: other models' results moved it."
		}
	}
	if len(changed) > 0 {
		cause = "New or changed: " + changes(changed) + "."
	}
	rb.lines("", labelled("Since "+string(since)+":", command.Join(move, cause)))
}

func fromTo(from, to string) string {
	if from == to {
		return "still " + to
	}
	return from + " → " + to
}

func changes(results []*bench.Result) string {
	const most = 5
	var parts []string
	for _, r := range results {
		parts = append(parts, r.Board.Name+" "+message.Score(r.Board, r.Score))
	}
	return message.ListFirst(most, parts)
}
