package diff

import (
	"slices"

	"benchwatch/internal/bench"
)

// renames recognises a known model that the resolver has given a new id. Sources rename their rows,
// and no set of rules knows every new spelling.
type renames struct {
	labels   map[bench.Label]bool // of known models, without reasons
	vacated  map[slot]bool        // by a model that has just gone
	restyled map[string]bool      // catalogues that lost over a third of their models
}

// slot is what a renamed row keeps: its score on a board, or its lab and release date in a catalogue.
type slot struct {
	place    string
	score    float64
	lab      string
	released bench.Day
	hasLab   bool // on a board
}

func (d *differ) newRenames() *renames {
	r := &renames{labels: map[bench.Label]bool{}, vacated: map[slot]bool{}, restyled: map[string]bool{}}
	listed, gone := map[string]int{}, map[string]int{}
	for _, m := range d.Before.Models {
		if d.announced.Models[m.ID] == nil {
			continue
		}
		for _, l := range m.Labels {
			r.labels[bench.Label{Source: l.Source, Text: l.Text}] = true
		}
		now := places(d.Today.Model(m.ID))
		for _, place := range places(m) {
			listed[place]++
			if slices.Contains(now, place) {
				continue
			}
			gone[place]++
			if s, ok := slotOf(m, place); ok {
				r.vacated[s] = true
			}
		}
	}
	for _, s := range d.Today.Sources {
		place := catalogue(s.ID)
		r.restyled[place] = 3*gone[place] > listed[place]
	}
	return r
}

func slotOf(m *bench.Model, place string) (slot, bool) {
	for _, c := range m.Configurations {
		if r := resultOn(c, place); r != nil {
			return slot{place: place, score: r.Score, hasLab: m.Lab.ID != ""}, true
		}
	}
	return slot{place: place, lab: m.Lab.ID, released: m.Released}, m.Released != ""
}

func places(m *bench.Model) []string {
	if m == nil {
		return nil
	}
	all := make([]string, len(m.Listings))
	for i, l := range m.Listings {
		all[i] = placeOf(l)
	}
	return slices.Compact(all)
}

// has reports whether m has a known model's label, or has taken the slot of one that has just gone.
func (r *renames) has(m *bench.Model) bool {
	if slices.ContainsFunc(m.Labels, func(l bench.Label) bool { return r.labels[bench.Label{Source: l.Source, Text: l.Text}] }) {
		return true
	}
	for _, place := range places(m) {
		s, ok := slotOf(m, place)
		// A lab's name may give way to a code name. The other way round is a launch.
		named := s
		named.hasLab = true
		taken := r.vacated[s] || r.vacated[named]
		if ok && taken {
			return true
		}
	}
	return false
}

func resultOn(c *bench.Configuration, board string) *bench.Result {
	if i := slices.IndexFunc(c.Results, func(r *bench.Result) bool { return r.Board.ID == board }); i >= 0 {
		return c.Results[i]
	}
	return nil
}
