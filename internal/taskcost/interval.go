package taskcost

import (
	"math"

	"benchwatch/internal/bench"
)

// effortLengths gives the logarithm of each effort's typical length.
func (f *fit) effortLengths() map[bench.Effort]float64 {
	lengths := make(map[bench.Effort]float64, len(f.efforts))
	for effort, t := range f.efforts {
		lengths[effort] = typicalLengths[effort] + t.value
	}
	return lengths
}

func (m *model) verbosity() bench.Verbosity {
	return bench.Verbosity{Mean: m.value, Error: m.stderr(nil)}
}

func (m *model) taskCost(s *bench.Snapshot, c *config) bench.TaskCost {
	length := s.EffortLengths[levelOf(m.Model, c.Effort)] + m.value + c.value
	t := describe(s, m.Model, c.Effort, length, m.stderr(c))
	for _, r := range c.runs {
		t.Runs = append(t.Runs, bench.CostRun{Result: r.result, USD: published(r.result).V * math.Exp(r.repriced)})
	}
	return t
}

// stderr is the standard error of a configuration's length, or of the model's term for nil. Each
// publisher is one witness, however many boards it has. Those that ran only other efforts speak
// of the model, and the rest of the configuration itself.
func (m *model) stderr(c *config) float64 {
	ofModel, ofConfig := 1/(m.spread*m.spread), 0.0
	for _, p := range m.publishers {
		var direct, indirect float64
		for _, r := range p.runs {
			if r.config == c {
				direct += r.weight
			} else {
				indirect += 1 / (1/r.weight + r.config.spread*r.config.spread)
			}
		}
		if direct > 0 {
			ofConfig += 1 / (p.spread*p.spread + 1/direct)
		} else {
			ofModel += 1 / (p.spread*p.spread + 1/indirect)
		}
	}
	if c == nil {
		return math.Sqrt(1 / ofModel)
	}
	return math.Sqrt(1 / (1/(1/ofModel+c.spread*c.spread) + ofConfig))
}
