package site

import (
	"slices"
	"strconv"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/price"
)

// Scripts rely on both downloads: they may gain fields, at the end, but never lose one.

func (sc *siteCache) rankFields(beside pool) []field[rankRow] {
	number, text, flag := numberField[rankRow], textField[rankRow], flagField[rankRow]
	named := modelFields[rankRow]()
	return slices.Concat(
		[]field[rankRow]{
			number("rank", func(r rankRow) bench.Num { return positive(r.Rank) }),
			number("previous_rank", func(r rankRow) bench.Num { return positive(r.Was) }),
			named[0],
			text("effort", func(r rankRow) string { return string(r.Effort) }),
			named[1], named[2],
			number("score", func(r rankRow) bench.Num { return bench.Some(r.Score) }),
			number("index", func(r rankRow) bench.Num { return r.Index }),
			number("coverage", func(r rankRow) bench.Num { return bench.Some(float64(r.Coverage)) }),
			number("calibrated", func(r rankRow) bench.Num { return r.Calibrated.Score }),
			number("calibrated_low", func(r rankRow) bench.Num { low, _ := r.Calibrated.Interval(); return low }),
			number("calibrated_high", func(r rankRow) bench.Num { _, high := r.Calibrated.Interval(); return high }),
			number("quality", func(r rankRow) bench.Num { return r.Quality }),
			number("value", func(r rankRow) bench.Num { return r.Value }),
			number("reliability", func(r rankRow) bench.Num { return r.Reliability }),
		},
		priceFields(func(r rankRow) *bench.Price { return r.Model.Price }),
		[]field[rankRow]{
			flag("price_disputed", func(r rankRow) bool { return r.Model.Price != nil && r.Model.Price.Disputed }),
			number("tokens_per_second", func(r rankRow) bench.Num { return r.Speed.TokensPerSecond }),
			number("publishers", func(r rankRow) bench.Num { return bench.Some(float64(r.Publishers)) }),
			flag("auto_detected", func(r rankRow) bool { return !r.Model.Known }),
			{"stale", func(row tableRow[rankRow]) string { return strconv.FormatBool(isStale(row)) }},
		},
		provenanceFields[rankRow](sc.snapshot),
		[]field[rankRow]{
			flag("provisional", func(r rankRow) bool { return r.Calibrated.Provisional }),
			flag("tied", func(r rankRow) bool { return r.Tied }),
			number("low", func(r rankRow) bench.Num { return r.Low }),
			number("high", func(r rankRow) bench.Num { return r.High }),
			number("boards", func(r rankRow) bench.Num { return positive(r.Boards) }),
			number("best_rank", func(r rankRow) bench.Num { return positive(r.Calibrated.BestRank) }),
			number("worst_rank", func(r rankRow) bench.Num { return positive(r.Calibrated.WorstRank) }),
			number("context", func(r rankRow) bench.Num { return positive(r.Model.Context) }),
			number("task_usd", func(r rankRow) bench.Num { return r.TaskCost.USD }),
			text("label", func(r rankRow) string { return beside.run(r).Label }),
			text("url", func(r rankRow) string { return beside.run(r).URL }),
			text("result_date", func(r rankRow) string { return string(beside.run(r).Date) }),
			flag("self_reported", func(r rankRow) bool { return beside.run(r).SelfReported }),
			number("media_usd", func(r rankRow) bench.Num { return beside.run(r).MediaUSD }),
			number("arena_score", func(r rankRow) bench.Num { return beside.run(r).Arena }),
		},
	)
}

func isStale(row tableRow[rankRow]) bool {
	return slices.Contains(row.marks(), leaderboard.Stale.Words()[0])
}

// runJSON is the run behind a row of a board. It is empty in any other table.
type runJSON struct {
	Label        string    `json:"label,omitempty"`
	URL          string    `json:"url,omitempty"`
	Date         bench.Day `json:"result_date,omitempty"`
	SelfReported bool      `json:"self_reported"`
	MediaUSD     bench.Num `json:"media_usd,omitzero"`
	Arena        bench.Num `json:"arena_score,omitzero"`
}

func (p pool) run(row rankRow) runJSON {
	r := row.Result
	if r == nil {
		return runJSON{}
	}
	return runJSON{r.Label, r.Link(), r.Date, r.SelfReported, leaderboard.MediaPrice(r), arenaCell(p[r].Arena).Value}
}

type rankRowJSON struct {
	Rank         *int      `json:"rank"`
	PreviousRank *int      `json:"previous_rank"`
	Tied         bool      `json:"tied"`
	Score        float64   `json:"score"`
	Low          bench.Num `json:"low"` // of the score's interval or band
	High         bench.Num `json:"high"`
	rankingJSON
	Retired     bool        `json:"retired"`
	Stale       bool        `json:"stale"`
	Price       *price.JSON `json:"price"`
	Speed       bench.Speed `json:"speed"`
	Context     *int        `json:"context"`
	ScoreBoards *int        `json:"score_boards"` // behind this table's score
	Marks       []string    `json:"marks"`
	runJSON
}

type rankDocument struct {
	header
	Table string        `json:"table"`
	By    string        `json:"by"`
	Since *bench.Day    `json:"since"`
	Rows  []rankRowJSON `json:"rows"`
}

func (sc *siteCache) rankDocument(ranked leaderboard.Table, beside pool, rows []tableRow[rankRow]) rankDocument {
	doc := rankDocument{header: sc.header(), Table: tableName(ranked.Query), By: ranked.By.ID, Since: orNull(sc.snapshot.Since)}
	doc.Rows = each(rows, func(row tableRow[rankRow]) rankRowJSON {
		r, m := row.of, row.model
		return rankRowJSON{
			Rank: orNull(r.Rank), PreviousRank: orNull(r.Was), Tied: r.Tied, Score: r.Score, Low: r.Low, High: r.High,
			rankingJSON: newRankingJSON(r.Configuration), Retired: m.Ended(sc.snapshot.Date), Stale: isStale(row),
			Price: price.ToJSON(m.Price), Speed: r.Speed, Context: orNull(m.Context), ScoreBoards: orNull(r.Boards),
			Marks: row.marks(), runJSON: beside.run(r),
		}
	})
	return doc
}
