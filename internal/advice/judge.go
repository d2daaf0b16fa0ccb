package advice

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"benchwatch/internal/bench"
)

// A verdict says whether one configuration is about as good as another.
type verdict struct {
	known  bool // it has a score for the work
	asGood bool
	score  float64
	chance float64 // that it truly trails by no more than Margin
}

// judge compares the calibrated scores in a category, or overall for "". The configuration in use needs
// no score in the category, since its team has tried it.
func judge(c, of *bench.Configuration, category bench.Category) verdict {
	its, known := ability(c, category)
	if !known {
		return verdict{}
	}
	yours, known := ability(of, category)
	if !known {
		yours = distuv.Normal{Mu: Score(of, category).V, Sigma: of.Calibrated.Error}
	}
	return newVerdict(its.Mu, its.Mu-yours.Mu, math.Hypot(its.Sigma, yours.Sigma))
}

// pairedError is the standard error, in calibrated points, of the gap between two efforts on one board.
const pairedError = 2.5

// judgeEffort compares two efforts of one model on the boards for the work that ran both. Their scores
// would say less: those share most of their error, and take in what an effort does for other models.
func judgeEffort(c, of *bench.Configuration, category bench.Category) verdict {
	var lead, n float64
	for _, r := range SharedResults(c, of, category) {
		lead += r.Implied - of.ResultOn(r.Board).Implied
		n++
	}
	if n == 0 {
		return judge(c, of, category)
	}
	return newVerdict(Score(c, category).V, lead/n, pairedError/math.Sqrt(n))
}

// SharedResults are c's results for a kind of work, on the boards that also ran the other configuration.
func SharedResults(c, other *bench.Configuration, category bench.Category) []*bench.Result {
	var shared []*bench.Result
	for _, r := range c.Results {
		apt := category == "" || slices.Contains(akin(category), r.Board.Category)
		if theirs := other.ResultOn(r.Board); apt && r.Fitted && theirs != nil && theirs.Fitted {
			shared = append(shared, r)
		}
	}
	return shared
}

func newVerdict(score, lead, stderr float64) verdict {
	return verdict{known: true, asGood: lead+Margin >= 0, score: score, chance: distuv.UnitNormal.CDF((lead + Margin) / stderr)}
}

// akin lists the categories whose boards show a kind of work. Most coding boards run an agent.
func akin(category bench.Category) []bench.Category {
	switch category {
	case "":
		return nil
	case bench.Agents:
		return []bench.Category{bench.Agents, bench.Coding}
	}
	return []bench.Category{category}
}
