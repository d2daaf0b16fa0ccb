package score

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/internal/bench"
)

const (
	rollupBoards = 2   // the fewest that publish a roll-up
	decayDays    = 180 // a result's weight falls by a factor of e in this time
)

func rollsUp(b *bench.Board) bool {
	if b.Composite || b.Mode != "" || b.Retired {
		return false
	}
	return b.Weight > 0 || b.Frozen
}

func rollUp(c *bench.Configuration) {
	if len(c.Results) < rollupBoards {
		return
	}
	results := make([]*bench.Result, 0, len(c.Results))
	for _, category := range bench.Categories {
		results = results[:0]
		for _, r := range c.Results {
			if r.Board.Category == category && rollsUp(r.Board) {
				results = append(results, r)
			}
		}
		if len(results) >= rollupBoards {
			c.Rollups = append(c.Rollups, rollupOf(category, results))
		}
	}
}

// rollupOf is the weighted geometric mean of the percentiles. Only differences of age matter to a
// weighted mean, so ages run to the newest result, whose weight then cannot underflow.
func rollupOf(category bench.Category, results []*bench.Result) bench.Rollup {
	newest := slices.MaxFunc(results, func(a, b *bench.Result) int { return cmp.Compare(a.AsOf, b.AsOf) }).AsOf
	rollup := bench.Rollup{Category: category, Boards: len(results), Low: 100}
	var sum, total float64
	for _, r := range results {
		weight := 1.0
		if r.AsOf != newest {
			weight = math.Exp(-float64(newest.Sub(r.AsOf)) / decayDays)
		}
		if r.SelfReported {
			weight /= 2
		}
		sum += weight * math.Log(r.Percentile)
		total += weight
		rollup.Low, rollup.High = min(rollup.Low, r.Percentile), max(rollup.High, r.Percentile)
		rollup.Live = rollup.Live || !r.Board.Frozen
	}
	rollup.Score = clamp(math.Exp(sum/total), rollup.Low, rollup.High)
	return rollup
}
