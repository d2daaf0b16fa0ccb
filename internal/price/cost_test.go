package price_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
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
		want    price.Amount
	}{
		{"three quarters of the input is cached", flat, 400, 300, price.Amount{USD: 0.0035, Cached: bench.Some(0.0031625)}},
		{"no cache price, no cached figure", bench.Rates{Input: 1, Output: 2}, 2000, 200, price.Amount{USD: 0.0024}},
		{"at the threshold", tiered, 100_000, 1000, price.Amount{USD: 0.208, Cached: bench.Some(0.073)}},
		{"the tier prices the whole request", tiered, 200_000, 1000, price.Amount{USD: 0.812, Cached: bench.Some(0.272), Tier: 100_000}},
		{"the highest tier passed", tiered, 1_000_000, 1000, price.Amount{USD: 8.016, Cached: bench.Some(2.316), Tier: 500_000}},
		{"output passes no tier", tiered, 0, 1_000_000, price.Amount{USD: 8, Cached: bench.Some(8)}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got := price.Cost(tc.rates, bench.Workload{In: tc.in, Out: tc.out})
			if diff := cmp.Diff(tc.want, got, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestMonthly(t *testing.T) {
	rates := bench.Rates{Input: 1, Output: 2, CacheRead: bench.Some(0.2)}
	// 30,000 requests of $0.003, or of $0.0024 with 750 of the 1,000 input tokens cached.
	got := price.Monthly(rates, bench.Workload{In: 1000, Out: 1000}, 1000)
	if diff := cmp.Diff(price.Amount{USD: 90, Cached: bench.Some(72)}, got, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
		t.Error(diff)
	}
}
