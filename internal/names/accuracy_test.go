package names_test

import "testing"

// BenchmarkAccuracyOfNames reports pairwise precision and recall against publishers' own tables. The
// rules were built from half of each of the first two; the others count only pairs with a label
// that those lack. Every table's faults have since been read, so no figure is a blind one.
// `go test -run Pairwise -v -errors` lists the faults.
func BenchmarkAccuracyOfNames(b *testing.B) {
	tuned := tunedLabels(b)
	for _, table := range []struct {
		name  string
		truth []labelled
		skip  map[string]bool
	}{
		{"models.dev", partOf(modelsDevPairs(b), "held-back"), nil},
		{"epoch", partOf(epochPairs(b), "held-back"), nil},
		{"later-epoch", laterEpochPairs(b), tuned},
		{"openrouter", openRouterPairs(b), tuned},
		{"artificial-analysis", analysisPairs(b), tuned},
	} {
		b.Run(table.name, func(b *testing.B) {
			var p pairs
			for b.Loop() {
				p, _ = resolvePairs(b, table.truth, table.skip)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(p.precision(), "precision")
			b.ReportMetric(p.recall(), "recall")
		})
	}
}
