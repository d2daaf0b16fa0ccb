package demo

import (
	"encoding/json"

	"benchwatch/internal/bench"
)

// aaTests are named as Artificial Analysis's evaluations.
var aaTests = []test{
	{"hle", bench.Knowledge, 96},
	{"scicode", bench.Coding, 80},
	{"ifbench", bench.Instructions, 52},
	{"aa_lcr", bench.LongContext, 58},
}

func aaLanguage(w *world) ([]byte, error) {
	var data []object
	for _, r := range w.runs() {
		id, name := r.label("%s-%s", r.id()), r.label("%s (%s)", r.name)
		if r.effort == string(bench.EffortNone) {
			name = r.name + " (Non-reasoning)"
		}
		data = append(data, object{
			"id": id, "slug": id, "name": name, "release_date": r.released,
			"model_creator":         object{"id": r.labID(), "name": r.lab},
			"context_window_tokens": r.context, "licensing": object{"is_open_weights": r.open},
			"evaluations": aaEvaluations(r), "pricing": aaPricing(r.model), "performance": aaPerformance(r),
		})
	}
	return json.Marshal(object{
		"tier": "pro", "intelligence_index_version": 5, "data": data,
		"pagination": object{"page": 1, "page_size": 200, "total_pages": 1, "has_more": false},
	})
}

func aaEvaluations(r run) object {
	correct := r.share(test{"omniscience", bench.Knowledge, 84})
	declined := round(0.55+0.25*luck(r.lab, "caution")+0.1*luck(r.name, "caution"), 2) // of what it does not know
	scores := object{
		"artificial_analysis_intelligence_index": round(0.64*r.skill(test{id: "intelligence"}), 1),
		"aa_omniscience_accuracy":                correct,
		"aa_omniscience_non_hallucination_rate":  declined,
		"aa_omniscience_index":                   round(100*(correct-(1-correct)*(1-declined)), 3),
	}
	for _, t := range aaTests {
		scores[t.id] = r.share(t)
	}
	return scores
}

func aaPricing(m *model) object {
	if m.input == 0 {
		return object{"price_1m_input_tokens": nil, "price_1m_output_tokens": nil}
	}
	input, output := m.input*m.elsewhere, m.output*m.elsewhere
	pricing := object{
		"price_1m_input_tokens": input, "price_1m_output_tokens": output,
		"price_1m_blended_3_to_1": round((3*input+output)/4, 4),
	}
	if !m.open {
		pricing["price_1m_cache_hit_tokens"] = round(cacheShare*input, 4)
		pricing["price_1m_blended_7_to_2_to_1"] = round((7*cacheShare*input+2*input+output)/10, 4)
	}
	return pricing
}

func aaPerformance(r run) object {
	thinking := map[string]float64{"low": 200, "medium": 600, "high": 1500, "max": 3000}[r.effort] // tokens
	first := round(0.6+0.3*luck(r.name, "latency"), 2)
	return object{
		"median_output_tokens_per_second":           round(r.speed*(1+0.04*luck(r.name, r.effort, "speed")), 1),
		"median_time_to_first_token_seconds":        first,
		"median_time_to_first_answer_token_seconds": round(first+thinking/r.speed, 2),
	}
}

func aaMedia(mode bench.Mode, kind string) func(*world) ([]byte, error) {
	price := map[string]string{image: "price_per_1k_images", video: "price_per_minute"}[kind]
	return func(w *world) ([]byte, error) {
		var data []object
		for _, m := range w.media {
			if m.kind == kind {
				data = append(data, object{
					"id": slug(m.name), "slug": slug(m.name), "name": m.name,
					"model_creator": object{"id": slug(m.lab), "name": m.lab},
					"elo":           round(m.rating+12*luck(m.name, string(mode)), 0), "ci_95": 9, "samples": 6000, price: m.price,
				})
			}
		}
		return json.Marshal(object{"tier": "pro", "data": data})
	}
}
