package bot_test

import (
	"compress/gzip"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"benchwatch/internal/testkit/benchtest"
	"benchwatch/internal/testkit/testenv"
)

func TestRecordedOffersCostWhatTheirSellersBill(t *testing.T) {
	s := start(t, benchtest.Recorded(t, "2026-08-20", "2026-08-20", false).Snapshot, nil)
	for text, usd := range map[string]float64{
		"eu.anthropic.claude-sonnet-4-6 100k in 10k out":            0.495,
		"ft:gpt-4o-mini-2024-07-18:example::abc123 100k in 10k out": 0.042,
		"gpt-3.5-turbo-1106 100k in 10k out":                        0.12,
		"qwen3-coder-plus 300k in 1k out":                           1.86,
		"qwen3-8b thinking 1k in 10k out":                           0.02118,
		"accounts/fireworks/models/deepseek-v4-pro 10k in 1k out":   0.02088,
		"azure/gpt-4-32k 10k in 1k out":                             0.72,
		"text-embedding-3-small 1M in":                              0.02,
		"gpt-5.6-sol-pro 3k in 1k out":                              0.045,
	} {
		s.ask("cost " + text).data(map[string]any{"workloads.0.usd": usd})
	}
	for text, usd := range map[string]float64{
		"gpt-5.5:batch 900M in 60M out per month": 3150, "sonar chat x 10k/day": 1710,
		"gpt-5 4 000 in 600 out x 1k/day": 330, "gpt-5 4\u00a0000 in 600 out x 1k/day": 330,
	} {
		s.ask("cost " + text).data(map[string]any{"workloads.0.usd_month": usd})
	}
	s.ask("cost claude-sonnet-5 286305 in 1155 out 283,570 cached 2735 written").data(map[string]any{"workloads.0.usd_cached": 0.0751})
	s.ask("cost mistral-medium-latest").says("$1.50 in / $7.50 out", "points to Mistral Medium 3.5")
	s.ask("cost gemini-flash-latest").says("points to Gemini 3.5 Flash")
	s.ask("cost openrouter/deepseek/deepseek-chat").says("DeepSeek V3", "$0.257 in / $1.029 out")
	s.ask("cost azure/gpt-4-32k 10k in 1k out").lacks("does not fit")
	s.ask("cost gpt-5 300k in 1k out").says("Too long")
	s.ask("cost gpt-4o 10k in 50k out").says("Too long")
	s.ask("cost azure_openai:gpt-5").data(map[string]any{"model": "gpt-5", "offer.seller": "azure"})
	s.ask("cost groq:llama-3.3-70b-versatile").says("Llama 3.3 70B on Groq")
	s.ask("model groq:llama-3.3-70b-versatile").says("Llama 3.3 70B")
	s.ask("cost deepseek-r1:32b").says("Distill Qwen 32B")
	s.ask("cost grok-4-1-fast 200k in 1k out").says("$0.0285 with caching").lacks("No cache price")
	s.ask("cost jais-13b-chat").says("Price unknown")
	s.ask("model qwen3.8 2.4t").says("262k context (1M at OpenRouter)")
}

// listedRow is a catalogue's row, read apart from the adapters. Its prices are for one token.
type listedRow struct {
	catalogue, typed string
	input, output    float64
}

func readRecording(t testing.TB, path string, into any) {
	t.Helper()
	file, err := os.Open(filepath.Join(testenv.Shared(t, "recordings"), path))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err == nil {
		err = json.NewDecoder(text).Decode(into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func recordedRows(t testing.TB) []listedRow {
	var rows []listedRow
	var shops map[string]struct {
		Models map[string]struct {
			Cost       struct{ Input, Output float64 }
			Modalities struct{ Input, Output []string }
		}
	}
	readRecording(t, "models-dev/2026-08-20/api.json.gz", &shops)
	for seller, shop := range shops {
		for id, m := range shop.Models {
			subscription := strings.Contains(seller, "-plan") || seller == "github-copilot"
			if slices.Contains(m.Modalities.Input, "text") && slices.Equal(m.Modalities.Output, []string{"text"}) && !subscription {
				rows = append(rows, listedRow{"models.dev", seller + "/" + id, m.Cost.Input / 1e6, m.Cost.Output / 1e6})
			}
		}
	}
	var routes map[string]json.RawMessage
	readRecording(t, "litellm/2026-07-24/model_prices_and_context_window.json.gz", &routes)
	for key, raw := range routes {
		var m struct {
			Mode   string
			Input  float64 `json:"input_cost_per_token"`
			Output float64 `json:"output_cost_per_token"`
		}
		if json.Unmarshal(raw, &m) == nil && slices.Contains([]string{"chat", "responses", "completion"}, m.Mode) {
			rows = append(rows, listedRow{"LiteLLM", key, m.Input, m.Output})
		}
	}
	var market struct {
		Data []struct {
			ID      string
			Pricing struct{ Prompt, Completion string }
		}
	}
	readRecording(t, "openrouter-models/2026-08-20/models.json.gz", &market)
	for _, m := range market.Data {
		input, _ := strconv.ParseFloat(m.Pricing.Prompt, 64)
		output, _ := strconv.ParseFloat(m.Pricing.Completion, 64)
		rows = append(rows, listedRow{"OpenRouter", "openrouter/" + m.ID, input, output})
	}
	// Models of sound and pictures are not text offers, whatever mode their rows have.
	media := regexp.MustCompile(`(?i)audio|realtime|image|tts|transcribe|whisper|lyria|banana`)
	return slices.DeleteFunc(rows, func(r listedRow) bool { return r.input <= 0 || r.output <= 0 || media.MatchString(r.typed) })
}

// priceRecordedOffers asks the cost of every recorded text offer by its exact id. It misses one whose
// answer neither equals arithmetic on the row nor names the catalogue that it preferred.
func priceRecordedOffers(t testing.TB) (offers int, missed []string) {
	s := start(t, benchtest.Recorded(t, "2026-08-20", "2026-08-20", false).Snapshot, nil)
	rows := recordedRows(t)
	for _, row := range rows {
		r := s.ask("cost " + row.typed + " 1000 in 100 out")
		var got struct {
			Price struct {
				Fee float64 `json:"request_fee"`
			}
			Workloads []struct{ USD float64 }
		}
		raw, _ := json.Marshal(r.Data) // what cannot be written counts as missed
		priced := json.Unmarshal(raw, &got) == nil && len(got.Workloads) == 1 && !r.Failed && !strings.Contains(r.text, "stands in")
		want := 1000*row.input + 100*row.output
		equal := priced && math.Abs(got.Workloads[0].USD-got.Price.Fee-want) <= 0.005*want
		named := priced && strings.Contains(r.text, row.catalogue+" also lists it")
		if !equal && !named {
			missed = append(missed, row.typed)
		}
	}
	slices.Sort(missed)
	return len(rows), missed
}

func TestNearlyEveryRecordedOfferIsPricedByItsExactID(t *testing.T) {
	if offers, missed := priceRecordedOffers(t); 100*len(missed) > offers {
		t.Errorf("over 1%% of %d offers are missed: %s", offers, missed)
	}
}

func BenchmarkAccuracyOfPrices(b *testing.B) {
	for b.Loop() {
		offers, missed := priceRecordedOffers(b)
		b.ReportMetric(float64(offers), "offers")
		b.ReportMetric(100-100*float64(len(missed))/float64(offers), "%-right")
	}
	b.ReportMetric(0, "ns/op")
}
