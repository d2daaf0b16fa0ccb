package names

import (
	"benchwatch/internal/bench"
	"cmp"
	"fmt"
	"io"
	"strings"
)

func words(s string) []string { return strings.Fields(strings.ToLower(s)) }
func reduce(text string) (string, bench.Effort) {
	l := builtIn().Parse(text, false)
	return l.Slug(), l.Effort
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
