package diff

import (
	"slices"

	"benchwatch/internal/bench"
)

// past recognises a known model that the resolver has given a new id. Sources rename their rows,
// and no set of rules knows every new spelling.
type past struct {
	labels   map[bench.Label]bool // of known models, without reasons
	vanished map[string][]*bench.Model
	restyled map[string]bool // catalogues that lost over a third of their models
}

func (d *differ) newPast() *past {
	p := &past{labels: map[bench.Label]bool{}, vanished: map[string][]*bench.Model{}, restyled: map[string]bool{}}
	listed := map[string]int{}
	for _, m := range d.Before.Models {
		if d.memory.Models[m.ID] == nil {
			continue
		}
		for _, l := range m.Labels {
			p.labels[bench.Label{Source: l.Source, Text: l.Text}] = true
		}
		now := places(d.Today.Model(m.ID))
		for _, place := range places(m) {
			if listed[place]++; !slices.Contains(now, place) {
				p.vanished[place] = append(p.vanished[place], m)
			}
		}
	}
	for _, s := range d.Today.Sources {
		place := catalogue(s.ID)
		p.restyled[place] = 3*len(p.vanished[place]) > listed[place]
	}
	return p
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

// renamed reports whether m has a known model's label, or has taken the place of one that has just
// gone: on a board with its score, or in a catalogue with its lab and release date.
func (p *past) renamed(m *bench.Model) bool {
	if slices.ContainsFunc(m.Labels, func(l bench.Label) bool { return p.labels[bench.Label{Source: l.Source, Text: l.Text}] }) {
		return true
	}
	for _, l := range m.Listings {
		for _, gone := range p.vanished[placeOf(l)] {
			if inCatalogue(l) && gone.Lab == m.Lab && gone.Released == m.Released && m.Released != "" {
				return true
			}
			// A code name that gives way to a lab's name for the model is a launch.
			if score, ok := scoreOn(m, l.Board); ok && (gone.Lab.ID != "" || m.Lab.ID == "") {
				if was, ok := scoreOn(gone, l.Board); ok && was == score {
					return true
				}
			}
		}
	}
	return false
}

func scoreOn(m *bench.Model, board string) (float64, bool) {
	for _, c := range m.Configurations {
		if r := resultOn(c, board); r != nil {
			return r.Score, true
		}
	}
	return 0, false
}

func resultOn(c *bench.Configuration, board string) *bench.Result {
	if i := slices.IndexFunc(c.Results, func(r *bench.Result) bool { return r.Board.ID == board }); i >= 0 {
		return c.Results[i]
	}
	return nil
}
