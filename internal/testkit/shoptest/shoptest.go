// Package shoptest gives tests a small catalogue with made-up prices and dates.
package shoptest

import (
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/price"
	"benchwatch/internal/testkit/snapshottest"
)

// New makes the snapshot, and the finder of its offers.
func New(t testing.TB) (*bench.Snapshot, *price.Finder) {
	t.Helper()
	offer := func(provider, id string, rates bench.Rates) bench.Offer {
		return bench.Offer{Subject: bench.Subject{Label: id}, Provider: provider, Rates: rates}
	}
	sonnet := bench.Rates{
		Input: 3, Output: 15, CacheRead: bench.Some(0.3), CacheWrite: bench.Some(3.75), CacheWriteHour: bench.Some(6),
		Tiers: []bench.Tier{{Above: 200_000, Input: 6, Output: 22.5, CacheRead: bench.Some(0.6), CacheWrite: bench.Some(7.5)}},
	}
	gpt := offer("openai", "gpt-5", bench.Rates{Input: 2, Output: 10, CacheRead: bench.Some(0.2)})
	gpt.Variants = []bench.OfferVariant{{Mode: bench.Batch, Rates: bench.Rates{Input: 1, Output: 5}}}
	day := snapshottest.New(t)
	day.Read(bench.ModelsDev, bench.Reading{Offers: []bench.Offer{
		gpt,
		offer("openai", "o3", bench.Rates{Input: 4, Output: 8}),
		offer("azure", "gpt-5", bench.Rates{Input: 2.5, Output: 11}),
		offer("groq", "gpt-oss-120b", bench.Rates{Input: 0.1, Output: 0.5}),
		offer("google", "gemini-2.5-pro", bench.Rates{Input: 1, Output: 10}),
		offer("anthropic", "claude-sonnet-4-5", sonnet),
		offer("anthropic", "claude-sonnet-4-5-20250929", sonnet),
		offer("amazon-bedrock", "eu.anthropic.claude-sonnet-4-5-20250929-v1:0", bench.Rates{Input: 3.3, Output: 16.5}),
	}})
	day.Read(bench.OpenRouter, bench.Reading{Offers: []bench.Offer{
		offer("openrouter", "anthropic/claude-sonnet-4.5", sonnet),
		offer("openrouter", "google/gemini-2.5-pro", bench.Rates{Input: 1, Output: 10, CacheRead: bench.Some(0.1), CacheWrite: bench.Some(0.05)}),
	}})
	s := day.Build()
	return s, price.NewFinder(s, names.NewFinder(s).Find)
}
