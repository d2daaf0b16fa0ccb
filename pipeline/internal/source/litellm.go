package source

import (
	"cmp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters[bench.LiteLLM] = liteLLM }

type liteLLMRow struct {
	liteLLMCost
	Provider string                 `json:"litellm_provider"`
	Mode     string                 `json:"mode"`
	Source   string                 `json:"source"`
	Retires  string                 `json:"deprecation_date"`
	Context  read.Text              `json:"max_input_tokens"` // prose in the sample row
	Outputs  []string               `json:"supported_output_modalities"`
	Ranges   read.List[liteLLMCost] `json:"tiered_pricing"`

	Input128     bench.Num `json:"input_cost_per_token_above_128k_tokens"`
	Output128    bench.Num `json:"output_cost_per_token_above_128k_tokens"`
	CacheRead128 bench.Num `json:"cache_read_input_token_cost_above_128k_tokens"`
	Input200     bench.Num `json:"input_cost_per_token_above_200k_tokens"`
	Output200    bench.Num `json:"output_cost_per_token_above_200k_tokens"`
	CacheRead200 bench.Num `json:"cache_read_input_token_cost_above_200k_tokens"`
	Input256     bench.Num `json:"input_cost_per_token_above_256k_tokens"`
	Output256    bench.Num `json:"output_cost_per_token_above_256k_tokens"`
	CacheRead256 bench.Num `json:"cache_read_input_token_cost_above_256k_tokens"`
	Input272     bench.Num `json:"input_cost_per_token_above_272k_tokens"`
	Output272    bench.Num `json:"output_cost_per_token_above_272k_tokens"`
	CacheRead272 bench.Num `json:"cache_read_input_token_cost_above_272k_tokens"`
	Input512     bench.Num `json:"input_cost_per_token_above_512k_tokens"`
	Output512    bench.Num `json:"output_cost_per_token_above_512k_tokens"`
	CacheRead512 bench.Num `json:"cache_read_input_token_cost_above_512k_tokens"`
}

// liteLLMCost is in USD per token.
type liteLLMCost struct {
	Input     bench.Num `json:"input_cost_per_token"`
	Output    bench.Num `json:"output_cost_per_token"`
	CacheRead bench.Num `json:"cache_read_input_token_cost"`
	CacheHit  bench.Num `json:"input_cost_per_token_cache_hit"`
	Range     []float64 `json:"range"`
}

func liteLLM(s *sourceSpec) []Endpoint {
	return s.catalogueEndpoint(func(body []byte) (*bench.Reading, error) {
		var rows read.List[liteLLMRow]
		if err := read.JSON(body, &rows); err != nil {
			return nil, err
		}
		var list priceList
		list.misfits(rows.Misfits)
		list.expect(rows.Len())
		for key, m := range rows.All() {
			if !m.isModel(key) {
				continue
			}
			base, tiers := m.prices()
			list.add(bench.Offer{
				Subject: bench.Subject{Label: key}, Provider: m.Provider, Kind: kindOf(key),
				Context: tokens(read.Figure(string(m.Context))), Retires: read.Day(m.Retires),
				URL: cmp.Or(read.Link(m.Source), s.URL),
			}, 1e6, base, tiers...)
		}
		return list.reading()
	})
}

// isModel leaves out other modes, and the keys that price a size bucket, a preset or a tool.
func (m *liteLLMRow) isModel(key string) bool {
	chats := m.Mode == "chat" || m.Mode == "responses"
	if !chats || m.Provider == "" {
		return false
	}
	if strings.HasPrefix(key, "together-ai-") || strings.Contains(key, "/preset/") || strings.HasSuffix(key, "/container") {
		return false
	}
	return languageModel(key, nil, m.Outputs)
}

func (m *liteLLMRow) prices() (base price, tiers []price) {
	base = m.price(0)
	for _, r := range m.Ranges.All() {
		switch {
		case len(r.Range) == 0:
		case r.Range[0] > 0:
			tiers = append(tiers, r.price(r.Range[0]))
		case !base.input.OK:
			base = r.price(0)
		}
	}
	if tiers != nil {
		return base, tiers
	}
	return base, []price{
		{128_000, m.Input128, m.Output128, m.CacheRead128},
		{200_000, m.Input200, m.Output200, m.CacheRead200},
		{256_000, m.Input256, m.Output256, m.CacheRead256},
		{272_000, m.Input272, m.Output272, m.CacheRead272},
		{512_000, m.Input512, m.Output512, m.CacheRead512},
	}
}

func (c *liteLLMCost) price(above float64) price {
	return price{above, c.Input, c.Output, c.CacheRead.Or(c.CacheHit)}
}
