package source

import (
	"context"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source/internal/read"
)

const liveBenchCostFile = "/cost.csv"

// fetchLiveBenchCosts gives a release's cost file, if there is one. The scores do not wait for it.
func (s *sourceSpec) fetchLiveBenchCosts(ctx context.Context, get fetch.Getter, release string) []fetch.Payload {
	file, err := getAll(ctx, get, s.at("data/"+release+liveBenchCostFile))
	if err != nil {
		return nil
	}
	return file
}

// liveBenchCosts holds each model's row of the cost file. For each task it has the dollars of all the
// questions, their number (nq_<task>) and the mean output tokens (out_<task>).
type liveBenchCosts map[string]read.Record

// splitLiveBenchCosts takes the cost file from the end of the payloads. An unreadable one gives no costs.
func splitLiveBenchCosts(payloads []fetch.Payload) (liveBenchCosts, []fetch.Payload) {
	last := len(payloads) - 1
	if last < 1 || !strings.HasSuffix(payloads[last].URL, liveBenchCostFile) {
		return nil, payloads
	}
	table, err := read.CSV(payloads[last].Body, "model")
	if err != nil {
		return nil, payloads[:last]
	}
	costs := liveBenchCosts{}
	for r := range table.All() {
		costs[r.Get("model")] = r
	}
	return costs, payloads[:last]
}

// details gives the cost of a mean question of the categories, and the prices that it was worked out at.
// It needs every task, since tasks differ a hundredfold in cost.
func (costs liveBenchCosts) details(model string, categories ...liveBenchCategory) []bench.Detail {
	r, ok := costs[model]
	if !ok {
		return nil
	}
	var usd, tokens, questions float64
	for _, c := range categories {
		for _, task := range c.columns {
			spent, n := read.Figure(r.Get(task)), read.Figure(r.Get("nq_"+task))
			if spent.V <= 0 || n.V <= 0 {
				return nil
			}
			usd += spent.V
			questions += n.V
			tokens += n.V * read.Figure(r.Get("out_"+task)).V
		}
	}
	return figures{
		bench.AttemptCost:  bench.Some(usd / questions),
		bench.OutputTokens: bench.Some(tokens / questions),
		bench.InputPrice:   read.Figure(r.Get("input_price_per_million")),
		bench.OutputPrice:  read.Figure(r.Get("output_price_per_million")),
	}.details()
}
