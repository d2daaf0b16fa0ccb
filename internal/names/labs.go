package names

import (
	"strings"

	"benchwatch/internal/bench"
	"benchwatch/internal/names/internal/label"
	"benchwatch/internal/plaintext"
)

// maxName is the most characters in the name of a model or lab.
const maxName = 80

// LabOf finds the lab that a publisher's text names. A lab that the registry lacks keeps its text.
func LabOf(text string) bench.Lab {
	r, key := builtIn(), labKey(text)
	if key == "" || key == "unknown" {
		return bench.Lab{}
	}
	if id := r.Vendors[key]; id != "" {
		return r.lab(id)
	}
	return bench.Lab{ID: label.Slugify(key), Name: plaintext.Clip(plaintext.Clean(text), maxName)}
}

// Sells reports whether a catalogue's provider is the lab's own shop.
func Sells(provider string, lab bench.Lab) bool {
	if lab.ID == "" {
		return false
	}
	key := shopKey(provider)
	return key == lab.ID || builtIn().shops[key] == lab.ID
}

func (r *registry) lab(id string) bench.Lab { return bench.Lab{ID: id, Name: r.labs[id].Name} }

// shopKey also drops the mark of a shop's mainland Chinese twin.
func shopKey(provider string) string { return labKey(strings.TrimSuffix(provider, "-cn")) }

// labKey is the same for "Mistral AI", "mistralai" and "Mistral (France)".
func labKey(text string) string {
	text, _, _ = strings.Cut(text, "(")
	key := plaintext.Fold(text)
	for _, suffix := range [...]string{"inc", "research", "labs", "lab", "ai"} {
		if rest, ok := strings.CutSuffix(key, suffix); ok && len(rest) > len("open") || rest == "meta" {
			key = rest
		}
	}
	return key
}
