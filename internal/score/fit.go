package score

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"benchwatch/internal/bench"
)

// The fit's assumptions. Ability is in units of the spread among all models, and a board's
// results in units of that board's spread.
var (
	effortVariance    = 0.04 // of a configuration around its model
	publisherVariance = 0.02 // of what one publisher's boards share for a configuration
	skillVariance     = 0.04 // of ability in one category around overall ability
	priorSlope        = 1.0
	slopeStrength     = 2.0
	priorNoise        = 0.25
	noiseStrength     = 10.0
	logitMargin       = 0.02
	rounds            = 100
)

const (
	minSlope  = 0.05
	minSpread = 0.1
)

type fit struct {
	boards  []line
	models  [][]ability
	configs []ability
}

type line struct {
	slope, offset, noise float64
	weight               float64
	n, t, tt, y, ty, yy  float64
}

type ability struct {
	config         *bench.Config
	groups         [][]observation
	mean, variance float64
	precision, sum float64
}

type observation struct {
	board *line
	y     float64
	from  *bench.Result
}

func linear(r *bench.Result) float64 {
	if r.Board.Scale != bench.Percent {
		return direction(r.Board) * r.Score
	}
	p := clamp(r.Score/100, 0, 1)
	return direction(r.Board) * math.Log((p+logitMargin)/(1-p+logitMargin))
}

func newFit(s *bench.Snapshot, keep func(*bench.Result) bool) *fit {
	f := &fit{boards: make([]line, len(s.Boards))}
	obs := map[*bench.Result]observation{}
	for i, b := range s.Boards {
		f.boards[i] = line{slope: priorSlope, noise: priorNoise, weight: b.Weight}
		var ys []float64
		var rs []*bench.Result
		for _, r := range b.Results {
			if r.Standard.OK && keep(r) {
				ys, rs = append(ys, linear(r)), append(rs, r)
			}
		}
		mean, deviation := stat.PopMeanStdDev(ys, nil)
		if !(deviation > 0) {
			continue
		}
		for j, r := range rs {
			obs[r] = observation{&f.boards[i], (ys[j] - mean) / deviation, r}
		}
	}
	var ends []int
	for _, m := range s.Models {
		for _, c := range m.Configs {
			a := ability{config: c}
			for _, r := range c.Results {
				o, ok := obs[r]
				if !ok {
					continue
				}
				g := slices.IndexFunc(a.groups, func(g []observation) bool { return publisher(g[0].from.Board) == publisher(r.Board) })
				if g < 0 {
					g, a.groups = len(a.groups), append(a.groups, nil)
				}
				a.groups[g] = append(a.groups[g], o)
			}
			if a.groups != nil {
				f.configs = append(f.configs, a)
			}
		}
		ends = append(ends, len(f.configs))
	}
	from := 0
	for _, to := range ends {
		if to > from {
			f.models = append(f.models, f.configs[from:to])
		}
		from = to
	}
	return f
}

func (f *fit) solve() {
	for range rounds {
		f.abilities()
		for i := range f.boards {
			b := &f.boards[i]
			if b.n == 0 {
				continue
			}
			tt, ty, yy := b.tt-b.t*b.t/b.n, b.ty-b.t*b.y/b.n, b.yy-b.y*b.y/b.n
			k := slopeStrength * b.noise
			b.slope = max(minSlope, (ty+k*priorSlope)/(tt+k))
			b.offset = (b.y - b.slope*b.t) / b.n
			b.noise = (yy - 2*b.slope*ty + b.slope*b.slope*tt + noiseStrength*priorNoise) / (b.n + noiseStrength)
			b.n, b.t, b.tt, b.y, b.ty, b.yy = 0, 0, 0, 0, 0, 0
		}
	}
	f.abilities()
}

func evidence(g []observation) (precision, sum float64) {
	for _, o := range g {
		w := o.board.weight * o.board.slope / o.board.noise
		precision += w * o.board.slope
		sum += w * (o.y - o.board.offset)
	}
	return precision, sum
}

func (f *fit) abilities() {
	for _, m := range f.models {
		precision, sum := 1.0, 0.0
		for i := range m {
			a := &m[i]
			a.precision, a.sum = 0, 0
			for _, g := range a.groups {
				p, s := evidence(g)
				k := 1 / (1 + p*publisherVariance)
				a.precision += k * p
				a.sum += k * s
			}
			k := 1 / (1 + a.precision*effortVariance)
			precision += k * a.precision
			sum += k * a.sum
		}
		for i := range m {
			a := &m[i]
			k := 1 / (1 + a.precision*effortVariance)
			a.mean = k * (sum/precision + a.sum*effortVariance)
			a.variance = k*effortVariance + k*k/precision
			for _, g := range a.groups {
				p, s := evidence(g)
				k := 1 / (1 + p*publisherVariance)
				t := k * (a.mean + s*publisherVariance)
				v := k*publisherVariance + k*k*a.variance
				for _, o := range g {
					b := o.board
					b.n++
					b.t += t
					b.tt += t*t + v
					b.y += o.y
					b.ty += t * o.y
					b.yy += o.y * o.y
				}
			}
		}
	}
}

func (f *fit) leaning(a *ability, category bench.Category) (shift, variance float64) {
	var precision, sum float64
	for _, g := range a.groups {
		p, s := evidence(slices.DeleteFunc(slices.Clone(g), func(o observation) bool { return o.from.Board.Category != category }))
		k := 1 / (1 + p*publisherVariance)
		precision += k * p
		sum += k * s
	}
	k := 1 / (1 + precision*skillVariance)
	return k*(a.mean+sum*skillVariance) - a.mean, k*skillVariance + k*k*a.variance
}
