package bench

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"benchwatch/internal/plaintext"
)

// Rules limit what advice may suggest to one channel. The zero value allows everything.
type Rules struct {
	Labs    []string `json:"labs,omitempty"`    // the only ones, by id
	Sellers []string `json:"sellers,omitempty"` // the only ones, as offers name them
	Open    bool     `json:"open,omitempty"`    // only open weights

	NeverLabs   []string `json:"never_labs,omitempty"`
	NeverModels []string `json:"never_models,omitempty"` // ids
	Needs       Feature  `json:"needs,omitempty"`
}

// IsZero reports whether there are no rules.
func (r Rules) IsZero() bool {
	return len(r.Labs)+len(r.Sellers)+len(r.NeverLabs)+len(r.NeverModels) == 0 && !r.Open && r.Needs == 0
}

// Key is the same for the same rules, and empty for none. An event has it in place of the rules, which are private.
func (r Rules) Key() string {
	if r.IsZero() {
		return ""
	}
	sorted := func(ids []string) []string { return slices.Sorted(slices.Values(ids)) }
	sum := sha256.Sum256(fmt.Appendln(nil, sorted(r.Labs), sorted(r.Sellers), r.Open, sorted(r.NeverLabs), sorted(r.NeverModels), r.Needs))
	return fmt.Sprintf("%x", sum[:8])
}

// Allow reports whether a channel with these rules may hear an event. A cheaper equal is chosen under one set of rules.
func (r Rules) Allow(e Event) bool { return e.Kind != CheaperEqual || e.Rules == r.Key() }

// AllFeatures has every feature set.
const AllFeatures = ^Feature(0)

var namedFeatures = []struct {
	Feature
	name  string
	other []string // what else people call it
}{
	{Tools, "tools", []string{"tool", "tool use", "tool calls", "tool calling", "functions", "function calling"}},
	{StructuredOutput, "structured output", []string{"structured outputs", "json", "json schema"}},
	{Thinking, "thinking", []string{"reasoning"}},
	{ImageInput, "images", []string{"image", "image input", "vision"}},
	{AudioInput, "audio", []string{"audio input"}},
	{VideoInput, "video", []string{"video input"}},
	{PDFInput, "pdf", []string{"pdfs", "pdf input"}},
}

// Names lists the features that are set.
func (f Feature) Names() []string {
	var names []string
	for _, named := range namedFeatures {
		if f&named.Feature != 0 {
			names = append(names, named.name)
		}
	}
	return names
}

// FeatureNamed finds the feature that a word names, or gives 0.
func FeatureNamed(word string) Feature {
	same := func(name string) bool { return plaintext.Fold(name) == plaintext.Fold(word) }
	for _, named := range namedFeatures {
		if same(named.name) || slices.ContainsFunc(named.other, same) {
			return named.Feature
		}
	}
	return 0
}
