package score

import "benchwatch/internal/bench"

// model is one model's results. Its ability lies around that of the field that it was tested with. A
// configuration's lies around the model's plus what its effort adds, which is more for some models than
// for others. Each publisher sees all of its configurations shifted by one error.
type model struct {
	*bench.Model
	configs []ability
	views   []view

	mean     float64 // its ability, before any effort
	response float64 // how much more than usual an effort does for it; -1 is nothing at all
}

// ability is what the fit believes of one configuration.
type ability struct {
	config         *bench.Configuration
	effort         *effort
	mean, variance float64
}

// view is one publisher's results for a model.
type view struct {
	groups   []group
	variance float64  // of the publisher's error, before any result
	shift    evidence // of that error, if every configuration's ability were 0
}

// group is one publisher's results for one configuration.
type group struct {
	config   int // its place in the model's
	results  []observation
	evidence evidence

	// The ability that this publisher sees, its error included, and how that varies with the true one.
	mean, variance, covariance float64
}

// unknowns is room for a configuration at each of bench.Efforts, the model itself and its response to effort.
const unknowns = 11

// belief is the joint normal distribution of a model's unknowns, in that order.
type belief struct {
	mean       [unknowns]float64
	covariance [unknowns][unknowns]float64
}

// infer sets the belief from the model's results, with the publishers' errors integrated out.
func (b *belief) infer(m *model) {
	own, response, n := len(m.configs), len(m.configs)+1, len(m.configs)+2
	var sum [unknowns]float64
	precision := &b.covariance // until it is inverted
	for i := range n {
		clear(precision[i][:n])
	}
	field := m.weighResults()
	for i := range m.views {
		v := &m.views[i]
		for j := range v.groups {
			g := &v.groups[j]
			share := g.evidence.precision / v.shift.precision
			sum[g.config] += g.evidence.sum - share*v.shift.sum
			precision[g.config][g.config] += g.evidence.precision
			for k := range v.groups {
				precision[g.config][v.groups[k].config] -= share * v.groups[k].evidence.precision
			}
		}
	}
	precision[own][own] = 1 / fieldVariance
	sum[own] = field / fieldVariance
	precision[response][response] = 1 / responseVariance
	for i, a := range m.configs {
		// configuration - model - response × adds lies around adds.
		places, factors := [3]int{i, own, response}, [3]float64{1, -1, -a.effort.adds}
		for j, row := range places {
			pull := factors[j] / effortVariance
			sum[row] += pull * a.effort.adds
			for k, column := range places {
				precision[row][column] += pull * factors[k]
			}
		}
	}
	b.invert(n)
	for i := range n {
		b.mean[i] = 0
		for j := range n {
			b.mean[i] += b.covariance[i][j] * sum[j]
		}
	}
}

// weighResults adds up the evidence of each group and view by today's lines. It returns the model's field.
func (m *model) weighResults() (field float64) {
	results := 0
	for i := range m.views {
		v := &m.views[i]
		v.shift = evidence{precision: 1 / v.variance}
		for j := range v.groups {
			g := &v.groups[j]
			g.evidence = evidence{}
			for k := range g.results {
				g.evidence.add(g.results[k].evidence())
				field += g.results[k].line.field
			}
			results += len(g.results)
			v.shift.add(g.evidence)
		}
	}
	return field / float64(results)
}

// invert is Gauss-Jordan elimination in place; a positive definite matrix needs no pivoting. It runs
// for every model in every round, where a matrix library's allocations would cost more than the fit.
func (b *belief) invert(n int) {
	for k := range n {
		pivot := b.covariance[k][:n]
		scale := 1 / pivot[k]
		pivot[k] = 1
		for j := range pivot {
			pivot[j] *= scale
		}
		for i := range n {
			if i == k {
				continue
			}
			row := b.covariance[i][:n]
			factor := row[k]
			row[k] = 0
			for j, p := range pivot {
				row[j] -= factor * p
			}
		}
	}
}

// tally notes the belief in the model, and adds it to the sums of its efforts and boards.
func (b *belief) tally(m *model) {
	own := len(m.configs)
	m.mean, m.response = b.mean[own], b.mean[own+1]
	for i := range m.configs {
		a := &m.configs[i]
		a.mean, a.variance = b.mean[i], b.covariance[i][i]
		if own > 1 {
			a.effort.n++
			a.effort.sum += a.mean - m.mean
		}
	}
	for i := range m.views {
		b.tallyView(&m.views[i])
	}
}

func (b *belief) tallyView(v *view) {
	// The publisher's error is what the abilities leave of its results, so it varies against them.
	shift, variance := v.shift.sum/v.shift.precision, 1/v.shift.precision
	var against [unknowns]float64
	for i := range v.groups {
		g := &v.groups[i]
		share := g.evidence.precision / v.shift.precision
		shift -= share * b.mean[g.config]
		for j := range v.groups {
			other := v.groups[j].config
			against[other] += share * b.covariance[other][g.config]
		}
	}
	for i := range v.groups {
		variance += v.groups[i].evidence.precision / v.shift.precision * against[v.groups[i].config]
	}
	for i := range v.groups {
		g := &v.groups[i]
		g.mean = b.mean[g.config] + shift
		g.covariance = b.covariance[g.config][g.config] - against[g.config]
		g.variance = g.covariance - against[g.config] + variance
		square := g.mean*g.mean + g.variance
		for j := range g.results {
			o := &g.results[j]
			sums := &o.line.sums
			sums.t += o.weight * g.mean
			sums.tt += o.weight * square
			sums.ty += o.weight * g.mean * o.y
			sums.field += g.mean
		}
	}
}

// lift is how far the configuration's ability would fall without one of the group's results.
func (g *group) lift(o *observation) float64 {
	precision := o.evidence().precision
	return g.covariance * precision * (o.implied() - g.mean) / (1 - precision*g.variance)
}

// skill is the evidence of how much better the model does in one category than overall. All its efforts
// share it, so that an effort with two good results does not pass one with six fair ones.
func (m *model) skill(category bench.Category) evidence {
	var all evidence
	for _, v := range m.views {
		var theirs evidence
		for _, g := range v.groups {
			for i := range g.results {
				if o := &g.results[i]; o.line.Category == category {
					theirs.add(o.evidence().above(m.configs[g.config].mean))
				}
			}
		}
		all.add(theirs.through(v.variance))
	}
	return all
}

// in is the belief in a configuration's ability in a category, given the model's skill there.
func (a *ability) in(skill evidence) (mean, variance float64) {
	k := 1 / (1 + skill.precision*skillVariance)
	return a.mean + k*skill.sum*skillVariance, k*skillVariance + a.variance
}
