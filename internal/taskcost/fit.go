package taskcost

import (
	"math"
	"slices"

	"benchwatch/internal/bench"
)

// The fit explains the logarithm of each published cost, over the model's price, as
//
//	board + effort + model + configuration + the publisher's way of running the model + noise.
//
// These are the standard deviations that it expects of the terms.
const (
	effortSpread    = 0.3 // around typicalLengths
	modelSpread     = 0.5
	unpricedSpread  = 1.5  // of a model whose term must also take in its price
	statedSpread    = 0.15 // of a configuration at a stated effort
	unstatedSpread  = 0.6  // at "default", which is not the same on every board
	publisherSpread = 0.35
	statedNoise     = 0.25
	unstatedNoise   = 0.5

	tails  = 4 // degrees of freedom of the noise, so that one odd run moves little
	sweeps = 40
	// The first sweeps find the boards' scales. Only then can a run look odd.
	warmUp = 4
)

// typicalLengths are the logarithms of each effort's length before any cost is seen. High effort is the unit.
var typicalLengths = map[bench.Effort]float64{
	bench.EffortNone: -1.5, bench.EffortMinimal: -1.4, bench.EffortLow: -1.1, bench.EffortMedium: -0.5, bench.EffortHigh: 0,
	bench.EffortXHigh: 0.35, bench.EffortMax: 0.6, bench.EffortThinking: -0.2, bench.EffortDefault: -0.5,
}

func configSpread(e bench.Effort) float64 {
	if e == bench.EffortDefault {
		return unstatedSpread
	}
	return statedSpread
}

// A run is one published cost.
type run struct {
	result   *bench.Result
	config   *config
	residual float64 // what the terms leave unexplained
	noise    float64
	weight   float64
	repriced float64 // the logarithm of the factor that carries it to today's price
}

// A term is one effect, which some runs share.
type term struct {
	value  float64
	spread float64 // what is expected of it, around zero
	runs   []*run
}

// update moves the term to its best value, given all the others.
func (t *term) update() {
	sum, precision := 0.0, 1/(t.spread*t.spread)
	for _, r := range t.runs {
		sum += r.weight * (r.residual + t.value)
		precision += r.weight
	}
	step := sum/precision - t.value
	t.value += step
	for _, r := range t.runs {
		r.residual -= step
	}
}

type fit struct {
	boards  []*term
	boardOf map[*bench.Board]*term
	efforts map[bench.Effort]*term
	models  []*model // those with a run
	runs    []*run
}

type model struct {
	*bench.Model
	term
	configs    []*config // those with a run
	publishers []*publisher
	repricings []float64 // from each price that a board has stated to today's
}

type config struct {
	*bench.Configuration
	term
}

// A publisher is one publisher's runs of one model.
type publisher struct {
	term
	name        string
	statesPrice bool
}

// solve fits the costs of the results that it is to keep.
func solve(s *bench.Snapshot, keep func(*bench.Result) bool) *fit {
	f := &fit{boardOf: map[*bench.Board]*term{}, efforts: map[bench.Effort]*term{}}
	for _, e := range bench.Efforts {
		f.efforts[e] = &term{spread: effortSpread}
	}
	for _, b := range s.Boards {
		f.boardOf[b] = &term{spread: 1e3} // any scale
		f.boards = append(f.boards, f.boardOf[b])
	}
	for _, m := range s.Models {
		f.add(m, keep)
	}
	for i := range sweeps {
		f.sweep()
		if i >= warmUp {
			f.discountOddRuns()
		}
	}
	return f
}

func (f *fit) add(of *bench.Model, keep func(*bench.Result) bool) {
	var m *model
	for _, configuration := range of.Configurations {
		results := slices.DeleteFunc(costed(configuration), func(r *bench.Result) bool { return !keep(r) })
		if len(results) == 0 {
			continue
		}
		if m == nil {
			m = &model{Model: of}
			f.models = append(f.models, m)
		}
		f.addConfig(m, configuration, results)
	}
}

func (f *fit) addConfig(m *model, of *bench.Configuration, results []*bench.Result) {
	today, _ := listRates(m.Model)
	base, priced := basePrice(m.Model)
	m.spread = modelSpread
	if !priced {
		m.spread = unpricedSpread
	}
	c := &config{of, term{spread: configSpread(of.Effort)}}
	m.configs = append(m.configs, c)
	level := levelOf(m.Model, of.Effort)
	for _, result := range results {
		repriced := repricing(result, today)
		r := &run{result: result, config: c, noise: statedNoise, repriced: repriced.V}
		if of.Effort == bench.EffortDefault {
			r.noise = unstatedNoise
		}
		r.weight = 1 / (r.noise * r.noise)
		r.residual = math.Log(published(result).V/base) + r.repriced - typicalLengths[level]
		p := m.publisher(result.Board.MeasuredBy())
		if repriced.OK {
			p.statesPrice = true
			m.repricings = append(m.repricings, repriced.V)
		}
		for _, t := range []*term{f.boardOf[result.Board], f.efforts[level], &m.term, &c.term, &p.term} {
			t.runs = append(t.runs, r)
		}
		f.runs = append(f.runs, r)
	}
}

func (m *model) publisher(name string) *publisher {
	if i := slices.IndexFunc(m.publishers, func(p *publisher) bool { return p.name == name }); i >= 0 {
		return m.publishers[i]
	}
	p := &publisher{name: name, term: term{spread: publisherSpread}}
	m.publishers = append(m.publishers, p)
	return p
}

func (f *fit) sweep() {
	for _, b := range f.boards {
		b.update()
	}
	for _, e := range bench.Efforts {
		if e != bench.EffortHigh {
			f.efforts[e].update()
		}
	}
	for _, m := range f.models {
		m.choosePrices()
		m.update()
		for _, c := range m.configs {
			c.update()
		}
		for _, p := range m.publishers {
			p.update()
		}
	}
}

func (f *fit) discountOddRuns() {
	for _, r := range f.runs {
		r.weight = (tails + 1) / (tails*r.noise*r.noise + r.residual*r.residual)
	}
}

// choosePrices deals with a price that has changed. A publisher that states none is taken to have
// paid today's or one that another has stated, whichever best fits the tokens of those who do state it.
func (m *model) choosePrices() {
	if len(m.repricings) == 0 {
		return
	}
	var stated, n float64
	for _, p := range m.publishers {
		if p.statesPrice {
			stated += p.excess()
			n++
		}
	}
	for _, p := range m.publishers {
		if p.statesPrice {
			continue
		}
		was := p.runs[0].repriced
		gap := p.excess() - was - stated/n
		best := 0.0
		for _, repriced := range m.repricings {
			if math.Abs(gap+repriced) < math.Abs(gap+best) {
				best = repriced
			}
		}
		for _, r := range p.runs {
			r.residual += best - was
			r.repriced = best
		}
	}
}

// excess is how far the publisher's runs lie above what their boards and efforts explain, less the model's term.
func (p *publisher) excess() float64 {
	var sum float64
	for _, r := range p.runs {
		sum += r.residual + r.config.value
	}
	return p.value + sum/float64(len(p.runs))
}
