package config

import (
	"strings"
	"testing"

	"benchwatch/internal/bench"
)

func watching(entry string) string {
	return "webhooks:\n  - name: a\n    url: https://example.com/services/1\n    watch:\n      - {model: alder, " + entry + "}\n"
}

func TestAWatchTakesAMonthsTokens(t *testing.T) {
	want := bench.Watch{Model: "alder", PerDay: 1.0 / 30, Workload: bench.Workload{ID: bench.Totals, In: 900e6, Out: 60e6, CacheRead: 630e6, CacheWrite: 45e6}}
	for _, entry := range []string{
		"monthly_input: 900M, monthly_output: 60m, cached: 70%, written: 5 %",
		`monthly_input: 900000000, monthly_output: "60,000,000", cached: 0.63B, written: 45_000_000`,
	} {
		c, err := load(t, watching(entry), nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := c.Webhooks[0].Channel().Watches[0]; got != want {
			t.Errorf("%s: got %+v", entry, got)
		}
	}
}

func TestUnclearVolumesAndPricesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		watching("monthly_input: lots"):                                 "not a number of tokens",
		watching("monthly_input: 9M, cached: 0.9"):                      "as 90%",
		watching("monthly_input: 9M, cached: 10M"):                      "parts of the input",
		watching("monthly_input: 9M, per_day: 5"):                       "not both",
		"prices: {alder: {input: 0.00000125, output: 0.00001}}":         "price of one token",
		"prices: {alder: {input: 1, output: 8, cache_read: 0.0000001}}": "price of one token",
	} {
		if _, err := load(t, text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
