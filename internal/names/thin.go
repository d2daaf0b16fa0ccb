package names

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/config"
	"benchwatch/internal/message"
)

// Resolver gives labels their models.
type Resolver struct{ aliases map[string]string }

// New makes a resolver that honours the operator's entries.
func New(operator map[string]config.Model) (*Resolver, error) {
	r := &Resolver{aliases: map[string]string{}}
	for id, m := range operator {
		for _, alias := range m.Aliases {
			key, _ := reduce(alias)
			r.aliases[key] = id
		}
	}
	return r, nil
}

// Fingerprint changes whenever the same labels could resolve differently.
func (r *Resolver) Fingerprint() string { return fmt.Sprint("0", r.aliases) }

func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.' })
}

func reduce(label string) (string, bench.Effort) {
	label = label[strings.LastIndexByte(label, '/')+1:]
	effort, id := bench.EffortDefault, ""
	for i, w := range words(label) {
		switch e := ParseEffort(w); {
		case e != "" && i > 1:
			effort = e
		case len(w) == 1 && id != "" && w[0] <= '9' && id[len(id)-1] <= '9':
			id += "." + w
		case len(w) < 8 || w[0] > '9':
			id += "-" + w
		}
	}
	return cmp.Or(strings.Trim(id[:min(len(id), 58)], "-."), "model"), effort
}

// Resolve gives each mention its model.
func (r *Resolver) Resolve(mentions []Mention, ledger Ledger) Resolution {
	res := Resolution{Models: map[string]Identity{}, Ledger: maps.Clone(ledger)}
	for _, m := range mentions {
		key, effort := reduce(m.Label)
		id := cmp.Or(r.aliases[key], key)
		if m.Media {
			id += "-media"
		}
		res.Matches = append(res.Matches, Match{Model: id, Effort: cmp.Or(m.Effort, effort), Twin: strings.Contains(m.Label, ":")})
		old := res.Models[id]
		name := message.Clip(message.Clean(cmp.Or(m.Name, m.Label)), 80)
		res.Models[id] = Identity{Name: min(name, cmp.Or(old.Name, name)), Lab: LabOf(max(old.Lab.ID, LabOf(m.Lab).ID))}
	}
	return res
}

// LabOf finds the lab that a publisher's text names.
func LabOf(text string) bench.Lab {
	id := strings.Join(words(text), "-")
	return bench.Lab{ID: id, Name: id}
}

// Sells reports whether a catalogue's provider is the lab's own shop.
func Sells(provider string, lab bench.Lab) bool { return lab.ID != "" && provider == lab.ID }

// ParseEffort reads an effort, or gives "".
func ParseEffort(text string) bench.Effort {
	e := bench.Effort(strings.Replace(strings.Join(words(text), ""), "extra", "x", 1))
	if slices.Contains(bench.Efforts, e) {
		return e
	}
	return ""
}

// Finder finds models by what people type.
type Finder struct{ s *bench.Snapshot }

// Found is one model, or the choices when the text is ambiguous.
type Found struct {
	Model   *bench.Model
	Effort  bench.Effort
	Choices []*bench.Model
}

// NewFinder indexes a snapshot.
func NewFinder(s *bench.Snapshot) *Finder { return &Finder{s} }

// Find looks a model up.
func (f *Finder) Find(text string) Found {
	id, effort := reduce(text)
	if effort == bench.EffortDefault {
		effort = ""
	}
	if m := cmp.Or(f.s.Model(text), f.s.Model(id)); m != nil {
		return Found{Model: m, Effort: effort}
	}
	choices := f.Suggest(id, 10)
	if len(choices) == 1 {
		return Found{Model: choices[0], Effort: effort}
	}
	return Found{Effort: effort, Choices: choices}
}

// Suggest completes what has been typed so far.
func (f *Finder) Suggest(typed string, n int) []*bench.Model {
	var out []*bench.Model
	for _, m := range f.s.Models {
		if len(out) < n && strings.Contains(m.ID, strings.Join(words(typed), "-")) {
			out = append(out, m)
		}
	}
	return out
}

// Candidate is an auto-detected model with the models that it may be.
type Candidate struct {
	Model  *bench.Model
	Likely []*bench.Model
}

// Review lists the auto-detected models.
func Review(s *bench.Snapshot) []Candidate {
	var out []Candidate
	for _, m := range s.Models {
		if !m.Known {
			out = append(out, Candidate{Model: m})
		}
	}
	return out
}

// WriteReview prints the candidates.
func WriteReview(w io.Writer, candidates []Candidate) error {
	for _, c := range candidates {
		if _, err := fmt.Fprintln(w, c.Model.ID); err != nil {
			return err
		}
	}
	return nil
}
