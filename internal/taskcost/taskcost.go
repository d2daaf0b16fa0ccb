// Package taskcost works out what one reference task costs each model and effort, from the dollars
// that boards publish. It is pure, and linear in the results. fit.go gives the method.
package taskcost

import (
	"cmp"
	"math"
	"slices"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// reference is the task that is priced, as a typical model does it at high effort, thinking included.
var reference = bench.Workload{ID: "task", In: 10_000, Out: 10_000}

// Apply sets the task cost of every configuration, and what At needs for the efforts that have none.
// The calibrated scores come first.
func Apply(s *bench.Snapshot) {
	f := solve(s, func(*bench.Result) bool { return true })
	s.EffortLengths = f.effortLengths()
	for _, m := range f.models {
		m.Verbosity = m.verbosity()
		for _, c := range m.configs {
			c.TaskCost = m.taskCost(s, c)
		}
	}
	for _, m := range s.Models {
		for _, c := range m.Configurations {
			if !c.TaskCost.Measured() {
				c.TaskCost = estimate(s, m, c.Effort)
			}
		}
		if c := m.At(bench.EffortDefault); c != nil && c.TaskCost.USD.OK {
			if like := statedLike(c); like != c {
				c.TaskCost = describe(s, m, like.Effort, math.Log(like.TaskCost.Length), math.Hypot(like.TaskCost.Error, unstatedSpread))
			}
		}
	}
}

// statedLike is the configuration whose cost stands for c's. That is c itself, unless it gathers the runs
// at no stated effort of a model that has several. Its score may then come from boards that let the model
// think and its cost from one that did not, so it costs what the effort that scores most like it does.
func statedLike(c *bench.Configuration) *bench.Configuration {
	if c.Effort != bench.EffortDefault || !c.Calibrated.Score.OK || !hasEfforts(c.Model) {
		return c
	}
	like, least := c, math.Inf(1)
	for _, other := range c.Model.Configurations {
		gap := math.Abs(other.Calibrated.Score.V - c.Calibrated.Score.V)
		if other != c && other.Calibrated.Score.OK && gap < least {
			like, least = other, gap
		}
	}
	return like
}

// At is the model's task cost at any effort, whether or not a board has run it.
func At(s *bench.Snapshot, m *bench.Model, effort bench.Effort) bench.TaskCost {
	if c := m.At(effort); c != nil {
		return c.TaskCost
	}
	return estimate(s, m, effort)
}

// Price is what the reference task costs at some rates, for a length of 1.
func Price(r bench.Rates) float64 { return price.Cost(r, reference).USD }

// estimate goes by the price, the effort, and what the model's other efforts have shown.
func estimate(s *bench.Snapshot, m *bench.Model, effort bench.Effort) bench.TaskCost {
	unknown := m.Price == nil && m.Verbosity.Error == 0
	if m.Media || m.Embedding || unknown {
		return bench.TaskCost{}
	}
	modelError := cmp.Or(m.Verbosity.Error, modelSpread)
	length := s.EffortLengths[levelOf(m, effort)] + m.Verbosity.Mean
	return describe(s, m, effort, length, math.Hypot(modelError, configSpread(effort)))
}

// describe makes a task cost of the logarithm of a length.
func describe(s *bench.Snapshot, m *bench.Model, effort bench.Effort, length, stderr float64) bench.TaskCost {
	base, priced := basePrice(m)
	if m.Price != nil {
		base = Price(m.Price.Rates) // which may be negotiated
	}
	usd := base * math.Exp(length)
	t := bench.TaskCost{
		USD: bench.Some(usd), Low: usd * math.Exp(-bench.Z90*stderr), High: usd * math.Exp(bench.Z90*stderr),
		Length: math.Exp(length), Error: stderr,
	}
	if priced && levelOf(m, effort) != bench.EffortNone {
		// A terse model is terse without thinking too, but a wordy one is so mostly in its thoughts.
		unthinking := s.EffortLengths[bench.EffortNone] + min(m.Verbosity.Mean, 0)
		t.Thinking = max(math.Exp(length-unthinking)-1, 0)
	}
	return t
}

// levelOf is the effort whose typical length applies. A model that cannot think has the length of "none".
func levelOf(m *bench.Model, effort bench.Effort) bench.Effort {
	if effort == bench.EffortDefault && m.Features.Lacks(bench.Thinking) && !hasEfforts(m) {
		return bench.EffortNone
	}
	return effort
}

// hasEfforts reports whether a board has run the model at an effort that thinks.
func hasEfforts(m *bench.Model) bool {
	return slices.ContainsFunc(m.Configurations, func(c *bench.Configuration) bool {
		return c.Effort != bench.EffortDefault && c.Effort != bench.EffortNone && len(c.Results) > 0
	})
}
