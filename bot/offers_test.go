package bot_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/testkit/benchtest"
)

const (
	birdShops = `{"openai":{"models":{
		"gpt-90":{"name":"GPT-90","limit":{"context":400000,"input":272000,"output":16000},"cost":{"input":2,"output":10,"cache_read":0.2},
			"experimental":{"modes":{"pro":{}}}},
		"gpt-90-mini":{"cost":{"input":0.1,"output":0.5,"reasoning":2}},
		"gpt-latest":{"cost":{"input":2,"output":10}},
		"text-embedding-9":{"cost":{"input":0.02,"output":0}}}},
	"stall":{"models":{"gpt-90-pro":{"cost":{"input":1,"output":5}}}},
	"amazon-bedrock":{"models":{"eu.openai.gpt-90":{"cost":{"input":2,"output":10}},"openai.gpt-90":{"cost":{"input":2,"output":10}}}}}`
	birdRoutes = `{
	"gpt-90":{"litellm_provider":"openai","mode":"chat","input_cost_per_token":2e-6,"output_cost_per_token":1e-5,"cache_creation_input_token_cost":2.5e-6,
		"input_cost_per_token_batches":1e-6,"output_cost_per_token_batches":5e-6,"input_cost_per_token_above_100k_tokens":1e-5},
	"ft:gpt-90":{"litellm_provider":"openai","mode":"chat","input_cost_per_token":4e-6,"output_cost_per_token":2e-5},
	"eu.openai.gpt-90":{"litellm_provider":"bedrock_converse","mode":"chat","input_cost_per_token":2.2e-6,"output_cost_per_token":1.1e-5},
	"azure/eu/gpt-90":{"litellm_provider":"azure","mode":"chat","input_cost_per_token":3e-6,"output_cost_per_token":1.2e-5},
	"claude-haiku-90":{"litellm_provider":"anthropic","mode":"chat","input_cost_per_token":1e-7,"output_cost_per_token":5e-7,
		"input_cost_per_token_above_100k_tokens":5e-7,"output_cost_per_token_above_100k_tokens":2.5e-6},
	"perplexity/sonar-90":{"litellm_provider":"perplexity","mode":"chat","input_cost_per_token":1e-6,"output_cost_per_token":1e-6,
		"search_context_cost_per_query":{"search_context_size_high":0.012,"search_context_size_low":0.005}}}`
)

// shops reads two made-up catalogues through the real adapters.
func shops(t *testing.T, prices map[string]config.Price) *bench.Snapshot {
	t.Helper()
	dir := t.TempDir()
	index := "date\turl\tstatus\tfile\n2030-06-30\thttps://models.dev/api.json\t200\tshops.json\n" +
		"2030-06-30\thttps://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json\t200\troutes.json\n"
	for name, text := range map[string]string{"index.tsv": index, "shops.json": birdShops, "routes.json": birdRoutes} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cfg := config.Default()
	cfg.Prices = prices
	w := benchtest.New(t, cfg)
	w.Replay(t, dir, "2030-06-30", "2030-06-30")
	return w.Snapshot
}

func TestAnIDIsBilledAtItsOwnOffer(t *testing.T) {
	s := start(t, shops(t, nil), nil)
	for text, want := range map[string]struct {
		usd                  float64
		seller, region, mode string
	}{
		"gpt-90 10k in 1k out":                  {0.03, "openai", "", "standard"},
		"eu.openai.gpt-90 10k in 1k out":        {0.033, "bedrock", "eu", "standard"},
		"gpt 90 on aws eu 10k in 1k out":        {0.033, "bedrock", "eu", "standard"},
		"azure_openai:eu/gpt-90 10k in 1k out":  {0.042, "azure", "eu", "standard"},
		"gpt-90:batch 10k in 1k out":            {0.015, "openai", "", "batch"},
		"gpt 90 10 000 in 1\u00a0000 out batch": {0.015, "openai", "", "batch"},
		"ft:gpt-90:team::abc123 10k in 1k out":  {0.06, "openai", "", "fine-tune"},
		"gpt-90 200k in 1k out":                 {2.01, "openai", "", "standard"}, // the other catalogue's tier, which omits the output
		"claude-haiku-90 150k in 2k out":        {0.08, "anthropic", "", "standard"},
		"gpt-90-mini thinking 1k in 10k out":    {0.0201, "openai", "", "standard"},
		"perplexity/sonar-90 chat":              {0.0057, "perplexity", "", "standard"},
		"text-embedding-9 1M in":                {0.02, "openai", "", "standard"},
		"gpt-90-pro 10k in 1k out":              {0.03, "openai", "", "pro"},
	} {
		fields := map[string]any{"workloads.0.usd": want.usd, "offer.seller": want.seller, "offer.region": want.region, "offer.mode": want.mode}
		s.ask("cost " + text).says().lacks("stands in").data(fields)
	}
	// 90,000 × 0.2 + 10,000 × 2.5 + 1,000 × 10
	for _, caching := range []string{"90k cached 10k written", "90% cached, the rest written"} {
		s.ask("cost gpt-90 100k in 1k out " + caching).says("$0.053, or $0.21 without caching").data(map[string]any{"workloads.0.usd_cached": 0.053})
	}
	s.ask("cost gpt-90 10k in 1k out 11k cached").refuses("part of the input")
	s.ask("cost gpt-90 300k in 1k out").says("Too long", "272,000 input").data(map[string]any{"workloads.0.too_long": true})
	s.ask("cost gpt-90 1k in 50k out").says("Too long", "16,000 output")
	s.ask("cost gpt 90 on azure eu chat").says("For a month: cost azure/eu/gpt-90 chat x 5k/day")
	s.ask("cost gpt-latest").says("moving alias", "points to GPT-90")
	s.ask("cost eu.openai.gpt-90").says("models.dev also lists it, at $2 in / $10 out", "LiteLLM is preferred")
	s.ask("cost jp.openai.gpt-90").says("Not the jp price", "openai.gpt-90 on Bedrock stands in").data(map[string]any{"stand_in": true})
	s.ask("cost gpt-90-mini on azure").says("Not the price on Azure", "The list price stands in")
	s.ask("cost gpt-90 on nowhere").refuses("no seller")
	s.ask("cost gpt-90 vs gpt-90 batch vs azure/eu/gpt-90 10k in 1k out x 100/day").says("$90", "(batch)", "$45", "Azure (eu)", "$126").
		data(map[string]any{"models.#": 3})
	s.ask("providers gpt-90").says("batch $1 $5", "OpenAI $2 $10", "Bedrock eu $2.20 $11", "Azure eu $3 $12", "fine-tune $4 $20")
}

