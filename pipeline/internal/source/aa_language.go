package source

import (
	"errors"
	"fmt"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/pipeline/internal/source/internal/read"
)

type aaPage struct {
	Version read.Text          `json:"intelligence_index_version"`
	Paging  aaPaging           `json:"pagination"`
	Data    read.List[aaModel] `json:"data"`
}

type aaModel struct {
	aaIdentity
	Context   bench.Num `json:"context_window_tokens"`
	Weights   string    `json:"huggingface_url"`
	Licensing struct {
		Open bool `json:"is_open_weights"`
	} `json:"licensing"`
	// Evaluations stay text until a board asks for one, so that an odd new one costs nothing.
	Evaluations map[string]read.Text `json:"evaluations"`
	Pricing     struct {
		Input     bench.Num `json:"price_1m_input_tokens"`
		Output    bench.Num `json:"price_1m_output_tokens"`
		CacheRead bench.Num `json:"price_1m_cache_hit_tokens"`
		Blend721  bench.Num `json:"price_1m_blended_7_to_2_to_1"`
	} `json:"pricing"`
	Performance struct {
		TokensPerSecond bench.Num `json:"median_output_tokens_per_second"`
		FirstToken      bench.Num `json:"median_time_to_first_token_seconds"`
		FirstAnswer     bench.Num `json:"median_time_to_first_answer_token_seconds"`
	} `json:"performance"`
}

// parseAALanguage reads the joined pages. A board's Field is a key of "evaluations".
func parseAALanguage(body []byte, boards []*board) (*bench.Reading, error) {
	var prices priceList
	models, version, err := aaModels(body, &prices.badRows)
	if err != nil {
		return nil, err
	}
	builders := make([]*boardBuilder, len(boards))
	for i, b := range boards {
		builders[i] = b.newBuilder()
		if strings.HasPrefix(b.Field, "artificial_analysis_") { // one of its own indices
			builders[i].Version = version
		}
		for _, m := range models {
			m.addTo(builders[i])
		}
	}
	r, err := readingOf(builders...)
	if err != nil {
		return nil, err
	}
	for _, m := range models {
		prices.add(m.offer(), fromPerMillion, statedPrice{input: m.Pricing.Input, output: m.Pricing.Output, cacheRead: m.Pricing.CacheRead})
		if speed := measured(bench.Speed(m.Performance)); speed != (bench.Speed{}) {
			r.Speeds = append(r.Speeds, bench.SpeedSample{Subject: m.subject(), Speed: speed})
		}
	}
	sortSpeeds(r.Speeds)
	if listed, err := prices.reading(); err != nil {
		r.Problems = append(r.Problems, bench.Problem{Lost: true, Text: err.Error()})
	} else {
		r.Offers, r.Problems = listed.Offers, append(r.Problems, listed.Problems...)
	}
	return r, nil
}

// aaModels checks that the pages are all there and of one version, and gives each model once: a
// row that is added between two requests pushes another on to the next page.
func aaModels(body []byte, bad *badRows) (models []*aaModel, version string, err error) {
	pages, err := read.Pages[aaPage](body)
	if err != nil {
		return nil, "", err
	}
	seen := map[[2]string]bool{}
	for i, page := range pages {
		switch {
		case page.Paging.Page != i+1 || page.Paging.More != (i+1 < len(pages)):
			return nil, "", fmt.Errorf("page %d is missing or out of place", i+1)
		case page.Version != pages[0].Version:
			return nil, "", errors.New("the index changed its version between two pages")
		}
		bad.misfits(page.Data.Misfits)
		for _, m := range page.Data.All() {
			if err := tidy(new(m.subject())); err != nil {
				bad.skip(m.ID, err)
			} else if key := [2]string{m.ID, m.Name}; !seen[key] {
				seen[key] = true
				models = append(models, m)
			}
		}
	}
	return models, string(pages[0].Version), bad.checkShare(len(models))
}

func (m *aaModel) addTo(s *boardBuilder) {
	row := bench.Row{Subject: m.subject()}
	if s.board.Role == bench.RoleIncorrect {
		s.add(row, m.incorrect())
	} else {
		s.addText(row, string(m.Evaluations[s.board.Field]))
	}
}

// incorrect is the share of wrong answers on AA-Omniscience, which the API leaves to be derived.
// Its index is correct minus incorrect, and has more digits than its rates.
func (m *aaModel) incorrect() bench.Num {
	figure := func(key string) bench.Num { return read.Figure(string(m.Evaluations["aa_omniscience_"+key])) }
	correct, index, declined := figure("accuracy"), figure("index"), figure("non_hallucination_rate")
	fromIndex := correct.V - index.V/100
	switch {
	case correct.OK && index.OK && fromIndex >= 0 && fromIndex+correct.V <= 1:
		return bench.Some(fromIndex)
	case correct.OK && declined.OK:
		return bench.Some((1 - correct.V) * (1 - declined.V))
	}
	return bench.Num{}
}

func (m *aaModel) offer() bench.Offer {
	o := bench.Offer{Subject: m.subject(), Provider: bench.ArtificialAnalysis, Context: tokens(m.Context)}
	o.Open, o.Weights = m.Licensing.Open, huggingFaceRepo(m.Weights)
	if blend := rounded(m.Pricing.Blend721); blend.V > 0 && blend.V <= maxPrice {
		o.Blend721 = blend
	}
	return o
}
