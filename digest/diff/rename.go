package diff

import (
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// renames recognises a known model that the resolver has given a new id. Sources rename their rows,
// and no set of rules knows every new spelling.
type renames struct {
	labels   map[bench.Label]bool // of known models, without reasons
	labs     map[string]string    // of known models, by id
	vacated  map[slot]bool        // by a model that has just gone
	restyled map[string]bool      // boards and catalogues that swapped over a third of their models for unknown ones
	shrunk   map[string]bool      // those that lost over a third, whatever they gained
	taken    map[slot]bool        // by a model that was never listed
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
	r := &renames{labels: map[bench.Label]bool{}, labs: map[string]string{}, vacated: map[slot]bool{}, restyled: map[string]bool{}, shrunk: map[string]bool{}, taken: map[slot]bool{}}
	listed, gone := map[string]int{}, map[string]int{}
	unconfirmed := map[string]bool{} // false launches that go again are no shrink
	for _, c := range d.announced.Claims {
		unconfirmed[c.Event.Model] = unconfirmed[c.Event.Model] || c.Event.Kind == bench.NewModel
	}
	for _, m := range d.Before.Models {
		if d.announced.Models[m.ID] == nil {
			continue
		}
		r.labs[m.ID] = m.Lab.ID
		for _, l := range m.Labels {
			r.labels[bench.Label{Source: l.Source, Text: l.Text}] = true
		}
		now := places(d.Today.Model(m.ID))
		for _, place := range places(m) {
			listed[place]++
			if slices.Contains(now, place) {
				continue
			}
			if !unconfirmed[m.ID] {
				gone[place]++
			}
			if s, ok := slotOf(m, place); ok {
				r.vacated[s] = true
			}
		}
	}
	arrived := map[string]int{}
	for _, m := range d.Today.Models {
		if d.announced.Models[m.ID] != nil {
			continue
		}
		for _, place := range places(m) {
			arrived[place]++
			if s, ok := slotOf(m, place); ok {
				r.taken[s] = true
			}
		}
	}
	for place := range gone {
		r.shrunk[place] = 3*gone[place] > listed[place]
		r.restyled[place] = r.shrunk[place] && 2*arrived[place] >= gone[place]
	}
	return r
}

// explainsGoing reports whether one of yesterday's models has only been renamed, or cut off with many others.
func (r *renames) explainsGoing(m *bench.Model) bool {
	return slices.ContainsFunc(places(m), func(place string) bool {
		s, ok := slotOf(m, place)
		renamed := ok && r.taken[s]
		return renamed || r.shrunk[place]
	})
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

// has reports whether m has a known model's label, is its name behind a family's, or has taken the slot of one that has just gone.
func (r *renames) has(m *bench.Model) bool {
	if slices.ContainsFunc(m.Labels, func(l bench.Label) bool { return r.labels[bench.Label{Source: l.Source, Text: l.Text}] }) {
		return true
	}
	if _, short, ok := strings.Cut(m.ID, "-"); ok && m.Lab.ID != "" && r.labs[short] == m.Lab.ID {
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
