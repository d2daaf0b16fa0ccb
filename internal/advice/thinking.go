package advice

import (
	"cmp"

	"benchwatch/internal/bench"
	"benchwatch/internal/taskcost"
)

// Thinking gives the effort that a use runs at, and its task cost, which says how much it thinks.
// It reports false for a model that does not think there, or is not known to.
func (u Use) Thinking(s *bench.Snapshot) (bench.Effort, bench.TaskCost, bool) {
	u, _ = u.Settle(Limits{})
	effort := cmp.Or(u.Effort, bench.EffortDefault)
	mayNotThink := effort == bench.EffortDefault && !u.Model.Features.Has(bench.Thinking)
	cost := taskcost.At(s, u.Model, effort)
	return effort, cost, !mayNotThink && cost.Thinking > 0
}
