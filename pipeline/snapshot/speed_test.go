package snapshot_test

import (
	"runtime"
	"testing"
	"time"

	"benchwatch/pipeline/snapshot"
)

var builders = []struct {
	name    string
	builder func(snapshot.Input) func()
}{
	{"whole", func(in snapshot.Input) func() { return func() { snapshot.Build(in) } }},
	{"without-names", snapshot.WithoutNames},
}

// cost adds up what some builds took.
type cost struct{ seconds, bytes float64 }

func (c *cost) add(times int, build func()) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	for range times {
		build()
	}
	c.seconds += time.Since(start).Seconds() / float64(times)
	runtime.ReadMemStats(&after)
	c.bytes += float64(after.TotalAlloc-before.TotalAlloc) / float64(times)
}

// BenchmarkTenfold reports how many times the time and memory ten times the models and results cost.
// The smaller field has about as many labels as the real sources. The sizes take turns and run equally
// long, so that both meet the same load and the same share of garbage collection.
func BenchmarkTenfold(b *testing.B) {
	for _, kind := range builders {
		b.Run(kind.name, func(b *testing.B) {
			buildSmall, buildLarge := kind.builder(busyDay(b, 1, 1_000).Input), kind.builder(busyDay(b, 1, 10_000).Input)
			var small, large cost
			for b.Loop() {
				small.add(10, buildSmall)
				large.add(1, buildLarge)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(large.seconds/small.seconds, "time-ratio")
			b.ReportMetric(large.bytes/small.bytes, "memory-ratio")
		})
	}
}
