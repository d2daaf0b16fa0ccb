package answer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
)

type resultData struct {
	Board  string       `json:"board"`
	Effort bench.Effort `json:"effort"`
	Rank   int          `json:"rank,omitempty"`
	runData
	Origin bench.Origin      `json:"origin"`
	Marks  leaderboard.Marks `json:"marks"`
	Others []runData         `json:"other_runs,omitempty"`
}

type runData struct {
	Score float64   `json:"score"`
	Label string    `json:"label"`
	Date  bench.Day `json:"date,omitempty"`
	URL   string    `json:"url"`
}

func resultJSON(r *bench.Result) resultData {
	run := func(row *bench.Row) runData {
		return runData{row.Score, row.Label, row.Date, cmp.Or(row.URL, r.Board.URL)}
	}
	data := resultData{Board: r.Board.ID, Effort: r.Configuration.Effort, Rank: r.Rank, runData: run(r.Row), Origin: r.Board.Origin, Marks: leaderboard.ResultMarks(r)}
	for _, other := range r.Others {
		data.Others = append(data.Others, run(other))
	}
	return data
}

// usefulFirst lists the results of each configuration in turn, by the usefulness of their boards.
func usefulFirst(configs []*bench.Configuration) []*bench.Result {
	var results []*bench.Result
	for _, c := range configs {
		from := len(results)
		results = append(results, c.Results...)
		slices.SortStableFunc(results[from:], func(a, b *bench.Result) int { return leaderboard.ByUsefulness(a.Board, b.Board) })
	}
	return results
}

// results lists results under a heading for each effort.
func (rb *replyBuilder) results(results []*bench.Result) {
	var lines []message.Line
	for i, r := range results {
		rb.credit(r.Board.Source)
		lines = append(lines, resultLine(r))
		if c := r.Configuration; i+1 == len(results) || results[i+1].Configuration != c {
			rb.bullets("Results"+whichEffort(c), lines)
			lines = nil
		}
	}
}

func resultLine(r *bench.Result) message.Line {
	const mostRuns = 3
	var runs []string
	for _, other := range r.Others[:min(len(r.Others), mostRuns)] {
		runs = append(runs, message.Score(r.Board, other.Score))
	}
	if more := len(r.Others) - mostRuns; more > 0 {
		runs = append(runs, fmt.Sprintf("%d more", more))
	}
	return message.Line{
		{Text: r.Board.Name, URL: r.Link()}, {Text: " "}, {Text: message.Score(r.Board, r.Score), Bold: true},
		{Text: dotted(leaderboard.ResultMarks(r).Aside()+" · "+boardRank(r), mediaPrice(r.Row), boardState(r.Board), around("other runs ", strings.Join(runs, ", "), ""))},
	}
}

// boardState says why a board takes no new results, if it takes none.
func boardState(b *bench.Board) string {
	switch {
	case b.Retired && b.SupersededBy != "":
		return "superseded board"
	case b.Retired:
		return "retired board"
	case b.Frozen:
		return "no longer updated"
	}
	return ""
}

// boardRank is the model's rank on the result's board. A rank that another effort earned stands beside that effort's score.
func boardRank(r *bench.Result) string {
	if r.SelfReported {
		return "unranked"
	}
	if r.Rank > 0 {
		return fmt.Sprintf("#%d of %d", r.Rank, r.Board.Ranked)
	}
	best := leaderboard.ModelResult(r.Configuration.Model, r.Board)
	return "its best is " + message.Score(r.Board, best.Score) + whichEffort(best.Configuration) + ", " + boardRank(best)
}

func mediaPrice(r *bench.Row) string {
	return around("", some(r.Detail(bench.PricePerImage), message.USD), " per 1,000 images") +
		around("", some(r.Detail(bench.PricePerVideo), message.USD), " a minute")
}
