package score

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// The textbook way conditions one dense covariance matrix on all of a model's results at once.
func TestBeliefAgreesWithDenseConditioning(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	m := model{configs: make([]ability, 3), views: make([]view, 4)}
	for i := range m.configs {
		m.configs[i].effort = &effort{adds: rng.NormFloat64() / 10}
	}
	type seen struct {
		observation
		group             *group
		config, publisher int
	}
	var all []seen
	var field float64
	for p := range m.views {
		m.views[p] = view{groups: make([]group, 0, len(m.configs)), variance: publisherVariance}
		for c := p % 2; c < len(m.configs); c++ {
			l := &line{slope: 0.5 + rng.Float64(), offset: rng.NormFloat64(), field: rng.NormFloat64(), noise: 0.05 + rng.Float64()}
			l.gain, field = l.slope/l.noise, field+l.field
			o := observation{line: l, y: rng.NormFloat64(), weight: 0.5 + rng.Float64()}
			m.views[p].groups = append(m.views[p].groups, group{config: c, results: []observation{o}})
			all = append(all, seen{o, &m.views[p].groups[c-p%2], c, p})
		}
	}
	n := len(all)
	expected := func(config int) float64 { return field/float64(n) + m.configs[config].effort.adds }
	same := map[bool]float64{true: 1}
	covariance := func(config, publisher int, s seen) float64 {
		response := responseVariance * m.configs[config].effort.adds * m.configs[s.config].effort.adds
		return fieldVariance + response + effortVariance*same[config == s.config] + publisherVariance*same[publisher == s.publisher]
	}
	results, surprise := mat.NewDense(n, n, nil), mat.NewVecDense(n, nil)
	for i, a := range all {
		surprise.SetVec(i, (a.y-a.line.offset)/a.line.slope-expected(a.config))
		for j, b := range all {
			results.Set(i, j, covariance(a.config, a.publisher, b)+same[i == j]*a.line.noise/(a.weight*a.line.slope*a.line.slope))
		}
	}
	if err := results.Inverse(results); err != nil {
		t.Fatal(err)
	}
	check := func(config, publisher int, mean, variance float64) {
		with := mat.NewVecDense(n, nil)
		for i, s := range all {
			with.SetVec(i, covariance(config, publisher, s))
		}
		wantMean := expected(config) + mat.Inner(with, results, surprise)
		adds := m.configs[config].effort.adds
		wantVariance := fieldVariance + responseVariance*adds*adds + effortVariance + publisherVariance*same[publisher >= 0] - mat.Inner(with, results, with)
		if !(math.Abs(mean-wantMean)+math.Abs(variance-wantVariance) < 1e-9) {
			t.Errorf("configuration %d, publisher %d: %v and %v, want %v and %v", config, publisher, mean, variance, wantMean, wantVariance)
		}
	}

	var b belief
	b.infer(&m)
	b.tally(&m)
	for i, a := range m.configs {
		check(i, -1, a.mean, a.variance)
	}
	for _, s := range all {
		check(s.config, s.publisher, s.group.mean, s.group.variance)
	}

	// A result's lift is what the score loses when the result weighs nothing.
	first := all[0]
	lift, with := first.group.lift(&first.observation), m.configs[first.config].mean
	first.group.results[0].weight = 0
	b.infer(&m)
	if want := with - b.mean[first.config]; !(math.Abs(lift-want) < 1e-9) {
		t.Errorf("the lift is %v, want %v", lift, want)
	}
}