func TestANegotiatedPriceBelongsToItsOffer(t *testing.T) {
	s := start(t, shops(t, map[string]config.Price{
		"eu.openai.gpt-90": {Input: 1, Output: 1, CacheWrite: new(3.0)}, "azure/gpt-90-mini": {Input: 0.05, Output: 0.05},
	}), nil)
	for name, usd := range map[string]float64{"eu.openai.gpt-90": 0.01, "gpt-90": 0.02, "openai.gpt-90": 0.02, "azure/gpt-90-mini": 0.0005, "gpt-90-mini": 0.001} {
		s.ask(fmt.Sprintf("cost %s 10k in", name)).data(map[string]any{"workloads.0.usd": usd})
	}
	s.ask("cost eu.openai.gpt-90 10k in 10k written").says("your negotiated price", "$0.03")
}

func TestAChannelWatchesTwoOffersOfOneModel(t *testing.T) {
	s := start(t, shops(t, nil), history(t))
	s.chat("watch azure/eu/gpt-90 100M in 10M out per month").says("Watching GPT-90 on Azure (eu)", "$420 a month")
	s.chat("watch gpt-90 100M in 10M out 50% cached per month").says("$210 a month")
	s.chat("subscriptions").says("GPT-90 on Azure (eu)", "$420 a month", "$210 a month")
	channels, err := s.store.Channels(t.Context())
	if want := (bench.OfferKey{Seller: "azure", ID: "gpt-90", Region: "eu"}); err != nil || len(channels) != 1 || channels[0].Watches[0].Offer != want || channels[0].Watches[1].Offer != (bench.OfferKey{}) {
		t.Errorf("the channels are %v, %v", channels, err)
	}
	s.chat("unwatch gpt 90 on azure").says("no longer watches GPT-90 on Azure (eu)")
	s.chat("subscriptions").says("$210 a month").lacks("Azure")
}

func TestAnEmbeddingModelHasAPriceAndNoRank(t *testing.T) {
	s := start(t, shops(t, nil), nil)
	for _, text := range []string{"model text-embedding-9", "model Text Embedding 9", "text-embedding-9"} {
		r := s.chat(text).says("is an embedding model", "$0.02 per 1M tokens").data(map[string]any{"embedding": true, "price.input": 0.02})
		s.chat(r.Share).says("is an embedding model")
		s.chat(r.button("Cost")).says("$2 a month") // for 100M tokens
		s.chat(r.button("All providers")).says("from $0.02 on OpenAI")
	}
	for text, in := range map[string]float64{"": 1000, "chat": 400, "2k in 500 out": 2000, "x 5k/day": 1000} {
		s.ask("cost text-embedding-9 "+text).says("only the input is priced").lacks("agent", "speed").
			data(map[string]any{"workloads.0.in": in, "workloads.0.out": 0.0, "workloads.0.usd": in * 0.02 / 1e6})
	}
	s.ask("cost text-embedding-9 vs gpt-90").refuses("writes no tokens")
	s.ask("cost text-embedding-9 vs gpt-90 1k in").says("$0.002")
	s.chat(s.chat("why text-embedding-9").refuses("no rank").button("About it")).says("$0.02")
	s.chat("retiring text-embedding-9").says("No source gives an end date for text-embedding-9")
}
