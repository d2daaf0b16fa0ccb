package source

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters[bench.OpenRouter] = openRouter }

// openRouterList leaves out the "benchmarks" field on purpose: it carries Artificial Analysis's
// indices without their effort, version or terms.
type openRouterList struct {
	Data read.List[openRouterModel] `json:"data"`
}

type openRouterModel struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Created     bench.Num `json:"created"`
	Context     bench.Num `json:"context_length"`
	Weights     string    `json:"hugging_face_id"`
	Expires     string    `json:"expiration_date"`
	Description read.Text `json:"description"`
	Parameters  []string  `json:"supported_parameters"`
	Alias       struct {
		Slug string `json:"slug"`
	} `json:"alias_target"`
	Top struct {
		MaxOutput bench.Num `json:"max_completion_tokens"`
	} `json:"top_provider"`
	Architecture struct {
		Input  []string `json:"input_modalities"`
		Output []string `json:"output_modalities"`
	} `json:"architecture"`
	Pricing struct {
		openRouterPrice
		Overrides read.List[openRouterPrice] `json:"overrides"`
	} `json:"pricing"`
}

// openRouterPrice is in USD per token.
type openRouterPrice struct {
	Prompt         bench.Num `json:"prompt"`
	Completion     bench.Num `json:"completion"`
	CacheRead      bench.Num `json:"input_cache_read"`
	CacheWrite     bench.Num `json:"input_cache_write"`
	CacheWriteHour bench.Num `json:"input_cache_write_1h"`
	Reasoning      bench.Num `json:"internal_reasoning"`
	Request        bench.Num `json:"request"`    // for each request
	Search         bench.Num `json:"web_search"` // for each search
	MinTokens      bench.Num `json:"min_prompt_tokens"`
	From           bench.Num `json:"utc_start"`
}

func openRouter(s *sourceSpec) []Endpoint {
	return s.catalogueEndpoint(func(body []byte) (*bench.Reading, error) {
		var doc openRouterList
		if err := read.JSON(body, &doc); err != nil {
			return nil, err
		}
		var list priceList
		list.misfits(doc.Data.Misfits)
		for _, m := range doc.Data.All() {
			u := m.use()
			if u == unused {
				continue
			}
			base, tiers := m.prices()
			page := url.URL{Scheme: "https", Host: "openrouter.ai", Path: m.ID}
			list.addAs(u, bench.Offer{
				Subject: m.subject(), Provider: bench.OpenRouter, Kind: price.KindOf(m.ID),
				Context: tokens(m.Context), Retires: read.Day(m.Expires), URL: page.String(),
				MaxOutput: tokens(m.Top.MaxOutput), Features: m.features(), Description: string(m.Description), Target: m.Alias.Slug,
			}, fromPerToken, base, tiers...)
		}
		return list.reading()
	})
}

// use also leaves out routers, whose price is -1.
func (m *openRouterModel) use() use {
	if m.Pricing.Prompt.V < 0 {
		return unused
	}
	return useOf(m.ID, m.Architecture.Input, m.Architecture.Output)
}

func (m *openRouterModel) features() bench.Features {
	f := inputFeatures(m.Architecture.Input)
	if len(m.Parameters) > 0 {
		f.Set(bench.Tools, slices.Contains(m.Parameters, "tools"))
		f.Set(bench.StructuredOutput, slices.Contains(m.Parameters, "structured_outputs"))
		f.Set(bench.Thinking, slices.Contains(m.Parameters, "reasoning"))
	}
	return f
}

func (m *openRouterModel) subject() bench.Subject {
	s := bench.Subject{
		Label: m.ID, Name: m.Name, Weights: m.Weights, Open: m.Weights != "",
		Released: read.DayOf(time.Unix(int64(m.Created.V), 0)),
	}
	if lab, name, ok := strings.Cut(m.Name, ": "); ok {
		s.Lab, s.Name = lab, name
	} else if author, _, ok := strings.Cut(m.ID, "/"); ok && author != "stealth" {
		s.Lab = author
	}
	return s
}

// prices takes the dearest time window, because the top-level price follows the clock.
func (m *openRouterModel) prices() (base statedPrice, tiers []statedPrice) {
	base = m.Pricing.price()
	for _, o := range m.Pricing.Overrides.All() {
		switch p := o.price(); {
		case o.MinTokens.OK && !o.From.OK:
			tiers = append(tiers, p)
		case !o.MinTokens.OK && o.From.OK && p.input.V > base.input.V && p.output.OK:
			base = p
		}
	}
	base.fee = m.Pricing.Request.V
	if alwaysSearches(m.ID) {
		base.fee += m.Pricing.Search.V
	}
	return base, tiers
}

func (p *openRouterPrice) price() statedPrice {
	return statedPrice{
		above: p.MinTokens.V, input: p.Prompt, output: p.Completion, reasoning: p.Reasoning,
		cacheRead: p.CacheRead, cacheWrite: p.CacheWrite, cacheWriteHour: p.CacheWriteHour,
	}
}
