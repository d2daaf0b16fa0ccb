package score

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"benchwatch/internal/bench"
)

// What a board and a configuration need to enter the index.
const (
	MinModels     = 5 // distinct models on a board
	MinBoards     = 5
	MinCategories = 2
)

const (
	maxZ = 3
	// priorResults is how many average results every configuration is assumed to have.
	priorResults = 3
)

// standardise admits a board's independent results to the fit and, unless the board is retired, puts them
// on the index's scale.
func standardise(b *bench.Board) {
	if b.FitWeight() <= 0 {
		return
	}
	results := slices.DeleteFunc(slices.Clone(b.Results), func(r *bench.Result) bool { return r.SelfReported })
	scores := make([]float64, len(results))
	models := make(map[*bench.Model]bool, MinModels)
	for i, r := range results {
		scores[i] = r.Score
		if len(models) < MinModels {
			models[r.Configuration.Model] = true
		}
	}
	// Compare the ends, since rounding can leave equal scores with a tiny deviation.
	if len(models) < MinModels || scores[0] == scores[len(scores)-1] {
		return
	}
	mean, deviation := stat.PopMeanStdDev(scores, nil)
	if !bench.Some(deviation).OK || deviation == 0 {
		return
	}
	b.Fitted, b.Counted = true, !b.Retired
	b.Mean, b.Deviation = mean, deviation
	for _, r := range results {
		r.Fitted = true
		if b.Counted {
			z := b.Merit(r.Score-mean) / deviation
			r.Standard = bench.Some(centre + spread*clamp(z, -maxZ, maxZ))
		}
	}
}

func resultsOf(m *bench.Model) (results []*bench.Result) {
	for _, c := range m.Configurations {
		results = append(results, c.Results...)
	}
	return results
}

func isFitted(r *bench.Result) bool { return r.Fitted }

func isIndexed(r *bench.Result) bool { return r.Standard.OK }

// publishersOf lists who measured those of the results that count.
func publishersOf(results []*bench.Result, counts func(*bench.Result) bool) []string {
	publishers := make([]string, 0, len(results))
	for _, r := range results {
		if p := r.Board.MeasuredBy(); counts(r) && !slices.Contains(publishers, p) {
			publishers = append(publishers, p)
		}
	}
	return publishers
}

func index(c *bench.Configuration) {
	c.Means = categoryMeans(c.Results)
	value, coverage := indexOf(c.Means)
	c.Coverage = coverage
	if coverage >= MinBoards && len(c.Means) >= MinCategories {
		c.Index = bench.Some(value)
	}
	c.Publishers = len(publishersOf(c.Results, isIndexed))
}

func categoryMeans(results []*bench.Result) []bench.CategoryMean {
	var means []bench.CategoryMean
	for _, category := range bench.Categories {
		var sum, weight float64
		n := 0
		for _, r := range results {
			if r.Standard.OK && r.Board.Category == category {
				sum += r.Board.Weight * r.Standard.V
				weight += r.Board.Weight
				n++
			}
		}
		if n > 0 {
			means = append(means, bench.CategoryMean{Category: category, Mean: sum / weight, Results: n})
		}
	}
	return means
}

// indexOf is the mean of the categories, drawn toward the centre when there are few results.
func indexOf(means []bench.CategoryMean) (value float64, n int) {
	var sum float64
	for _, m := range means {
		sum += m.Mean
		n += m.Results
	}
	mean := sum / float64(max(1, len(means)))
	return centre + (mean-centre)*float64(n)/float64(n+priorResults), n
}
