package score

import (
	"cmp"
	"slices"

	"benchwatch/internal/bench"
)

// exactChecks are the cross-checks that need the very model and effort, in the order shown.
var exactChecks = []bench.Role{
	bench.RoleCursorBench, bench.RoleDeepSWE, bench.RoleFrontierCode,
	bench.RoleTerminalBench, bench.RoleBullshitBench, bench.RoleWebDev,
}

// crossCheck lists the independent results that stand beside each configuration's Quality.
func crossCheck(m *bench.Model) {
	eci, hermes := modelResult(m, bench.RoleECI), modelResult(m, bench.RoleHermes)
	for _, c := range m.Configurations {
		if eci != nil {
			c.CrossChecks = append(c.CrossChecks, bench.CrossCheck{Result: eci, Note: "model-level; includes DeepSWE"})
		}
		for _, role := range exactChecks {
			if r := resultFor(c, role); r != nil && unambiguous(r) {
				c.CrossChecks = append(c.CrossChecks, bench.CrossCheck{Result: r})
			}
		}
		if hermes != nil {
			c.CrossChecks = append(c.CrossChecks, hermesCheck(c, hermes))
		}
	}
}

// hermesCheck is exact only at high effort, at which the publisher runs its models.
func hermesCheck(c *bench.Configuration, r *bench.Result) bench.CrossCheck {
	ran := r.Configuration.Effort
	ranHigh := ran == bench.EffortHigh || ran == bench.EffortDefault
	if c.Effort == bench.EffortHigh && ranHigh {
		return bench.CrossCheck{Result: r}
	}
	return bench.CrossCheck{Result: r, Note: "family reference"}
}

func unambiguous(r *bench.Result) bool { return len(r.Others) == 0 && !r.SelfReported }

// modelResult is the model's one figure on a board that does not tell efforts apart. Rows that
// repeat the figure are one match; rows that differ are none.
func modelResult(m *bench.Model, role bench.Role) *bench.Result {
	var found *bench.Result
	for _, c := range m.Configurations {
		r := resultFor(c, role)
		if r == nil || r.SelfReported {
			continue
		}
		found = cmp.Or(found, r)
		differs := func(run *bench.Row) bool { return run.Score != found.Score }
		if differs(r.Row) || slices.ContainsFunc(r.Others, differs) {
			return nil
		}
	}
	return found
}

// rateDeepSWE blends the rank by pass rate with the rank by agent steps per solved task.
func rateDeepSWE(b *bench.Board) {
	if b.Role != bench.RoleDeepSWE {
		return
	}
	pool := slices.DeleteFunc(slices.Clone(b.Results), func(r *bench.Result) bool {
		return !unambiguous(r) || r.Detail(bench.Steps).V <= 0
	})
	if len(pool) < 2 {
		return
	}
	add := func(share float64, key func(*bench.Result) float64) {
		slices.SortFunc(pool, func(a, b *bench.Result) int { return cmp.Compare(key(a), key(b)) })
		last := float64(len(pool) - 1)
		for from, to := range ties(pool, key) {
			position := float64(from+to-1) / 2
			for _, r := range pool[from:to] {
				r.Configuration.DeepSWE = bench.Some(r.Configuration.DeepSWE.V + share*100*(last-position)/last)
			}
		}
	}
	add(0.75, func(r *bench.Result) float64 { return -r.Score })
	add(0.25, func(r *bench.Result) float64 { return r.Detail(bench.Steps).V / r.Score })
}
