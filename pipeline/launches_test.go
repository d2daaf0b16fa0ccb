package pipeline_test

import (
	"testing"
	"time"

	"benchwatch/digest"
	"benchwatch/digest/feed"
	"benchwatch/internal/bench"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/snapshottest"
	"benchwatch/pipeline"
)

// BenchmarkLaunches reports what ten times the launches cost. The two sizes take turns.
func BenchmarkLaunches(b *testing.B) {
	const turns = 7
	var few, many []float64
	for b.Loop() {
		for range turns {
			few = append(few, timeLaunches(b, 200).Seconds())
			many = append(many, timeLaunches(b, 2000).Seconds())
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*bench.UpperMedian(many), "large-ms")
	b.ReportMetric(bench.UpperMedian(many)/bench.UpperMedian(few), "time-ratio")
}

// timeLaunches times a whole run in which one board gains many models, with its digest and feeds.
func timeLaunches(b *testing.B, launches int) time.Duration {
	stage := benchtest.NewStage(b)
	add := func(path string, first, n int) {
		for i := range n {
			stage.Score(path, snapshottest.Name(first+i), 1+float64(i)/50)
		}
	}
	add("/b1", 0, 600) // about as many models as the real sources list
	p := benchtest.New(b, stage.Config(b, "")).Pipeline
	p.Now = stage.Now
	if _, err := p.Run(b.Context(), pipeline.Options{}); err != nil {
		b.Fatal(err)
	}
	add("/b0", 600, launches)
	stage.Advance(day)

	began := time.Now()
	result, err := p.Run(b.Context(), pipeline.Options{})
	if err != nil {
		b.Fatal(err)
	}
	if n := len(result.Digest.Events); n < launches {
		b.Fatalf("only %d events", n)
	}
	digest.Compose(result.Digest, digest.Options{})
	if err := feed.WriteFiles(b.Context(), &feed.News{Store: p.Store}, b.TempDir(), "", nil); err != nil {
		b.Fatal(err)
	}
	return time.Since(began)
}
