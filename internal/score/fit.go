package score

import (
	"math"

	"benchwatch/internal/bench"
)

// What the fit assumes before it sees a result, chosen by HoldOut's measures. Ability is in units of the
// spread among all models, and a board's results in units of that board's spread.
const (
	fieldVariance     = 0.5  // of a model around the mean of those that its boards have tested
	responseVariance  = 0.3  // of the factor by which effort does more or less for a model than for most
	effortVariance    = 0.01 // of a configuration around what its model and effort suggest
	effortStrength    = 5    // how many configurations the start, that an effort adds nothing, is worth
	publisherVariance = 0.02 // of what one publisher's boards have in common for a model, at all its efforts
	skillVariance     = 0.02 // of ability in one category around overall ability
	slopeStrength     = 2    // the precision with which a slope is drawn toward 1
	priorNoise        = 0.1  // the variance around its line that a board starts with
	noiseStrength     = 30   // how many results that start is worth
	logitMargin       = 0.02 // keeps 0% and 100% finite
)

// inHouseVariance takes the place of publisherVariance where a lab measures its own model, which it may
// have tuned to its board. Too few such models have outside results to choose it by hold-out.
const inHouseVariance = 0.25

// Fit changes with these settings and the fit's form, so that stored days are recomputed.
const Fit = 3

// rounds is fixed, so that no score jumps on the day when a test of convergence passes a round sooner.
const rounds = 60

// minSlope keeps a board that disagrees with all others from counting backwards.
const minSlope = 0.05

// fit is the model result = slope × ability + offset + noise. It is solved by expectation-maximisation,
// which needs no random start and costs time in proportion to the results.
type fit struct {
	lines   []line
	models  []model
	efforts []effort // in the order of bench.Efforts
}

// effort is what the fit believes that an effort adds, from the models that were run at several.
type effort struct {
	adds   float64
	n, sum float64 // taken anew each round
}

// line is what the fit believes of one board.
type line struct {
	*bench.Board
	slope, offset, noise float64
	field                float64 // the mean ability of those that it has tested
	trust                float64 // what its weight in the catalogue is worth
	gain                 float64 // turns a result's distance from the offset into evidence
	n                    float64 // its results, whose weights add up to as many
	sums                 lineSums
}

// lineSums are taken anew each round, over the abilities t behind a board's results y.
type lineSums struct {
	t, tt, ty float64 // weighted
	field     float64 // of t, unweighted
}

// observation is a result on its board's linear scale.
type observation struct {
	line      *line
	y, weight float64
	result    *bench.Result
}

func (o *observation) evidence() evidence {
	gain := o.weight * o.line.gain
	return evidence{gain * o.line.slope, gain * (o.y - o.line.offset)}
}

// implied is the ability that the result points to by itself.
func (o *observation) implied() float64 { return (o.y - o.line.offset) / o.line.slope }

// solved fits the counted results that keep admits.
func solved(s *bench.Snapshot, keep func(*bench.Result) bool) *fit {
	f := &fit{}
	f.observe(s, keep)
	for range rounds {
		f.fitLines(f.fitAbilities())
		for i, e := range f.efforts {
			f.efforts[i] = effort{adds: e.sum / (e.n + effortStrength)}
		}
	}
	f.fitAbilities()
	return f
}

// fitAbilities takes the lines as known, and gathers the sums that they are fitted to next. It returns
// the mean and deviation of the models' abilities.
func (f *fit) fitAbilities() (mean, deviation float64) {
	var sum, squares float64
	var b belief
	for i := range f.models {
		m := &f.models[i]
		b.infer(m)
		b.tally(m)
		own := len(m.configs)
		sum += b.mean[own]
		squares += b.mean[own]*b.mean[own] + b.covariance[own][own]
	}
	n := float64(len(f.models))
	return sum / n, math.Sqrt(squares/n - sum*sum/(n*n))
}

// fitLines regresses each board on the abilities; a small board stays near the assumptions. Putting the
// abilities back at mean 0 and deviation 1 first makes the fit settle about ten times as fast.
func (f *fit) fitLines(mean, deviation float64) {
	for i := range f.lines {
		l := &f.lines[i]
		if l.n == 0 {
			continue
		}
		tt := (l.sums.tt - l.sums.t*l.sums.t/l.n) / (deviation * deviation)
		ty := l.sums.ty / deviation
		pull := slopeStrength * l.noise
		l.slope = max(minSlope, (ty+pull)/(tt+pull))
		l.offset = -l.slope * (l.sums.t/l.n - mean) / deviation
		l.field = (l.sums.field/l.n - mean) / deviation
		l.noise = (l.n - 2*l.slope*ty + l.slope*l.slope*tt + noiseStrength*priorNoise) / (l.n + noiseStrength)
		l.gain = l.trust * l.slope / l.noise
		l.sums = lineSums{}
	}
}
