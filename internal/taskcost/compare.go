package taskcost

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// Comparison is how many tokens one configuration spends for each that another does.
type Comparison struct {
	Ratio float64
	// Results are the first one's, on the boards that ran both. Without any, Ratio is the fit's.
	Results []*bench.Result
}

// Compare prefers the boards that ran both configurations to the fit, and of those the ones in the
// given categories. It takes the median publisher, and of two in the middle the one less kind to c.
func Compare(c, than *bench.Configuration, categories ...bench.Category) Comparison {
	type pair struct {
		result *bench.Result
		ratio  float64
	}
	var all, apt []pair
	for _, ours := range c.TaskCost.Runs {
		for _, theirs := range than.TaskCost.Runs {
			if ours.Result.Board != theirs.Result.Board {
				continue
			}
			p := pair{ours.Result, ours.USD / theirs.USD}
			all = append(all, p)
			if slices.Contains(categories, p.result.Board.Category) {
				apt = append(apt, p)
			}
		}
	}
	if len(apt) > 0 {
		all = apt
	}
	if len(all) == 0 {
		return Comparison{Ratio: cmp.Or(c.TaskCost.Length, 1) / cmp.Or(than.TaskCost.Length, 1)}
	}
	var found Comparison
	byPublisher := map[string][]float64{}
	for _, p := range all {
		found.Results = append(found.Results, p.result)
		byPublisher[p.result.Board.MeasuredBy()] = append(byPublisher[p.result.Board.MeasuredBy()], p.ratio)
	}
	var ratios []float64
	for _, own := range byPublisher {
		ratios = append(ratios, bench.UpperMedian(own))
	}
	ourPrice, _ := basePrice(c.Model)
	theirPrice, _ := basePrice(than.Model)
	found.Ratio = bench.UpperMedian(ratios) * theirPrice / ourPrice
	return found
}

// Thinking is what thinking would add to a request that counts only its visible tokens.
func Thinking(t bench.TaskCost, r bench.Rates, w bench.Workload) (tokens int, usd float64) {
	tokens = int(math.Round(t.Thinking * float64(w.Out)))
	rate := price.RatesAt(r, w.Prompt())
	return tokens, float64(tokens) * rate.Reasoning.Or(bench.Some(rate.Output)).V / 1e6
}
