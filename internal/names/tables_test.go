package names_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"benchwatch/internal/testkit/testenv"
)

func recorded(t testing.TB, path string) io.Reader {
	return bytes.NewReader(testenv.ReadShared(t, "recordings/"+path))
}

// listing is a row of OpenRouter's or Artificial Analysis's list.
type listing struct {
	ID, Name, Slug string
	Canonical      string `json:"canonical_slug"`
	Weights        string `json:"hugging_face_id"`
}

func listings(t testing.TB, path string) []listing {
	var page struct{ Data []listing }
	if err := json.NewDecoder(recorded(t, path)).Decode(&page); err != nil {
		t.Fatal(err)
	}
	return page.Data
}

// laterEpochPairs takes October's group for a label where there is one, else July's.
func laterEpochPairs(t testing.TB) []labelled {
	all := columns(t, recorded(t, "epoch/2026-10-08/model_metadata.sample.csv.gz"), "model_version", "model_group")
	return firstAnswers(append(all, columns(t, recorded(t, "epoch/2026-07-01/epoch_capabilities_index.csv.gz"), "Model version", "Model name")...))
}

// openRouterPairs takes the id, permanent slug, name and weights of a row for one model.
func openRouterPairs(t testing.TB) (all []labelled) {
	for _, row := range append(listings(t, "openrouter-models/2026-08-20/models.json.gz"), listings(t, "openrouter-models/2026-05-15/models.raw.json.gz")...) {
		model, _, _ := strings.Cut(row.ID, ":")
		for _, label := range []string{row.ID, row.Canonical, row.Name, row.Weights} {
			if label != "" {
				all = append(all, labelled{label, model})
			}
		}
	}
	return firstAnswers(all)
}

// analysisPairs takes the slugs and names of rows whose names agree up to the brackets for one model.
func analysisPairs(t testing.TB) (all []labelled) {
	for page := range 4 {
		for _, row := range listings(t, fmt.Sprintf("aa-llms/2026-08-20/page-%d.json.gz", page+1)) {
			model, _, _ := strings.Cut(row.Name, " (")
			all = append(all, labelled{row.Name, model}, labelled{cmp.Or(row.Slug, row.Name), model})
		}
	}
	return firstAnswers(all)
}

func firstAnswers(rows []labelled) (first []labelled) {
	seen := map[string]bool{}
	for _, l := range rows {
		if !seen[l.label] {
			seen[l.label], first = true, append(first, l)
		}
	}
	return first
}

// tunedLabels are those of the two tables that the rules were built from.
func tunedLabels(t testing.TB) map[string]bool {
	tuned := map[string]bool{}
	for _, l := range append(modelsDevPairs(t), epochPairs(t)...) {
		tuned[l.label] = true
	}
	return tuned
}

// Only pairs with a label that neither tuning table has are counted.
func TestPairwiseAccuracyOnOtherTables(t *testing.T) {
	tuned := tunedLabels(t)
	for _, set := range []struct {
		name   string
		read   func(testing.TB) []labelled
		floors floors
	}{
		{"epoch", laterEpochPairs, floors{0.96, 0.96}},
		{"openrouter", openRouterPairs, floors{0.84, 0.95}},
		{"artificial-analysis", analysisPairs, floors{0.90, 0.92}},
	} {
		t.Run(set.name, func(t *testing.T) { checkPairs(t, set.read(t), tuned, set.floors) })
	}
}
