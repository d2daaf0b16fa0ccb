package score

import (
	"math"

	"benchwatch/internal/bench"
)

// What the fit assumes before it sees a result, chosen by HoldOut's measure and by nothing else. Ability
// is in units of the spread among all models, and a board's results in units of that board's spread.
const (
	effortVariance    = 0.01 // of a configuration around what its model and effort suggest
	effortStrength    = 5    // how many configurations the start, that an effort adds nothing, is worth
	publisherVariance = 0.04 // of what one publisher's boards have in common for a configuration
	skillVariance     = 0.04 // of ability in one category around overall ability
	slopeStrength     = 2    // the precision with which a slope is drawn toward 1
	priorNoise        = 0.1  // the variance around its line that a board starts with
	noiseStrength     = 30   // how many results that start is worth
	logitMargin       = 0.02 // keeps 0% and 100% finite
)

// rounds is fixed, so that no score jumps on the day when a test of convergence passes a round sooner.
const rounds = 80

// minSlope keeps a board that disagrees with all others from counting backwards.
const minSlope = 0.05

// fit is the model result = slope × ability + offset + noise, in which a configuration's ability lies
// around its model's plus what its effort usually adds, and what one publisher sees of it lies around that. It is solved by
// expectation-maximisation, which needs no random start and costs time in proportion to the results.
type fit struct {
	lines   []line
	configs []ability
	models  [][]ability // slices of configs
	efforts []effort    // in the order of bench.Efforts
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
	gain                 float64 // turns a result's distance from the offset into evidence
	n, y, yy             float64 // the count, sum and sum of squares of its results before rescaling
	t, tt, ty            float64 // sums with the abilities t behind those results, taken anew each round
}

// ability is what the fit believes of one configuration.
type ability struct {
	config         *bench.Config
	effort         *effort
	groups         []group
	mean, variance float64
	evidence       evidence
}

// group is one publisher's results for one configuration.
type group struct {
	results  []observation
	evidence evidence
}

type observation struct {
	line *line
	y    float64
}

func (o observation) evidence() evidence {
	return evidence{o.line.gain * o.line.slope, o.line.gain * (o.y - o.line.offset)}
}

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

// fitAbilities passes the evidence up from results to models, and the beliefs back down. It returns
// the mean and deviation of the models' abilities.
func (f *fit) fitAbilities() (mean, deviation float64) {
	var sum, squares float64
	for _, configs := range f.models {
		model := evidence{precision: 1} // models lie around 0 with variance 1
		for i := range configs {
			e := weigh(&configs[i])
			e.sum -= e.precision * configs[i].effort.adds
			model.add(e.through(effortVariance))
		}
		mean, variance := model.sum/model.precision, 1/model.precision
		sum, squares = sum+mean, squares+mean*mean+variance
		for i := range configs {
			a := &configs[i]
			a.mean, a.variance = a.evidence.settle(effortVariance, mean+a.effort.adds, variance)
			if len(configs) > 1 {
				a.effort.n, a.effort.sum = a.effort.n+1, a.effort.sum+a.mean-mean
			}
			tally(a)
		}
	}
	n := float64(len(f.models))
	return sum / n, math.Sqrt(squares/n - sum*sum/(n*n))
}

// weigh gathers what a configuration's own results say of it.
func weigh(a *ability) evidence {
	var all evidence
	for i := range a.groups {
		var e evidence
		for _, o := range a.groups[i].results {
			e.add(o.evidence())
		}
		a.groups[i].evidence = e
		all.add(e.through(publisherVariance))
	}
	a.evidence = all
	return all
}

// tally adds a configuration to the sums of its boards.
func tally(a *ability) {
	for _, g := range a.groups {
		t, variance := g.evidence.settle(publisherVariance, a.mean, a.variance)
		for _, o := range g.results {
			o.line.t += t
			o.line.tt += t*t + variance
			o.line.ty += t * o.y
		}
	}
}

// fitLines regresses each board on the abilities; a small board stays near the assumptions. Putting the
// abilities back at mean 0 and deviation 1 first makes the fit settle about ten times as fast.
func (f *fit) fitLines(mean, deviation float64) {
	for i := range f.lines {
		l := &f.lines[i]
		if l.n == 0 {
			continue
		}
		tt, ty := (l.tt-l.t*l.t/l.n)/(deviation*deviation), l.ty/deviation
		pull := slopeStrength * l.noise
		l.slope = max(minSlope, (ty+pull)/(tt+pull))
		l.offset = -l.slope * (l.t/l.n - mean) / deviation
		l.noise = (l.n - 2*l.slope*ty + l.slope*l.slope*tt + noiseStrength*priorNoise) / (l.n + noiseStrength)
		l.gain = l.Weight * l.slope / l.noise
		l.t, l.tt, l.ty = 0, 0, 0
	}
}

// skill is the belief in a configuration's ability in one category.
func skill(a *ability, category bench.Category) (mean, variance float64) {
	var all evidence
	for _, g := range a.groups {
		var e evidence
		for _, o := range g.results {
			if o.line.Category == category {
				e.add(o.evidence())
			}
		}
		all.add(e.through(publisherVariance))
	}
	return all.settle(skillVariance, a.mean, a.variance)
}
