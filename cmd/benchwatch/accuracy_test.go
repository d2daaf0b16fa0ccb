package main

import (
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/testenv"
)

// knownLaunches are parts of the ids of the well-known models that came out from 2026-08-06 to 08-20.
var knownLaunches = []string{"solar-pro-4", "muse-glimmer", "nemotron-3.5-lightning", "grok-4.6", "qwen3.8-2.4t", "gemini-3.7-flash", "qwen3.8-27b", "glm-5.3"}

// BenchmarkAccuracyOfLaunches counts the launches that are told on those days, without keys.
func BenchmarkAccuracyOfLaunches(b *testing.B) {
	for b.Loop() {
		sh := newShell(b)
		sh.run("replay", testenv.Shared(b, "recordings")+"/full", "--to", "2026-08-20")
		var launched []string
		for _, e := range sh.events() {
			if e.Kind == bench.NewModel && e.Date >= "2026-08-06" {
				launched = append(launched, e.Model)
			}
		}
		toldOnce := 0
		for _, id := range knownLaunches {
			if strings.Count(strings.Join(launched, " "), id) == 1 {
				toldOnce++
			}
		}
		b.ReportMetric(float64(len(launched)), "launches")
		b.ReportMetric(float64(toldOnce), "known-told-once")
	}
	b.ReportMetric(0, "ns/op")
}
