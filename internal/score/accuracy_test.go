package score_test

import (
	"slices"
	"testing"

	"benchwatch/internal/config"
	"benchwatch/internal/score"
	"benchwatch/internal/taskcost"
	"benchwatch/internal/testkit/benchtest"
)

// BenchmarkAccuracyOfScores reports how well the rankings and the cost of a task predict what they
// were not given, on one recorded day without keys.
func BenchmarkAccuracyOfScores(b *testing.B) {
	s := run(b, benchtest.New(b, config.Default()), august)
	report := func(name string, measure func() map[string]float64) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for unit, figure := range measure() {
					b.ReportMetric(figure, unit)
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
	report("hold-out", func() map[string]float64 {
		v := score.HoldOut(s)
		return map[string]float64{"%-right-calibrated": 100 * v.Calibrated.V, "%-right-own-effort": 100 * v.OwnEffortOnly.V, "%-right-index": 100 * v.Index.V}
	})
	report("one-publisher", func() map[string]float64 {
		var held []float64
		for _, c := range score.OnePublisher(s) {
			held = append(held, 100*c.Held)
		}
		return map[string]float64{"%-held-least": slices.Min(held), "%-held-most": slices.Max(held)}
	})
	report("agreement", func() map[string]float64 {
		a := agree(b, s)
		return map[string]float64{"calibrated-all": a.calibrated.all, "calibrated-top-40": a.calibrated.top, "index-all": a.index.all, "index-top-40": a.index.top}
	})
	report("task-cost", func() map[string]float64 {
		pairs := taskcost.HoldOut(s).All
		return map[string]float64{"%-wrong-task-cost": 100 * pairs.TaskCost.V, "%-wrong-list-price": 100 * pairs.ListPrice.V}
	})
}
