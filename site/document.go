package site

import (
	"cmp"
	"slices"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
)

// ExportDoc is the document of `benchwatch export`. Scripts rely on it: it may gain fields, but
// never lose one. Absent values are null and empty lists are [].
type ExportDoc struct {
	Date          bench.Day     `json:"date"`
	MethodVersion string        `json:"method_version"`
	Sources       []sourceJSON  `json:"sources"`
	Boards        []boardJSON   `json:"boards"`
	Results       []resultJSON  `json:"results"`
	Rankings      []rankingJSON `json:"rankings"`
}

type sourceJSON struct {
	ID          string            `json:"id"`
	State       bench.SourceState `json:"state"`
	Name        string            `json:"name"`
	URL         *string           `json:"url"`
	Licence     *string           `json:"licence"`
	Credit      *string           `json:"credit"`
	Restriction *string           `json:"restriction"`
	Cause       *string           `json:"cause"`
	LastSuccess *time.Time        `json:"last_success"`
	Changed     *bench.Day        `json:"changed"`
	Rows        int               `json:"rows"`
}

type boardJSON struct {
	ID            string          `json:"id"`
	Source        string          `json:"source"`
	Category      *bench.Category `json:"category"`
	Weight        float64         `json:"weight"`
	Name          string          `json:"name"`
	Publisher     *string         `json:"publisher"`
	Version       *string         `json:"version"`
	Date          *bench.Day      `json:"date"`
	Mode          *bench.Mode     `json:"mode"`
	Scale         bench.Scale     `json:"scale"`
	LowerIsBetter bool            `json:"lower_is_better"`
	Counted       bool            `json:"counted"`
	Retired       bool            `json:"retired"` // it counts only in the calibrated score
	Frozen        bool            `json:"frozen"`
	Stale         bool            `json:"stale"`
	URL           *string         `json:"url"`
}

type resultJSON struct {
	Board        string       `json:"board"`
	Model        string       `json:"model"`
	Effort       bench.Effort `json:"effort"`
	Score        bench.Num    `json:"score"`
	Label        string       `json:"label"`
	URL          *string      `json:"url"`
	SelfReported bool         `json:"self_reported"`
	Provisional  bool         `json:"provisional"`
	Rank         *int         `json:"rank"`
	Low          bench.Num    `json:"low"`
	High         bench.Num    `json:"high"`
	Variant      *string      `json:"variant"`
	Date         *bench.Day   `json:"date"`
	Fetched      *time.Time   `json:"fetched"`
	Payload      *string      `json:"payload"`
}

type rankingJSON struct {
	Model      string       `json:"model"`
	Effort     bench.Effort `json:"effort"`
	Index      bench.Num    `json:"index"`
	Coverage   int          `json:"coverage"`
	Calibrated bench.Num    `json:"calibrated"`
	Quality    bench.Num    `json:"quality"`
	Value      bench.Num    `json:"value"`
	taskCostJSON
	Reliability    bench.Num `json:"reliability"`
	CalibratedLow  bench.Num `json:"calibrated_low"`
	CalibratedHigh bench.Num `json:"calibrated_high"`
	Provisional    bool      `json:"provisional"` // the calibrated score is
	Boards         int       `json:"boards"`      // behind the calibrated score
	Publishers     int       `json:"publishers"`
	Name           string    `json:"name"`
	Lab            *string   `json:"lab"`
	AutoDetected   bool      `json:"auto_detected"`
}

type taskCostJSON struct {
	USD       bench.Num `json:"task_usd"`
	Low       bench.Num `json:"task_usd_low"`
	High      bench.Num `json:"task_usd_high"`
	Estimated bool      `json:"task_usd_estimated"`
}

func newTaskCostJSON(t bench.TaskCost) taskCostJSON {
	if !t.USD.OK {
		return taskCostJSON{}
	}
	return taskCostJSON{USD: t.USD, Low: bench.Some(t.Low), High: bench.Some(t.High), Estimated: !t.Measured()}
}

