package bench_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"benchwatch/internal/bench"
)

func TestCost(t *testing.T) {
	flat := bench.Rates{Input: 1.25, Output: 10, CacheRead: bench.Some(0.125)}
	tiered := bench.Rates{Input: 2, Output: 8, CacheRead: bench.Some(0.2), Tiers: []bench.Tier{
		{Above: 100_000, Input: 4, Output: 12, CacheRead: bench.Some(0.4)},
		{Above: 500_000, Input: 8, Output: 16},
	}}
	for _, tc := range []struct {
		name    string
		rates   bench.Rates
		in, out int
		want    bench.Cost
	}{
		{"three quarters of the input is cached", flat, 400, 300, bench.Cost{USD: 0.0035, Cached: bench.Some(0.0031625)}},
		{"no cache price, no cached figure", bench.Rates{Input: 1, Output: 2}, 2000, 200, bench.Cost{USD: 0.0024}},
		{"at the threshold", tiered, 100_000, 1000, bench.Cost{USD: 0.208, Cached: bench.Some(0.073)}},
		{"the tier prices the whole request", tiered, 200_000, 1000, bench.Cost{USD: 0.812, Cached: bench.Some(0.272), Tier: 100_000}},
		{"the highest tier passed", tiered, 1_000_000, 1000, bench.Cost{USD: 8.016, Tier: 500_000}},
		{"output passes no tier", tiered, 0, 1_000_000, bench.Cost{USD: 8, Cached: bench.Some(8)}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got := tc.rates.Cost(bench.Workload{In: tc.in, Out: tc.out})
			if diff := cmp.Diff(tc.want, got, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestBlended(t *testing.T) {
	if got := (bench.Rates{Input: 1.25, Output: 10}).Blended(); got != 3.4375 {
		t.Errorf("got %v, want 3.4375", got)
	}
}

func TestSeconds(t *testing.T) {
	some := bench.Some
	for _, tc := range []struct {
		name  string
		speed bench.Speed
		want  bench.Num
	}{
		{"from the first answer", bench.Speed{TokensPerSecond: some(100), FirstToken: some(0.5), FirstAnswer: some(12)}, some(15)},
		{"else from the first token", bench.Speed{TokensPerSecond: some(100), FirstToken: some(0.5)}, some(3.5)},
		{"no wait known", bench.Speed{TokensPerSecond: some(100)}, bench.Num{}},
		{"no speed known", bench.Speed{FirstToken: some(0.5)}, bench.Num{}},
		{"a speed of zero", bench.Speed{TokensPerSecond: some(0), FirstToken: some(0.5)}, bench.Num{}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := tc.speed.Seconds(bench.Workload{In: 400, Out: 300}); got != tc.want {
				t.Errorf("got %v, want %v", got, tc.want)
			}
		})
	}
}

func TestFindWorkload(t *testing.T) {
	if w, ok := bench.FindWorkload("agent"); !ok || w.In != 60_000 || w.Out != 4_000 {
		t.Errorf("agent is %v, %v", w, ok)
	}
	if w, ok := bench.FindWorkload("poetry"); ok {
		t.Errorf("found %v", w)
	}
}
