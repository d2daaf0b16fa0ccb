package score

import (
	"math"

	"benchwatch/internal/bench"
)

// fullIntelligence is the Intelligence Index that earns all of its half of Quality.
const fullIntelligence = 65

// rateQuality sets Quality, Value and Factual reliability, each only where all its inputs are there.
func rateQuality(c *bench.Configuration) {
	c.Reliability = reliability(input(c, bench.RoleCorrect).Times(0.01), input(c, bench.RoleIncorrect).Times(0.01))
	intelligence := input(c, bench.RoleIntelligence)
	if !c.Reliability.OK || !intelligence.OK {
		return
	}
	c.Quality = bench.Some(50*clamp(intelligence.V/fullIntelligence, 0, 1) + c.Reliability.V/2)
	if price := c.ValuePrice.USD; price.V > 0 {
		c.Value = bench.Some(c.Quality.V / (1 + 0.45*math.Log10(1+8*price.V)))
	}
}

func reliability(correct, incorrect bench.Num) bench.Num {
	const rounding = 1e-9 // shares that sum to 1 on paper may not quite in floating point
	if !correct.OK || !incorrect.OK || correct.V < 0 || incorrect.V < 0 || correct.V+incorrect.V > 1+rounding {
		return bench.Num{}
	}
	return bench.Some(100 * clamp((correct.V-incorrect.V+1)/2, 0, 1))
}

// input is the configuration's score on the board that has the role. Where it has several runs, the
// figure is that of the run which leads in intelligence, so that no score mixes two runs.
func input(c *bench.Configuration, role bench.Role) bench.Num {
	r := resultFor(c, role)
	if r == nil {
		return bench.Num{}
	}
	lead := resultFor(c, bench.RoleIntelligence)
	if lead == nil || lead.Label == r.Label {
		return bench.Some(r.Score)
	}
	for _, run := range r.Others {
		if run.Label == lead.Label {
			return bench.Some(run.Score)
		}
	}
	return bench.Num{}
}

func resultFor(c *bench.Configuration, role bench.Role) *bench.Result {
	for _, r := range c.Results {
		if r.Board.Role == role {
			return r
		}
	}
	return nil
}
