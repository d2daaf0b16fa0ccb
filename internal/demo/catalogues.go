package demo

import "encoding/json"

// cacheShare is the cache-read price as a share of the input price. Open models have none.
const cacheShare = 0.1

// resellers sell the open models, at these multiples of the lab's price.
var resellers = map[string]float64{"bargain-bin": 0.8, "corner-shop": 1, "posh-tokens": 1.5}

func modelsDev(w *world) ([]byte, error) {
	offers := map[string]object{}
	list := func(provider, id string, m *model, markup float64) object {
		if offers[provider] == nil {
			offers[provider] = object{}
		}
		offer := object{
			"id": id, "name": m.name, "open_weights": m.open, "release_date": m.released, "last_updated": m.released,
			"modalities": object{"input": []string{"text"}, "output": []string{"text"}},
			"limit":      object{"context": m.context, "output": 32_000},
			"cost":       modelsDevCost(m, markup),
		}
		offers[provider][id] = offer
		return offer
	}
	for _, m := range w.sold() {
		if !m.resoldOnly {
			list(m.labID(), m.id(), m, 1)
		}
		if m.version != "" {
			list(m.labID(), m.id()+"-"+string(m.version), m, 1)["release_date"] = m.version
		}
		if m.open {
			for reseller, markup := range resellers {
				list(reseller, m.labID()+"/"+m.id(), m, markup)
			}
		}
	}
	providers := object{}
	for id, models := range offers {
		providers[id] = object{"id": id, "name": id, "doc": "https://example.com/" + id + "/pricing", "models": models}
	}
	return json.Marshal(providers)
}

func modelsDevCost(m *model, markup float64) object {
	rates := func(input, output float64) object {
		cost := object{"input": round(input*markup, 6), "output": round(output*markup, 6)}
		if !m.open {
			cost["cache_read"] = round(input*markup*cacheShare, 6)
		}
		return cost
	}
	cost := rates(m.input, m.output)
	if m.tierAbove > 0 {
		tier := rates(2*m.input, 1.5*m.output)
		tier["tier"] = object{"type": "context", "size": m.tierAbove}
		cost["tiers"] = []object{tier}
	}
	return cost
}

func liteLLM(w *world) ([]byte, error) {
	table := object{}
	for _, m := range w.sold() {
		if m.resoldOnly {
			continue
		}
		row := object{
			"litellm_provider": m.labID(), "mode": "chat", "max_input_tokens": m.context,
			"input_cost_per_token": m.perToken(m.input), "output_cost_per_token": m.perToken(m.output),
			"source": "https://example.com/" + m.labID() + "/pricing",
		}
		if m.retires != "" {
			row["deprecation_date"] = m.retires
		}
		table[m.labID()+"/"+m.id()] = row
	}
	return json.Marshal(table)
}

func openRouter(w *world) ([]byte, error) {
	var data []object
	for _, m := range w.sold() {
		offer := func(variant string, input, output float64) object {
			id := m.labID() + "/" + m.id()
			row := object{
				"id": id + variant, "canonical_slug": id, "name": m.lab + ": " + m.name,
				"created": m.released.Time().Unix(), "context_length": m.context,
				"architecture": object{"input_modalities": []string{"text"}, "output_modalities": []string{"text"}},
				"pricing":      object{"prompt": number(m.perToken(input)), "completion": number(m.perToken(output))},
			}
			if m.open {
				row["hugging_face_id"] = id
			}
			return row
		}
		data = append(data, offer("", m.input, m.output))
		if m.open {
			data = append(data, offer(":free", 0, 0))
		}
	}
	return json.Marshal(object{"data": data, "total_count": len(data)})
}

func (w *world) sold() []*model {
	var out []*model
	for _, m := range w.models {
		if m.input > 0 {
			out = append(out, m)
		}
	}
	return out
}

func (m *model) perToken(perMillion float64) float64 { return round(perMillion*m.elsewhere/1e6, 12) }
