package taskcost

import (
	"math"
	"slices"

	"benchwatch/internal/bench"
)

// typicalPrice stands in for Price where nobody gives one: $2 in and $10 out.
const typicalPrice = 0.12

// published is the dollars that a result's publisher gives, in whatever unit its board uses.
func published(r *bench.Result) bench.Num {
	if r.SelfReported || r.Board.Mode != "" {
		return bench.Num{}
	}
	return r.Detail(bench.AttemptCost).Or(r.Detail(bench.BoardCost))
}

// costed lists the configuration's results that have a cost. A publisher's overall cost stands for its parts.
func costed(c *bench.Configuration) []*bench.Result {
	var results, overall []*bench.Result
	for _, r := range c.Results {
		if published(r).V <= 0 {
			continue
		}
		results = append(results, r)
		if r.Board.Composite {
			overall = append(overall, r)
		}
	}
	return slices.DeleteFunc(results, func(r *bench.Result) bool {
		samePublisher := func(o *bench.Result) bool { return o.Board.MeasuredBy() == r.Board.MeasuredBy() }
		return !r.Board.Composite && slices.ContainsFunc(overall, samePublisher)
	})
}

// statedRates are the prices that a result's cost was worked out at, where its publisher says.
func statedRates(r *bench.Result) (bench.Rates, bool) {
	in, out := r.Detail(bench.InputPrice), r.Detail(bench.OutputPrice)
	return bench.Rates{Input: in.V, Output: out.V}, in.V > 0 && out.V > 0
}

// listRates are the rates that costs are carried to: the list price, else the last that a board has stated.
func listRates(m *bench.Model) (rates bench.Rates, ok bool) {
	if m.ListPrice != nil {
		return m.ListPrice.Rates, true
	}
	var newest bench.Day
	for _, c := range m.Configurations {
		for _, r := range c.Results {
			if stated, has := statedRates(r); has && r.Board.Date >= newest {
				rates, newest, ok = stated, r.Board.Date, true
			}
		}
	}
	return rates, ok
}

// basePrice is the reference task's price that the model's lengths multiply, and whether it is a real one.
func basePrice(m *bench.Model) (usd float64, priced bool) {
	if rates, ok := listRates(m); ok {
		return Price(rates), true
	}
	if m.Price != nil {
		return Price(m.Price.Rates), true
	}
	return typicalPrice, false
}

// repricing is the logarithm of the factor that carries a result's cost to today's rates. It is
// absent where the price at the time is not known.
func repricing(r *bench.Result, today bench.Rates) bench.Num {
	then, ok := statedRates(r)
	if !ok {
		return bench.Num{}
	}
	outputShare := then.Output / (then.Input + then.Output)
	if tokens := r.Detail(bench.OutputTokens); tokens.OK {
		outputShare = min(tokens.V*then.Output/1e6/published(r).V, 1)
	}
	return bench.Some(math.Log(outputShare*today.Output/then.Output + (1-outputShare)*today.Input/then.Input))
}
