package bot_test

import (
	"strings"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/snapshottest"
)

// At $1.25 in and $10 out, a chat costs 400 × 1.25 + 300 × 10 = 3,500 millionths of a dollar. With
// three quarters of the input at $0.125 it is 3,162.5, and at 100 tokens a second it takes 2 + 3 s.
func TestCost(t *testing.T) {
	s := start(t, aviary(t, withAA), nil)
	s.ask("cost wren 3").says("chat 400/300 $0.0035 $0.00316 5.0 s", "summary", "$0.021", "code-edit", "$0.0225", "agent", "$0.115", "extraction", "$0.0045").
		data(map[string]any{"model": "wren-3", "workloads.#": 5, "workloads.0.id": "chat", "workloads.0.usd": 0.0035,
			"workloads.0.usd_cached": 0.0031625, "workloads.0.seconds": 5, "workloads.0.usd_month": nil})
	s.chat("cost wren 3 12k in 600 out x 50k/day").says("A request $0.021", "A month $31,500").
		data(map[string]any{"workloads.#": 1, "workloads.0.id": "custom", "workloads.0.usd_month": 31_500, "per_day": 50_000})
	s.chat("cost wren 3 x 2M/month").says("chat", "$7,000")
	s.ask("cost heron 2 chat").says("$0.0095", "No cache price").data(map[string]any{"workloads.0.usd_cached": nil, "workloads.0.seconds": nil})
	s.ask("cost wren 3 low chat").data(map[string]any{"workloads.0.seconds": nil})
	s.ask("cost egret 1").says("Price unknown").data(map[string]any{"workloads.0.usd": nil})
	s.ask("cost heron 2 500k in 1 out").says("does not fit the model's context of 128k")
}

// Heron 2, at $5 in and $25 out, costs 400 × 5 + 300 × 25 = 9,500 millionths of a dollar for a chat.
func TestSeveralModelsAtEveryWorkloadMakeOneTable(t *testing.T) {
	s := start(t, aviary(t), nil)
	r := s.ask("cost wren 3 vs heron 2 vs egret 1").says("One request, without caching Model chat summary code-edit agent extraction",
		"Wren 3 $0.0035 $0.021 $0.0225 $0.115 $0.0045 Heron 2 $0.0095 $0.075 $0.0675 $0.40 $0.015 Egret 1 – – – – –",
		"cost wren-3 vs heron-2 vs egret-1 agent").data(map[string]any{"models.0.workloads.0.usd_cached": 0.0031625})
	if tables := strings.Count(r.text, "Model "); tables != 1 {
		t.Errorf("%d tables in:\n%s", tables, r.text)
	}
	fitsChat(s.chat("cost wren 3 vs heron 2 x 1k/day").says("A month at 1,000 requests a day", "chat", "agent", "Wren 3 $105", "$3,450"))
	s.ask("cost wren 3 vs heron 2 75% cached").says("with your caching", "Wren 3 $0.00316", "Heron 2 $0.0095")
}

func TestAStandInPriceIsSharedAtItsEffort(t *testing.T) {
	s := start(t, aviary(t), nil)
	if r := s.chat("cost wren 3 batch effort:low chat").says("Not the batch price"); !strings.Contains(r.Share, "effort:low") {
		t.Errorf("it is shared as %q", r.Share)
	}
}

func TestCostWithTiersAndNegotiatedPrices(t *testing.T) {
	s := start(t, aviary(t, func(day *snapshottest.Day, offers map[string]*bench.Offer) {
		offers["Wren 3"].Rates.Tiers = []bench.Tier{{Above: 200_000, Input: 2.5, Output: 15}}
		day.Prices = map[string]config.Price{"heron-2": {Input: 4, Output: 20}}
	}), nil)
	s.ask("cost wren 3 300k in 1k out").says("$0.765", "long-context tier")
	s.ask("cost wren 3 200k in 1k out").says("$0.26").lacks("long-context tier")
	s.ask("cost heron 2 chat").says("your negotiated price", "list price is $5 in / $25 out", "$0.0076")
	s.ask("top 2").says("Heron 2", "8.00 ¤", "¤ negotiated")
}

// 50M × $1.25 + 10M × $10 is $162.50, and $120.31 with three quarters of the input at $0.125.
func TestAMonthsTokensAreNotOneLongRequest(t *testing.T) {
	s := start(t, aviary(t, func(_ *snapshottest.Day, offers map[string]*bench.Offer) {
		offers["Wren 3"].Rates.Tiers = []bench.Tier{{Above: 200_000, Input: 2.5, Output: 15}}
	}), history(t))
	s.ask("cost wren 3 50M in 10M out per month").says("A month $162.50, or $120.31 with caching").lacks("does not fit", "requests a").
		data(map[string]any{"workloads.0.id": "totals", "workloads.0.usd": nil, "workloads.0.usd_month": 162.5, "per_day": nil})
	s.ask("cost wren 3 50M in 10M out x 1/month").says("1 request a month", "does not fit", "cost wren-3 50000000 in 10000000 out per month")
	s.ask("cheaper heron 1 50M in 10M out per month").says("$800 for 50,000,000 in / 10,000,000 out a month", "saving $764 a month") // Finch 1: $36
	s.ask("cheaper heron 1 50M in 10M out").says("does not fit the model's context", "No other model is", "cheaper heron-1 50000000 in 10000000 out per month")
	s.chat("watch wren 3 50M in 10M out per month").says("$162.50 a month")
	s.chat("subscriptions").says("$162.50 a month")
	s.ask("cost wren 3 agent per month").refuses("Give the requests")
	s.ask("cost wren 3 50M in per month 10M out per day").refuses("the same period")
	s.ask("cost wren 3 50M in 10M out per month x 5/day").refuses("Give either")
}

