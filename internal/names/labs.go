package names

import (
	"strings"

	"golang.org/x/text/unicode/norm"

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

func (r *registry) lab(id string) bench.Lab { return bench.Lab{ID: id, Name: r.labs[id].Name} }

// labKey is the same for "Mistral AI", "mistralai" and "Mistral (France)".
func labKey(text string) string {
	text, _, _ = strings.Cut(text, "(")
	key := plaintext.Fold(norm.NFKC.String(text))
	for _, suffix := range [...]string{"inc", "research", "labs", "lab", "ai"} {
		rest := strings.TrimSuffix(key, suffix)
		if len(rest) > len("open") || rest == "meta" { // "openai" keeps its ending
			key = rest
		}
	}
	return key
}
