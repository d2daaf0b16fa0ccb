package answer

import (
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"benchwatch/internal/advice"
	"benchwatch/internal/bench"
	"benchwatch/internal/leaderboard"
	"benchwatch/internal/message"
	"benchwatch/internal/price"
	"benchwatch/internal/taskcost"
)

// thinkingData is what thinking would add to the standard workloads, which count visible tokens only.
type thinkingData struct {
	Effort    bench.Effort  `json:"effort"`
	Estimated bool          `json:"estimated"`
	Workloads []thinkingRow `json:"workloads"`
}

type thinkingRow struct {
	ID      string    `json:"id"`
	Tokens  int       `json:"tokens"`
	USD     float64   `json:"usd"`
	Monthly bench.Num `json:"usd_month"`
}

// thinking is at the effort named, else at the model's best. Tokens that a user gives are taken to include it.
func (rb *replyBuilder) thinking(p Purchase, rows []price.Estimate, perDay float64) *thinkingData {
	use := advice.Use{Model: p.Model, Effort: p.Effort, PerDay: perDay}
	effort, cost, thinks := use.Thinking(rb.Snapshot)
	if _, standard := bench.FindWorkload(rows[0].ID); !standard || !thinks || p.Price() == nil {
		return nil
	}
	data := &thinkingData{Effort: effort, Estimated: !cost.Measured()}
	for _, run := range cost.Runs {
		rb.credit(run.Result.Board.Source)
	}
	for _, w := range rows {
		tokens, usd := taskcost.Thinking(cost, p.Price().Rates, w.Workload)
		data.Workloads = append(data.Workloads, thinkingRow{w.ID, tokens, usd, use.Monthly(usd)})
	}
	return data
}

func (t *thinkingData) line() message.Line {
	if t == nil {
		return nil
	}
	rough := leaderboard.TaskCost.Format
	var parts []string
	for _, w := range t.Workloads {
		parts = append(parts, rough(w.USD)+" to "+w.ID)
	}
	adds := strings.Join(parts, ", ")
	if w := t.Workloads[0]; len(t.Workloads) == 1 {
		tokens := int64(math.Round(leaderboard.TwoFigures(float64(w.Tokens))))
		adds = humanize.Comma(tokens) + " tokens and " + rough(w.USD) + " a request" + around(", or ", some(w.Monthly, rough), " a month")
	}
	return Labelled("Thinking at "+string(t.Effort)+" effort", "would add roughly "+adds+leaderboard.Estimated.When(t.Estimated).Aside()+".")
}
