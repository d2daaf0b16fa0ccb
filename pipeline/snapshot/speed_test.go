package snapshot_test

import (
	"runtime"
	"testing"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/snapshottest"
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

// BenchmarkLaunches reports what ten times the new models on one board cost, their ids included.
func BenchmarkLaunches(b *testing.B) {
	launching := func(models int) func() {
		day := snapshottest.New(b)
		rows := make([]bench.Row, models)
		for i := range rows {
			rows[i].Label, rows[i].Score = snapshottest.Name(i), float64(i%997)/10
		}
		day.Read("lab", bench.Reading{Tables: []bench.Table{{Board: "launches", Rows: rows}}})
		return func() { snapshot.Build(day.Input) }
	}
	buildFew, buildMany := launching(400), launching(4_000)
	var few, many cost
	for b.Loop() {
		few.add(10, buildFew)
		many.add(1, buildMany)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(many.seconds/few.seconds, "time-ratio")
	b.ReportMetric(1000*many.seconds/float64(b.N), "large-ms")
}
