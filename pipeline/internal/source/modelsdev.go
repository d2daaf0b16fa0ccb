package source

import (
	"cmp"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters[bench.ModelsDev] = modelsDev }

type modelsDevProvider struct {
	Doc    string                    `json:"doc"`
	Models read.List[modelsDevOffer] `json:"models"`
}

type modelsDevOffer struct {
	Name       string `json:"name"`
	Canonical  string `json:"canonical_model_id"`
	Released   string `json:"release_date"`
	Status     string `json:"status"`
	Open       bool   `json:"open_weights"`
	Modalities struct {
		Input  []string `json:"input"`
		Output []string `json:"output"`
	} `json:"modalities"`
	Limit struct {
		Context bench.Num `json:"context"`
	} `json:"limit"`
	Cost struct {
		modelsDevCost
		Tiers    read.List[modelsDevCost] `json:"tiers"`
		Over200K *modelsDevCost           `json:"context_over_200k"`
	} `json:"cost"`
}

// modelsDevCost is in USD per million tokens.
type modelsDevCost struct {
	Input     bench.Num `json:"input"`
	Output    bench.Num `json:"output"`
	CacheRead bench.Num `json:"cache_read"`
	Tier      *struct {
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
				if !languageModel(id, m.Modalities.Input, m.Modalities.Output) {
					continue
				}
				list.add(bench.Offer{
					Subject: m.subject(id), Provider: seller, Kind: cmp.Or(kind, kindOf(id)), URL: page,
					Context: tokens(m.Limit.Context), Deprecated: m.Status == "deprecated",
				}, 1, m.Cost.price(0), m.tiers()...)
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

func (m *modelsDevOffer) tiers() []price {
	var tiers []price
	for _, t := range m.Cost.Tiers.All() {
		if t.Tier != nil && cmp.Or(t.Tier.Type, "context") == "context" {
			tiers = append(tiers, t.price(t.Tier.Size))
		}
	}
	// The older field repeats a tier even when its threshold is not 200,000.
	if tiers == nil && m.Cost.Over200K != nil {
		return []price{m.Cost.Over200K.price(200_000)}
	}
	return tiers
}

func (c *modelsDevCost) price(above float64) price {
	return price{above, c.Input, c.Output, c.CacheRead}
}
