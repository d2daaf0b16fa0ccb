package source

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters[bench.LiteLLM] = liteLLM }

type liteLLMRow struct {
	liteLLMCost
	Provider  string                 `json:"litellm_provider"`
	Mode      string                 `json:"mode"`
	Source    string                 `json:"source"`
	Retires   string                 `json:"deprecation_date"`
	MaxInput  read.Text              `json:"max_input_tokens"` // prose in the sample row
	MaxOutput read.Text              `json:"max_output_tokens"`
	Outputs   []string               `json:"supported_output_modalities"`
	Ranges    read.List[liteLLMCost] `json:"tiered_pricing"`
	Request   bench.Num              `json:"input_cost_per_request"`
	Search    read.List[bench.Num]   `json:"search_context_cost_per_query"`
	UpliftEU  bench.Num              `json:"regional_processing_uplift_multiplier_eu"`
	UpliftUS  bench.Num              `json:"regional_processing_uplift_multiplier_us"`

	Tools      *bool `json:"supports_function_calling"`
	Structured *bool `json:"supports_response_schema"`
	Thinks     *bool `json:"supports_reasoning"`
	Images     *bool `json:"supports_vision"`
	Audio      *bool `json:"supports_audio_input"`
	Video      *bool `json:"supports_video_input"`
	PDFs       *bool `json:"supports_pdf_input"`

	// Rest holds the rates of tiers and modes, whose names have no end.
	Rest map[string]jsontext.Value `json:",embed"`
}

// liteLLMCost is in USD per token.
type liteLLMCost struct {
	Input          bench.Num `json:"input_cost_per_token"`
	Output         bench.Num `json:"output_cost_per_token"`
	Reasoning      bench.Num `json:"output_cost_per_reasoning_token"`
	CacheRead      bench.Num `json:"cache_read_input_token_cost"`
	CacheHit       bench.Num `json:"input_cost_per_token_cache_hit"`
	CacheWrite     bench.Num `json:"cache_creation_input_token_cost"`
	CacheWriteHour bench.Num `json:"cache_creation_input_token_cost_above_1hr"`
	Range          []float64 `json:"range"`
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
			u := m.use(key)
			if u == unused {
				continue
			}
			suffixed := m.suffixedPrices()
			base, tiers := m.prices(key, suffixed[bench.Standard])
			maxInput := tokens(read.Figure(string(m.MaxInput)))
			list.addAs(u, bench.Offer{
				Subject: bench.Subject{Label: key}, Provider: m.Provider, Kind: price.KindOf(key),
				Context: maxInput, MaxInput: maxInput, MaxOutput: tokens(read.Figure(string(m.MaxOutput))),
				Retires: read.Day(m.Retires), URL: cmp.Or(read.Link(m.Source), s.URL), Features: m.features(),
				Variants: append(modeVariants(suffixed, base.fee), m.regionVariants(base, tiers)...),
			}, fromPerToken, base, tiers...)
		}
		return list.reading()
	})
}

// use leaves out other modes, and the keys that price a size bucket, a preset or a tool.
func (m *liteLLMRow) use(key string) use {
	bucket := strings.HasPrefix(key, "together-ai-") || strings.HasPrefix(key, "fireworks-ai-")
	if m.Provider == "" || bucket || strings.Contains(key, "/preset/") || strings.HasSuffix(key, "/container") {
		return unused
	}
	u := useOf(key, nil, m.Outputs)
	switch {
	case m.Mode == "chat" || m.Mode == "responses":
		return u
	case m.Mode == "embedding":
		return embedding
	case m.Mode == "completion" && u != unused:
		return completion
	}
	return unused
}

func (m *liteLLMRow) features() bench.Features {
	var f bench.Features
	setStated(&f, bench.Tools, m.Tools)
	setStated(&f, bench.StructuredOutput, m.Structured)
	setStated(&f, bench.Thinking, m.Thinks)
	setStated(&f, bench.ImageInput, m.Images)
	setStated(&f, bench.AudioInput, m.Audio)
	setStated(&f, bench.VideoInput, m.Video)
	setStated(&f, bench.PDFInput, m.PDFs)
	return f
}

