package source

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"

	"benchwatch/internal/testkit/testenv"
)

// BenchmarkParse parses every payload of 2026-08-20. "x-baseline" is its time over that of decoding
// the same day's JSON into any with encoding/json, in the same run.
func BenchmarkParse(b *testing.B) {
	day := replay(b, load(b, withKeys()), openRecording(b, testenv.Shared(b, "recordings")).On("2026-08-20"))
	parse := func(b *testing.B, only string) {
		for _, r := range day {
			if only != "" && r.source != only {
				continue
			}
			if _, err := r.endpoint.Parse(r.payloads); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.Run("all", func(b *testing.B) {
		b.ReportAllocs()
		var baseline time.Duration
		for b.Loop() {
			parse(b, "")
			b.StopTimer()
			baseline += decodeAll(day)
			b.StartTimer()
		}
		b.ReportMetric(float64(b.Elapsed())/float64(baseline), "x-baseline")
	})
	for i, r := range day {
		if i == 0 || day[i-1].source != r.source {
			b.Run(r.source, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					parse(b, r.source)
				}
			})
		}
	}
}

func decodeAll(day []replayed) time.Duration {
	start := time.Now()
	for _, r := range day {
		for _, p := range r.payloads {
			if !bytes.HasPrefix(p.Body, []byte("{")) {
				continue
			}
			for dec := json.NewDecoder(bytes.NewReader(p.Body)); dec.Decode(new(any)) == nil; {
				continue // joined pages are several documents
			}
		}
	}
	return time.Since(start)
}

func BenchmarkLoad(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		load(b, withKeys())
	}
}
