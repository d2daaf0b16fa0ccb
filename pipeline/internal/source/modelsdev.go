package source

import (
	"cmp"
	"regexp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/price"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters[bench.ModelsDev] = modelsDev }

type modelsDevProvider struct {
	Doc    string                    `json:"doc"`
	Models read.List[modelsDevOffer] `json:"models"`
}

type modelsDevOffer struct {
	Name        string    `json:"name"`
	Canonical   string    `json:"canonical_model_id"`
	Released    string    `json:"release_date"`
	Status      string    `json:"status"`
	Open        bool      `json:"open_weights"`
	Description read.Text `json:"description"`
	Cutoff      read.Text `json:"knowledge"`
	Tools       *bool     `json:"tool_call"`
	Structured  *bool     `json:"structured_output"`
	Thinks      *bool     `json:"reasoning"`
	Modalities  struct {
		Input  []string `json:"input"`
		Output []string `json:"output"`
	} `json:"modalities"`
	Limit struct {
		Context bench.Num `json:"context"`
		Input   bench.Num `json:"input"`
		Output  bench.Num `json:"output"`
	} `json:"limit"`
	Cost         modelsDevPrices `json:"cost"`
	Experimental struct {
		Modes read.List[modelsDevMode] `json:"modes"`
	} `json:"experimental"`
}

type modelsDevPrices struct {
	modelsDevCost
	Tiers    read.List[modelsDevCost] `json:"tiers"`
	Over200K *modelsDevCost           `json:"context_over_200k"`
}

// modelsDevMode is a setting of a request. One without a cost is billed at the usual rates.
type modelsDevMode struct {
	Cost     *modelsDevPrices `json:"cost"`
	Provider struct {
		Body struct {
			Tier string `json:"service_tier"`
		} `json:"body"`
	} `json:"provider"`
}

// modelsDevCost is in USD per million tokens.
type modelsDevCost struct {
	Input      bench.Num `json:"input"`
	Output     bench.Num `json:"output"`
	CacheRead  bench.Num `json:"cache_read"`
	CacheWrite bench.Num `json:"cache_write"`
	Reasoning  bench.Num `json:"reasoning"`
	Tier       *struct {
		Type string  `json:"type"`
		Size float64 `json:"size"`
	} `json:"tier"`
}

func modelsDev(s *sourceSpec) []Endpoint {
	return s.catalogueEndpoint(func(body []byte) (*bench.Reading, error) {
		var providers read.List[modelsDevProvider]
		if err := read.JSON(body, &providers); err != nil {
			return nil, err
		}
		var list priceList
		list.misfits(providers.Misfits)
		var offers int
		for _, p := range providers.All() {
			offers += p.Models.Len()
		}
		list.expect(offers)
		for seller, p := range providers.All() {
			list.misfits(p.Models.Misfits)
			page, kind := cmp.Or(read.Link(p.Doc), s.URL), sellerKind(seller)
			for id, m := range p.Models.All() {
				u := useOf(id, m.Modalities.Input, m.Modalities.Output)
				if u == unused {
					continue
				}
				o := bench.Offer{
					Subject: m.subject(id), Provider: seller, Kind: cmp.Or(kind, price.KindOf(id)), URL: page,
					Context: tokens(m.Limit.Context), MaxInput: tokens(m.Limit.Input), MaxOutput: tokens(m.Limit.Output),
					Deprecated: m.Status == "deprecated", Description: string(m.Description), Cutoff: yearAndMonth.FindString(string(m.Cutoff)),
					Features: m.features(), Variants: m.variants(),
				}
				if kind == bench.Unpriced || seller == "gitlab" { // its zeros stand for a seat in a plan
					o.Mode = bench.Plan
				}
				list.addAs(u, o, fromPerMillion, m.Cost.price(0), m.Cost.tiers()...)
			}
		}
		return list.reading()
	})
}

// sellerKind marks the providers that sell subscriptions, and the mainland Chinese twins of others.
func sellerKind(id string) bench.OfferKind {
	switch {
	case strings.Contains(id, "-plan") || strings.HasSuffix(id, "-for-coding") || id == "github-copilot":
		return bench.Unpriced
	case strings.HasSuffix(id, "-cn"):
		return bench.Special
	}
	return bench.Plain
}

func (m *modelsDevOffer) subject(id string) bench.Subject {
	s := bench.Subject{Label: id, Name: m.Name, Link: m.Canonical, Released: read.Day(m.Released), Open: m.Open}
	if lab, _, ok := strings.Cut(m.Canonical, "/"); ok {
		s.Lab = lab
	}
	return s
}

func (m *modelsDevOffer) features() bench.Features {
	f := inputFeatures(m.Modalities.Input)
	setStated(&f, bench.Tools, m.Tools)
	setStated(&f, bench.StructuredOutput, m.Structured)
	setStated(&f, bench.Thinking, m.Thinks)
	return f
}

func (m *modelsDevOffer) variants() []bench.OfferVariant {
	var variants []bench.OfferVariant
	for name, mode := range m.Experimental.Modes.All() {
		v := bench.OfferVariant{Mode: bench.OfferMode(hint(cmp.Or(mode.Provider.Body.Tier, name)))}
		var err error
		if mode.Cost != nil {
			v.Rates, err = mode.Cost.price(0).rates(fromPerMillion, mode.Cost.tiers())
		}
		if err == nil && v.Mode != bench.Standard {
			variants = append(variants, v)
		}
	}
	return variants
}

func (c *modelsDevPrices) tiers() []statedPrice {
	var tiers []statedPrice
	for _, t := range c.Tiers.All() {
		if t.Tier != nil && cmp.Or(t.Tier.Type, "context") == "context" {
			tiers = append(tiers, t.price(t.Tier.Size))
		}
	}
	// The older field repeats a tier even when its threshold is not 200,000.
	if tiers == nil && c.Over200K != nil {
		return []statedPrice{c.Over200K.price(200_000)}
	}
	return tiers
}

func (c *modelsDevCost) price(above float64) statedPrice {
	return statedPrice{above: above, input: c.Input, output: c.Output, reasoning: c.Reasoning, cacheRead: c.CacheRead, cacheWrite: c.CacheWrite}
}

// yearAndMonth is the part of a knowledge cut-off that every entry gives.
var yearAndMonth = regexp.MustCompile(`^20\d\d-(0[1-9]|1[0-2])`)
