package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"regexp"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/pipeline/internal/fetch"
	"benchwatch/pipeline/internal/source/internal/read"
)

func init() { adapters["vals"] = vals }

// vals has an endpoint for each page; a board's File is the page's slug.
func vals(s *sourceSpec) []Endpoint {
	endpoints := make([]Endpoint, len(s.boards))
	for i, b := range s.boards {
		endpoints[i] = Endpoint{ID: b.ID, Parse: b.parser(readVals), Fetch: func(ctx context.Context, get fetch.Getter) ([]fetch.Payload, error) {
			page, err := getAll(ctx, get, s.at("benchmarks/"+b.File))
			if err != nil {
				return nil, err
			}
			if path := valsViewPath.Find(page[0].Body); path != nil {
				return getAll(ctx, get, s.at(string(path[1:])))
			}
			return page, nil
		}}
	}
	return endpoints
}

// valsViewPath finds the data file that a page loads. Its hash changes with the data.
var valsViewPath = regexp.MustCompile(`/_astro/benchmark_view_[\w.-]+\.json`)

type valsView struct {
	Metadata struct {
		Version  read.Text `json:"version"`
		Updated  string    `json:"updated"`
		Archived bool      `json:"archived"`
	} `json:"metadata"`
	Tasks struct {
		Overall read.List[struct {
			Accuracy  bench.Num `json:"accuracy"`
			Stderr    bench.Num `json:"stderr"`
			Cost      bench.Num `json:"cost_per_test"`
			Seconds   bench.Num `json:"latency"`
			Reasoning read.Text `json:"reasoning_effort"`
			Compute   read.Text `json:"compute_effort"`
			Harness   read.Text `json:"harness"`
		}] `json:"overall"`
	} `json:"tasks"`
}

// readVals reads a data file, or a page that still holds its data inline.
func readVals(s *boardBuilder, body []byte) (err error) {
	if bytes.Contains(body, []byte("<astro-island")) {
		body, err = valsInline(body)
		if err != nil {
			return err
		}
	}
	var view valsView
	if err := read.JSON(body, &view); err != nil {
		return err
	}
	s.Version, s.Date = string(view.Metadata.Version), read.Day(view.Metadata.Updated)
	s.Retired = view.Metadata.Archived
	s.misfits(view.Tasks.Overall.Misfits)
	for key, r := range view.Tasks.Overall.All() {
		row := bench.Row{
			Subject: bench.Subject{Label: key, Effort: names.ParseEffort(string(cmp.Or(r.Compute, r.Reasoning)))},
			Note:    string(r.Harness),
			Details: figures{bench.AttemptCost: r.Cost, bench.Duration: r.Seconds}.details(),
		}
		row.Low, row.High = around(r.Accuracy, r.Stderr.Times(z95))
		s.add(row, r.Accuracy)
	}
	return nil
}

// valsInline gives a page's inline view as the JSON of a data file.
func valsInline(page []byte) ([]byte, error) {
	doc, err := read.HTML(page)
	if err != nil {
		return nil, err
	}
	var wrapped any
	if err := read.After([]byte(doc.Find(`astro-island[props*="benchmarkView"]`).AttrOr("props", "")), `"benchmarkView":`, &wrapped); err != nil {
		return nil, err
	}
	view, _ := unwrapAstro(wrapped).(map[string]any)
	if inner, ok := view["default"]; ok {
		return json.Marshal(inner)
	}
	return json.Marshal(view)
}

// unwrapAstro undoes Astro's encoding of a prop, in which every value is a pair of a type and itself.
func unwrapAstro(wrapped any) any {
	pair, _ := wrapped.([]any)
	if len(pair) < 2 {
		return nil
	}
	switch v := pair[1].(type) {
	case map[string]any:
		for key, member := range v {
			v[key] = unwrapAstro(member)
		}
	case []any:
		for i, element := range v {
			v[i] = unwrapAstro(element)
		}
	}
	return pair[1]
}