// Export is the whole snapshot as one document.
func Export(s *bench.Snapshot) ExportDoc {
	results := []resultJSON{}
	for _, b := range s.Boards {
		results = append(results, exportResults(b)...)
	}
	return ExportDoc{
		Date: s.Date, MethodVersion: s.Method,
		Sources:  each(s.Sources, newSourceJSON),
		Boards:   each(s.Boards, newBoardJSON),
		Results:  results,
		Rankings: each(scored(s), newRankingJSON),
	}
}

// exportResults gives each result its line number on the board as its rank, which equal scores share.
// Unlike a table's rank, that counts every effort and self-reported results, and scripts rely on it.
func exportResults(b *bench.Board) []resultJSON {
	rows := each(b.Results, newResultJSON)
	for i := range rows {
		rows[i].Rank = new(i + 1)
		if i > 0 && rows[i].Score == rows[i-1].Score {
			rows[i].Rank = rows[i-1].Rank
		}
	}
	return rows
}

// scored is every configuration with a calibrated score, best first, then those with only Quality.
func scored(s *bench.Snapshot) []*bench.Configuration {
	var rest []*bench.Configuration
	for _, m := range s.Models {
		for _, c := range leaderboard.Efforts(m) {
			if !c.Calibrated.Score.OK && c.Quality.OK {
				rest = append(rest, c)
			}
		}
	}
	slices.SortStableFunc(rest, func(a, b *bench.Configuration) int { return cmp.Compare(b.Quality.V, a.Quality.V) })
	return slices.Concat(s.ByCalibrated, rest)
}

func newSourceJSON(s *bench.Source) sourceJSON {
	return sourceJSON{
		ID: s.ID, State: s.State, Name: s.Name, URL: orNull(s.URL), Licence: orNull(s.Licence),
		Credit: orNull(s.Credit), Restriction: orNull(s.Restriction), Cause: orNull(s.Cause),
		LastSuccess: orNull(s.LastSuccess.UTC()), Changed: orNull(s.Changed), Rows: s.Rows,
	}
}

func newBoardJSON(b *bench.Board) boardJSON {
	return boardJSON{
		ID: b.ID, Source: b.Source, Category: orNull(b.Category), Weight: b.Weight, Name: b.Name,
		Publisher: orNull(b.Publisher), Version: orNull(b.Version), Date: orNull(b.Date),
		Mode: orNull(b.Mode), Scale: b.Scale, LowerIsBetter: b.LowerIsBetter,
		Counted: b.Counted, Retired: b.Retired, Frozen: b.Frozen, Stale: b.Stale, URL: orNull(b.URL),
	}
}

func newResultJSON(r *bench.Result) resultJSON {
	return resultJSON{
		Board: r.Board.ID, Model: r.Configuration.Model.ID, Effort: r.Configuration.Effort, Score: bench.Some(r.Score),
		Label: r.Label, URL: orNull(r.Link()), SelfReported: r.SelfReported, Provisional: r.Provisional,
		Rank: orNull(r.Rank), Low: r.Low, High: r.High, Variant: orNull(r.Variant), Date: orNull(r.Date),
		Fetched: orNull(r.Board.Origin.Fetched.UTC()), Payload: orNull(r.Board.Origin.Payload),
	}
}

func newRankingJSON(c *bench.Configuration) rankingJSON {
	row := rankingJSON{
		taskCostJSON: newTaskCostJSON(c.TaskCost),

		Model: c.Model.ID, Effort: c.Effort, Index: c.Index, Coverage: c.Coverage,
		Calibrated: c.Calibrated.Score, Quality: c.Quality, Value: c.Value, Reliability: c.Reliability,
		Provisional: c.Calibrated.Provisional, Boards: c.Calibrated.Boards,
		Publishers: c.Publishers, Name: c.Model.Name, Lab: orNull(c.Model.Lab.ID), AutoDetected: !c.Model.Known,
	}
	row.CalibratedLow, row.CalibratedHigh = c.Calibrated.Interval()
	return row
}
