package bench

import (
	"slices"

	"benchwatch/internal/plaintext"
)

// Feature is something that a model can do or read. Several can be joined with |. The values are stored.
type Feature uint16

// The features.
const (
	Tools            Feature = 1
	StructuredOutput Feature = 2
	Thinking         Feature = 4
	ImageInput       Feature = 8
	AudioInput       Feature = 16
	VideoInput       Feature = 32
	PDFInput         Feature = 64
)

// Features says which features are there and which are not. Of the rest nothing is known.
type Features struct {
	Yes Feature `json:"yes,omitzero"`
	No  Feature `json:"no,omitzero"`
}

// Has reports whether all of these features are known to be there.
func (f Features) Has(all Feature) bool { return f.Yes&all == all }

// Lacks reports whether one of these features is known to be missing.
func (f Features) Lacks(some Feature) bool { return f.No&some != 0 }

// Set records whether a feature is there.
func (f *Features) Set(feature Feature, there bool) {
	if there {
		f.Yes |= feature
	} else {
		f.No |= feature
	}
}

// Or fills in what f does not know from other.
func (f Features) Or(other Features) Features {
	unknown := ^(f.Yes | f.No)
	return Features{Yes: f.Yes | other.Yes&unknown, No: f.No | other.No&unknown}
}

// Inputs names what can be read besides text.
func (f Features) Inputs() []string {
	var kinds []string
	for _, input := range []struct {
		feature Feature
		name    string
	}{{ImageInput, "images"}, {AudioInput, "audio"}, {VideoInput, "video"}, {PDFInput, "PDFs"}} {
		if f.Has(input.feature) {
			kinds = append(kinds, input.name)
		}
	}
	return kinds
}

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