func TestAnotherWayToBuyAModelIsNotQuotedAsItsPrice(t *testing.T) {
	s := start(t, aviary(t), history(t))
	for _, command := range []string{"cost", "cheaper", "model", "watch", "compare finch 1 vs"} {
		s.chat(command + " heron-2:batch").says("Not the batch price")
		s.chat(command + " heron-2-latest").lacks("Not the")
	}
	s.chat("model heron 2 batch on price").says("Not the batch price")
	s.chat(s.chat("cost heron fast").button("Heron 2")).says("Not the fast price")
}

func TestAdviceNamesARecentModelThatOnePublisherVouchesFor(t *testing.T) {
	snapshot := aviary(t)
	for id, age := range map[string]int{"finch-1": 10, "wren-2": 200} {
		c := snapshot.Model(id).Configurations[0]
		c.Model.Released, c.Model.Publishers, c.Publishers = snapshot.Date.Add(-age), 1, 1
	}
	s := start(t, snapshot, nil)
	s.ask("cheaper ibis 1").says("only one publisher so far: Finch 1.").data(map[string]any{"total": 0, "unproven.#": 1, "unproven.0": "finch-1"})
	s.ask("pick under $1").says("Tern 1 is the only one", "only one publisher so far: Finch 1.")
	s.ask("pick").lacks("Finch 1").data(map[string]any{"unproven.#": 0})
}

func TestPublishersOfOtherEffortsVouchForAModel(t *testing.T) {
	s := start(t, aviary(t, func(day *snapshottest.Day, _ map[string]*bench.Offer) {
		for i := range 6 {
			day.Boards[i].Publisher = "one"
		}
		day.Board(snapshottest.Counted("second", bench.Math), run("Finch 1", "high", 70), run("Wren 3", "high", 80),
			run("Heron 1", "", 60), run("Ibis 1", "", 50), run("Kite 1", "", 40))
	}), nil)
	s.ask("pick under $1").says("Finch 1 (high) is the only one that fits")
}

func TestPick(t *testing.T) {
	s := start(t, aviary(t), nil)
	s.chat("pick").says("Wren 3 (high) is", "% chance").lacks("Egret").data(map[string]any{"total": 11})
	s.chat("pick coding under $1").says("Best models for coding under $1", "Finch 1", "Wren 2", "Tern 1").data(map[string]any{"total": 3})
	s.chat("pick context 200k").says("Wren 3 (high) is the only one that fits")
	s.chat(s.chat("pick open context 200k").says("No model").button("Any context")).says("Finch 1")

	retired := start(t, aviary(t, func(_ *snapshottest.Day, offers map[string]*bench.Offer) { offers["Finch 1"].Retires = "2030-07-30" }), nil)
	retired.chat("pick under $1").says("Wren 2").lacks("Finch")
	retired.chat("cheaper heron 1").says("Wren 3").lacks("Finch")
	retired.chat("cost finch 1").says("Retiring on 2030-07-30, in 30 days")
}

var quotesOfFinch = []string{
	"top", "top coding", "top puzzles", "top by:price", "model finch 1", "cost finch 1", "cost finch 1 chat x 5/day", "compare finch 1 vs heron 2",
	"pick under $3", "cheaper heron 1", "cheaper finch 1", "chart", "trend finch 1", "new", "watch finch 1 x 5/day", "subscriptions",
}

func TestADisputedPriceIsFlaggedWhereverItIsQuoted(t *testing.T) {
	s, plain := start(t, aviary(t, disputed), history(t)), start(t, aviary(t), history(t))
	for _, text := range swept(quotesOfFinch...) {
		s.chat(text).says("isputed")
		plain.chat(text).lacks("isputed")
	}
	s.ask("cost finch 1").says("LiteLLM says $1.20 in / $4.80 out and OpenRouter says").data(map[string]any{"price.disputed": true})
}

func TestStaleValuesAreFlaggedWhereverTheyAreShown(t *testing.T) {
	failing := func(part int) func(*snapshottest.Day, map[string]*bench.Offer) {
		return func(day *snapshottest.Day, _ map[string]*bench.Offer) { day.Endpoints[part].Failure = "HTTP 503" }
	}
	price, fresh := start(t, aviary(t, failing(6)), history(t)), start(t, aviary(t), history(t))
	for _, text := range swept(quotesOfFinch...) {
		price.chat(text).says("tale")
		fresh.chat(text).lacks("tale")
	}
	board := start(t, aviary(t, failing(0)), history(t))
	for _, text := range swept("top", "top reasoning", "top puzzles", "model finch 1", "model finch 1 on puzzles", "why finch 1",
		"compare finch 1 vs heron 2", "pick", "cheaper heron 1", "chart", "trend finch 1", "new") {
		board.chat(text).says("stale")
	}
	board.chat("top coding").lacks("stale")
}