// prices takes the tiers from the list of ranges if there is one, else from the suffixed rates.
func (m *liteLLMRow) prices(key string, suffixed []statedPrice) (base statedPrice, tiers []statedPrice) {
	base = m.price(0)
	for _, r := range m.Ranges.All() {
		if len(r.Range) == 0 {
			continue
		}
		if r.Range[0] > 0 {
			tiers = append(tiers, r.price(r.Range[0]))
		} else if !base.input.OK {
			base = r.price(0)
		}
	}
	base.fee = m.Request.V
	for size, fee := range m.Search.All() {
		if size == defaultSearchSize(m.Provider) && alwaysSearches(key) {
			base.fee += fee.V
		}
	}
	if tiers == nil {
		return base, suffixed
	}
	return base, tiers
}

// defaultSearchSize is the search_context_size of a request that sets none.
func defaultSearchSize(provider string) string {
	if provider == "perplexity" {
		return "search_context_size_low"
	}
	return "search_context_size_medium"
}

func (c *liteLLMCost) price(above float64) statedPrice {
	return statedPrice{
		above: above, input: c.Input, output: c.Output, reasoning: c.Reasoning,
		cacheRead: c.CacheRead.Or(c.CacheHit), cacheWrite: c.CacheWrite, cacheWriteHour: c.CacheWriteHour,
	}
}

// suffixedRate matches a rate's name, then the size of its tier in thousands, then its mode.
var suffixedRate = regexp.MustCompile(`^(\w+?)(?:_above_(\d{1,5})k_tokens)?(?:_(batches|flex|priority))?$`)

var liteLLMModes = map[string]bench.OfferMode{"batches": bench.Batch, "flex": bench.Flex, "priority": bench.Priority}

// maxTiers bounds the tiers of one mode. The most so far is four.
const maxTiers = 32

// suffixedPrices gives each mode's prices: one for each tier, and but for the standard mode a base price.
func (m *liteLLMRow) suffixedPrices() map[bench.OfferMode][]statedPrice {
	var fields []string
	for field := range m.Rest {
		if strings.Contains(field, "_cost") {
			fields = append(fields, field)
		}
	}
	slices.Sort(fields)
	byMode := map[bench.OfferMode][]statedPrice{}
	for _, field := range fields {
		parts := suffixedRate.FindStringSubmatch(field)
		if parts == nil || new(statedPrice).rate(parts[1]) == nil {
			continue
		}
		mode, above := liteLLMModes[parts[3]], read.Figure(parts[2]).V*1000
		prices := byMode[mode]
		i := slices.IndexFunc(prices, func(p statedPrice) bool { return p.above == above })
		if i < 0 {
			i = len(prices)
			prices = append(prices, statedPrice{above: above})
		}
		*prices[i].rate(parts[1]) = read.Figure(strings.Trim(string(m.Rest[field]), `"`))
		byMode[mode] = prices[:min(len(prices), maxTiers)]
	}
	return byMode
}

// rate finds one of the rates by LiteLLM's name for it, or nil.
func (p *statedPrice) rate(name string) *bench.Num {
	switch name {
	case "input_cost_per_token":
		return &p.input
	case "output_cost_per_token":
		return &p.output
	case "output_cost_per_reasoning_token":
		return &p.reasoning
	case "cache_read_input_token_cost":
		return &p.cacheRead
	case "cache_creation_input_token_cost":
		return &p.cacheWrite
	case "cache_creation_input_token_cost_above_1hr":
		return &p.cacheWriteHour
	}
	return nil
}

func modeVariants(byMode map[bench.OfferMode][]statedPrice, fee float64) []bench.OfferVariant {
	var variants []bench.OfferVariant
	for _, mode := range slices.Sorted(maps.Keys(byMode)) {
		prices := byMode[mode]
		i := slices.IndexFunc(prices, func(p statedPrice) bool { return p.above == 0 })
		if mode == bench.Standard || i < 0 {
			continue
		}
		base := prices[i]
		base.fee = fee
		if rates, err := base.rates(fromPerToken, prices); err == nil {
			variants = append(variants, bench.OfferVariant{Mode: mode, Rates: rates})
		}
	}
	return variants
}

// regionVariants are the prices of a seller that multiplies every rate to keep the data in one region.
func (m *liteLLMRow) regionVariants(base statedPrice, tiers []statedPrice) []bench.OfferVariant {
	var variants []bench.OfferVariant
	add := func(region string, uplift bench.Num) {
		if !uplift.OK {
			return
		}
		if rates, err := base.rates(fromPerToken*uplift.V, tiers); err == nil {
			variants = append(variants, bench.OfferVariant{Region: region, Rates: rates})
		}
	}
	add("eu", m.UpliftEU)
	add("us", m.UpliftUS)
	return variants
}
