package pipeline_test

import (
	"fmt"
	"testing"

	"benchwatch/digest"
	"benchwatch/digest/feed"
	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/snapshottest"
	"benchwatch/pipeline"
)

// BenchmarkLaunches is a whole run in which one board gains many models, with its digest and feeds.
// Ten times the launches should take at most six times as long.
func BenchmarkLaunches(b *testing.B) {
	for _, launches := range []int{200, 2000} {
		b.Run(fmt.Sprint(launches), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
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
				b.StartTimer()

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
			}
		})
	}
}
