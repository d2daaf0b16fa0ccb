package answer

import (
	"fmt"
	"strings"

	"benchwatch/bot/internal/command"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/score"
)

type whyCategory struct {
	Category bench.Category `json:"category"`
	Mean     float64        `json:"mean"`
	Results  []whyResult    `json:"results"`
}

type whyResult struct {
	result   *bench.Result
	Board    string  `json:"board"`
	Score    float64 `json:"score"`
	Standard float64 `json:"standard"`
	Weight   float64 `json:"weight"`
}

// A whyRow is a line of the arithmetic: a category, or one of its boards.
type whyRow struct{ name, score, standard, weight, marks string }

const whyRowsPerPage = 25

// whyIndex shows the arithmetic of a configuration's index, and what has moved it.
func (rb *replyBuilder) whyIndex(subject Subject, c *bench.Configuration, page int, data *whyData) {
	if !c.Index.OK {
		rb.Title = "Why " + c.Name() + " has no index"
		rb.showsScore(c)
		rb.say("%s", unindexed(c))
		rb.button("Its results", "model", subject.Words(), string(command.Results))
		return
	}
	rb.Title = "Why " + c.Name() + " has an index of " + message.Tenths(c.Index.V)
	rows := pageInChat(rb, rb.arithmetic(data.Categories), page, whyRowsPerPage)
	n := c.Coverage
	rb.lines(
		message.Textf("Its %d categories average %s.", len(c.Means), message.Hundredths(data.Mean.V)),
		message.Textf("With %s, the index is 50 + (%s - 50) × %d / %d = %s%s.", message.Count(n, "result"),
			message.Hundredths(data.Mean.V), n, n+3, message.Hundredths(c.Index.V), rb.showsMeasure(leaderboard.Index, c).Aside()),
		calibratedAside(c))
	rb.whatMoved(bench.Index, c, data)
	tabulate(rb, "", rows,
		text("Category and board", 0, func(r whyRow) string { return r.name }),
		figure("Score", 0, func(r whyRow) string { return r.score }),
		figure("Std", 0, func(r whyRow) string { return r.standard }),
		figure("Wt", 0, func(r whyRow) string { return r.weight }),
		text("", 0, func(r whyRow) string { return r.marks }))
	rb.note("Std is 50 + 15z, where z is how many standard deviations a score is from its board's mean, at most 3. A category is the mean of its boards by weight (Wt). Fewer results pull the index toward 50.")
	rb.button("All results", "model", subject.Words(), string(command.Results))
	rb.button("Trend", "trend", subject.ID, "by:index")
}

func calibratedAside(c *bench.Configuration) message.Line {
	if !c.Calibrated.Score.OK {
		return nil
	}
	return message.Textf("Its calibrated score, which also allows for how hard those boards are, is %s.", message.Tenths(c.Calibrated.Score.V))
}

// unindexed says why a configuration has no index.
func unindexed(c *bench.Configuration) string {
	if len(c.Results) == 0 || c.Model.Media {
		return unranked(c)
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

func (rb *replyBuilder) arithmetic(categories []whyCategory) []whyRow {
	const blank = " " // an empty cell of figures would show as absent
	var rows []whyRow
	for _, c := range categories {
		rows = append(rows, whyRow{name: strings.ToUpper(categoryName(c.Category)), score: blank, standard: message.Tenths(c.Mean), weight: blank})
		for _, r := range c.Results {
			b := r.result.Board
			rows = append(rows, whyRow{b.Name, message.Score(b, r.Score), message.Tenths(r.Standard), command.Number(r.Weight), rb.symbols(leaderboard.ResultMarks(r.result))})
		}
	}
	return rows
}

// addIndex gives the data the arithmetic of the configuration's index, if it has one.
func (data *whyData) addIndex(c *bench.Configuration) {
	if !c.Index.OK {
		return
	}
	sum := 0.0
	for _, mean := range c.Means {
		sum += mean.Mean
		category := whyCategory{Category: mean.Category, Mean: mean.Mean}
		for _, r := range c.Results {
			if b := r.Board; r.Standard.OK && b.Category == mean.Category {
				category.Results = append(category.Results, whyResult{r, b.ID, r.Score, r.Standard.V, b.Weight})
			}
		}
		data.Categories = append(data.Categories, category)
	}
	data.Mean = bench.Some(sum / float64(len(c.Means)))
}
