package score

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/internal/bench"
)

// observe lays the results out by model, publisher and configuration, in the order that each round reads them.
func (f *fit) observe(s *bench.Snapshot, keep func(*bench.Result) bool) {
	f.lines, f.efforts = make([]line, len(s.Boards)), make([]effort, len(bench.Efforts))
	lineOf := make(map[*bench.Board]*line, len(s.Boards))
	results := 0
	for i, b := range s.Boards {
		f.lines[i] = line{Board: b, slope: 1, noise: priorNoise, gain: b.Weight / priorNoise}
		lineOf[b] = &f.lines[i]
		results += len(b.Results)
	}
	all, groups, views := make([]observation, 0, results), make([]group, 0, results), make([]view, 0, results)
	type placed struct {
		*bench.Result
		config int
	}
	var kept []placed
	for _, m := range s.Models {
		var configs []ability
		kept = kept[:0]
		for _, c := range m.Configurations {
			had := len(kept)
			for _, r := range c.Results {
				if r.Standard.OK && keep(r) {
					kept = append(kept, placed{r, len(configs)})
				}
			}
			if len(kept) > had {
				configs = append(configs, ability{config: c, effort: &f.efforts[max(slices.Index(bench.Efforts, c.Effort), 0)]})
			}
		}
		slices.SortStableFunc(kept, func(a, b placed) int { return cmp.Compare(publisher(a.Board), publisher(b.Board)) })
		firstView := len(views)
		for from, to := range ties(kept, func(r placed) string { return publisher(r.Board) }) {
			theirs, firstGroup := kept[from:to], len(groups)
			for from, to := range ties(theirs, func(r placed) int { return r.config }) {
				for _, r := range theirs[from:to] {
					all = append(all, observation{lineOf[r.Board], linear(r.Result)})
				}
				groups = append(groups, group{config: theirs[from].config, results: all[len(all)-(to-from):]})
			}
			views = append(views, view{groups: groups[firstGroup:]})
		}
		if len(configs) > 0 {
			f.models = append(f.models, model{configs, views[firstView:]})
		}
	}
	f.rescale(all)
}

// linear puts a result on the scale on which it is taken to rise in step with ability.
func linear(r *bench.Result) float64 {
	if r.Board.Scale != bench.Percent {
		return direction(r.Board) * (r.Score - r.Board.Mean) / r.Board.Deviation
	}
	p := clamp(r.Score/100, 0, 1)
	return direction(r.Board) * math.Log((p+logitMargin)/(1-p+logitMargin))
}

// rescale gives each board's observations mean 0 and deviation 1, so that one set of settings suits all.
func (f *fit) rescale(all []observation) {
	for _, o := range all {
		o.line.n++
		o.line.y += o.y
	}
	for i := range all {
		o := &all[i]
		o.y -= o.line.y / o.line.n
		o.line.yy += o.y * o.y
	}
	const rounding = 1e-12
	for i := range all {
		if o := &all[i]; o.line.yy > rounding {
			o.y /= math.Sqrt(o.line.yy / o.line.n)
		}
	}
	for i := range f.lines {
		if l := &f.lines[i]; l.yy <= rounding { // equal results tell no one apart
			l.n, l.gain = 0, 0
		}
	}
}
