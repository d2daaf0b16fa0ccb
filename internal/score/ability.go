package score

import "benchwatch/internal/bench"

// model is one model's results. Its ability lies around that of the field that it was tested with; a
// configuration's lies around the model's plus what its effort usually adds; and each publisher sees all
// of its configurations shifted by one error.
type model struct {
	configs []ability
	views   []view
}

// ability is what the fit believes of one configuration.
type ability struct {
	config         *bench.Configuration
	effort         *effort
	mean, variance float64
}

// view is one publisher's results for a model.
type view struct {
	groups []group
	shift  evidence // of the publisher's error, if every configuration's ability were 0
}

// group is one publisher's results for one configuration.
type group struct {
	config   int // its place in the model's
	results  []observation
	evidence evidence
}

// unknowns is room for a configuration at each of bench.Efforts, and the model itself.
const unknowns = 10

// belief is the joint normal distribution of a model's abilities: each configuration's, then its own.
type belief struct {
	mean       [unknowns]float64
	covariance [unknowns][unknowns]float64
}

// infer sets the belief from the model's results, with the publishers' errors integrated out.
func (b *belief) infer(m *model) {
	own := len(m.configs)
	var sum [unknowns]float64
	precision := &b.covariance // until it is inverted
	for i := range own + 1 {
		clear(precision[i][:own+1])
	}
	var field, results float64
	for i := range m.views {
		v := &m.views[i]
		v.shift = evidence{precision: 1 / publisherVariance}
		for j := range v.groups {
			g := &v.groups[j]
			g.evidence = evidence{}
			for _, o := range g.results {
				g.evidence.add(o.evidence())
				field, results = field+o.line.field, results+1
			}
			v.shift.add(g.evidence)
		}
		for _, g := range v.groups {
			share := g.evidence.precision / v.shift.precision
			sum[g.config] += g.evidence.sum - share*v.shift.sum
			precision[g.config][g.config] += g.evidence.precision
			for _, other := range v.groups {
				precision[g.config][other.config] -= share * other.evidence.precision
			}
		}
	}
	precision[own][own], sum[own] = 1/fieldVariance, field/results/fieldVariance
	for i, a := range m.configs {
		const pull = 1 / effortVariance
		precision[i][i], precision[own][own] = precision[i][i]+pull, precision[own][own]+pull
		precision[i][own], precision[own][i] = -pull, -pull
		sum[i], sum[own] = sum[i]+pull*a.effort.adds, sum[own]-pull*a.effort.adds
	}
	b.invert(own + 1)
	for i := range own + 1 {
		b.mean[i] = 0
		for j := range own + 1 {
			b.mean[i] += b.covariance[i][j] * sum[j]
		}
	}
}

// invert is Gauss-Jordan elimination in place; a positive definite matrix needs no pivoting. It runs
// for every model in every round, where a matrix library's allocations would cost more than the fit.
func (b *belief) invert(n int) {
	a := &b.covariance
	for k := range n {
		scale := 1 / a[k][k]
		a[k][k] = 1
		for j := range n {
			a[k][j] *= scale
		}
		for i := range n {
			if factor := a[i][k]; i != k {
				a[i][k] = 0
				for j := range n {
					a[i][j] -= factor * a[k][j]
				}
			}
		}
	}
}

// tally notes the belief in the model's configurations, and adds it to the sums of their efforts and boards.
func (b *belief) tally(m *model) {
	own := len(m.configs)
	for i := range m.configs {
		a := &m.configs[i]
		if a.mean, a.variance = b.mean[i], b.covariance[i][i]; own > 1 {
			a.effort.n, a.effort.sum = a.effort.n+1, a.effort.sum+a.mean-b.mean[own]
		}
	}
	for _, v := range m.views {
		// The publisher's error is what the abilities leave of its results, so it varies against them.
		shift, variance := v.shift.sum/v.shift.precision, 1/v.shift.precision
		var against [unknowns]float64
		for _, g := range v.groups {
			share := g.evidence.precision / v.shift.precision
			shift -= share * b.mean[g.config]
			for _, other := range v.groups {
				against[other.config] += share * b.covariance[other.config][g.config]
			}
		}
		for _, g := range v.groups {
			variance += g.evidence.precision / v.shift.precision * against[g.config]
		}
		for _, g := range v.groups {
			t := b.mean[g.config] + shift
			tt := t*t + b.covariance[g.config][g.config] - 2*against[g.config] + variance
			for _, o := range g.results {
				o.line.t += t
				o.line.tt += tt
				o.line.ty += t * o.y
			}
		}
	}
}

// skill is the belief in a configuration's ability in one category.
func (m *model) skill(config int, category bench.Category) (mean, variance float64) {
	var all evidence
	for _, v := range m.views {
		var e evidence
		for _, g := range v.groups {
			for _, o := range g.results {
				if g.config == config && o.line.Category == category {
					e.add(o.evidence())
				}
			}
		}
		all.add(e.through(publisherVariance))
	}
	return all.settle(skillVariance, m.configs[config].mean, m.configs[config].variance)
}
