package score

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/internal/bench"
)

// observer lays the results out by model, publisher and configuration, in the order that each round reads them.
type observer struct {
	*fit
	lineOf map[*bench.Board]*line
	// Each has room for every result, so that the slices cut from it stay valid.
	all    []observation
	groups []group
	views  []view
}

// placed is a result, with its configuration's place in the model's.
type placed struct {
	*bench.Result
	config int
}

func (f *fit) observe(s *bench.Snapshot, keep func(*bench.Result) bool) {
	f.lines, f.efforts = make([]line, len(s.Boards)), make([]effort, len(bench.Efforts))
	o := observer{fit: f, lineOf: make(map[*bench.Board]*line, len(s.Boards))}
	results := 0
	for i, b := range s.Boards {
		// The fitted noise and the publisher's error already take much of what a low weight stands for.
		trust := math.Sqrt(b.FitWeight())
		f.lines[i] = line{Board: b, slope: 1, noise: priorNoise, trust: trust, gain: trust / priorNoise}
		o.lineOf[b] = &f.lines[i]
		if trust > 0 {
			results += len(b.Results)
		}
	}
	o.all, o.groups, o.views = make([]observation, 0, results), make([]group, 0, results), make([]view, 0, results)
	for _, m := range s.Models {
		o.addModel(m, keep)
	}
	f.rescale(o.all)
}

func (o *observer) addModel(m *bench.Model, keep func(*bench.Result) bool) {
	var configs []ability
	var kept []placed
	for _, c := range m.Configurations {
		had := len(kept)
		for _, r := range c.Results {
			if r.Fitted && keep(r) {
				kept = append(kept, placed{r, len(configs)})
			}
		}
		if len(kept) > had {
			configs = append(configs, ability{config: c, effort: o.effortOf(c)})
		}
	}
	if len(kept) == 0 {
		return
	}
	slices.SortStableFunc(kept, func(a, b placed) int { return cmp.Compare(a.Board.MeasuredBy(), b.Board.MeasuredBy()) })
	first := len(o.views)
	for from, to := range ties(kept, func(r placed) string { return r.Board.MeasuredBy() }) {
		o.addView(kept[from:to])
	}
	o.models = append(o.models, model{Model: m, configs: configs, views: o.views[first:]})
}

func (o *observer) addView(results []placed) {
	firstGroup := len(o.groups)
	for from, to := range ties(results, func(r placed) int { return r.config }) {
		first := len(o.all)
		for _, r := range results[from:to] {
			y, weight := linear(r.Result)
			o.all = append(o.all, observation{line: o.lineOf[r.Board], y: y, weight: weight, result: r.Result})
		}
		o.groups = append(o.groups, group{config: results[from].config, results: o.all[first:]})
	}
	v := view{groups: o.groups[firstGroup:], variance: publisherVariance}
	if results[0].InHouse() {
		v.variance = inHouseVariance
	}
	o.views = append(o.views, v)
}

func (f *fit) effortOf(c *bench.Configuration) *effort {
	return &f.efforts[max(slices.Index(bench.Efforts, c.Effort), 0)]
}

// linear puts a result on the scale on which it is taken to rise in step with ability. A percentage
// weighs less near 0 and 100, where one task more or less moves it far on that scale.
func linear(r *bench.Result) (y, weight float64) {
	b := r.Board
	switch {
	case b.Scale == bench.Percent:
		p := clamp(r.Score/100, 0, 1)
		passed, failed := p+logitMargin, 1-p+logitMargin
		return b.Merit(math.Log(passed / failed)), passed * failed
	case b.Exponential:
		const least = 1e-3 // keeps a zero finite
		return b.Merit(math.Log(max(r.Score, least))), 1
	default:
		return b.Merit(r.Score-b.Mean) / b.Deviation, 1
	}
}

// rescale gives each board's observations mean 0, deviation 1 and mean weight 1, so that one set of
// settings suits all.
func (f *fit) rescale(all []observation) {
	type moments struct{ weight, y, yy float64 }
	of := make(map[*line]*moments, len(f.lines))
	for i := range f.lines {
		of[&f.lines[i]] = &moments{}
	}
	for _, o := range all {
		m := of[o.line]
		o.line.n++
		m.weight += o.weight
		m.y += o.weight * o.y
	}
	for i := range all {
		o, m := &all[i], of[all[i].line]
		o.y -= m.y / m.weight
		m.yy += o.weight * o.y * o.y
	}
	const rounding = 1e-12
	for i := range all {
		o, m := &all[i], of[all[i].line]
		o.weight *= o.line.n / m.weight
		if m.yy > rounding {
			o.y /= math.Sqrt(m.yy / m.weight)
		}
	}
	for l, m := range of {
		if m.yy <= rounding { // equal results tell no one apart
			l.n, l.gain = 0, 0
		}
	}
}

// observations yields each of the model's results, with its group.
func (m *model) observations(yield func(*group, *observation) bool) {
	for _, v := range m.views {
		for i := range v.groups {
			g := &v.groups[i]
			for j := range g.results {
				if !yield(g, &g.results[j]) {
					return
				}
			}
		}
	}
}
