package site

import (
	"context"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
	"benchwatch/internal/plaintext"
)

// maxElsewhere is how many matches that a table lacks are named above it.
const maxElsewhere = 5

// matches is what a search found.
type matches struct {
	exact  *bench.Model   // the one that chat would answer about, if there is one
	models []*bench.Model // the exact one first
	has    map[*bench.Model]bool
}

// search finds models as chat does, and with them all whose names hold the words, or whose lab is named.
func (sc *siteCache) search(typed string) matches {
	found := sc.finder().Find(typed)
	hits := matches{exact: found.Model, has: map[*bench.Model]bool{nil: true}}
	lab := names.LabOf(typed).ID
	ofLab := only(sc.snapshot.Models, func(m *bench.Model) bool {
		return m.Lab.ID != "" && (m.Lab.ID == lab || plaintext.Fold(m.Lab.Name) == plaintext.Fold(typed))
	})
	for _, m := range slices.Concat([]*bench.Model{found.Model}, found.Choices, sc.finder().Suggest(typed, len(sc.snapshot.Models)), ofLab) {
		if !hits.has[m] {
			hits.has[m] = true
			hits.models = append(hits.models, m)
		}
	}
	return hits
}

// searchName is a model in names.json, which completes what is typed, and is all that an export has to search with.
type searchName struct {
	ID     string   `json:"id"`
	Name   string   `json:"name"`
	Lab    string   `json:"lab"`
	Exact  []string `json:"exact,omitempty"`  // parts of its name that chat takes to mean this model
	Labels []string `json:"labels,omitempty"` // what sources call it, folded
	Feed   bool     `json:"feed,omitempty"`
}

// namesFile lists the models that have a page, the best first.
func namesFile(ctx context.Context, r *request) (*response, error) {
	news, err := r.newsIndex(ctx)
	if err != nil {
		return nil, err
	}
	labels := map[*bench.Model][]string{}
	for label, m := range r.byLabel() {
		labels[m] = append(labels[m], label)
	}
	return jsonResponse(each(r.bestFirst(), func(m *bench.Model) searchName {
		entry := searchName{ID: m.ID, Name: m.Name, Lab: m.Lab.Name}
		if r.static {
			entry.Exact, entry.Labels, entry.Feed = r.shortNames(m), slices.Sorted(slices.Values(labels[m])), r.featured(m, news)
		}
		return entry
	}))
}

// shortNames tries each run of words in a model's name: "opus 5" and "opus" of "Claude Opus 5".
func (sc *siteCache) shortNames(m *bench.Model) (short []string) {
	const longestName = 6 // words
	words := first(strings.Fields(strings.ReplaceAll(m.Name, "-", " ")), longestName)
	for from := range words {
		for to := from + 1; to <= len(words); to++ {
			if name := strings.Join(words[from:to], " "); sc.finder().Find(name).Model == m {
				short = append(short, name)
			}
		}
	}
	return short
}

// bestFirst is the models that have a page: the ranked in their order, and then the rest, newest first.
func (sc *siteCache) bestFirst() []*bench.Model {
	var ranked []*bench.Model
	for _, row := range sc.overall().Rows {
		ranked = append(ranked, row.Model)
	}
	rest := only(newestFirst(sc.snapshot.Models), func(m *bench.Model) bool { return m.CalibratedRank == 0 })
	return only(append(ranked, rest...), hasPage)
}
