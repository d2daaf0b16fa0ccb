package source

import (
	"path"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// use is what a catalogue's entry is for.
type use int

const (
	unused      use = iota // a router, or a model of pictures or sound
	language               // one fixed model that reads and writes text
	movingAlias            // whichever language model its seller points it to
	embedding
	completion // a language model behind an older API
)

// useOf classes an entry. Catalogues that state modalities still declare "text" for embedders, so the
// id has a say too.
func useOf(id string, input, output []string) use {
	id = strings.ToLower(id)
	name := path.Base(id)
	if strings.HasPrefix(name, "auto") || strings.HasSuffix(id, "openrouter/"+name) {
		return unused
	}
	embeds, moves := false, strings.HasPrefix(id, "~")
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < 'a' || r > 'z' }) {
		switch word {
		case "latest":
			moves = true
		case "embed", "embedding", "embeddings", "bge", "gte", "voyage":
			embeds = true
		case "router", "rerank", "reranker", "moderation",
			"audio", "speech", "tts", "asr", "stt", "whisper", "transcribe", "realtime", "live", "lyria",
			"image", "imagen", "imagine", "banana", "flux", "veo", "sora":
			return unused
		}
	}
	lacksText := func(modalities []string) bool { return len(modalities) > 0 && !slices.Contains(modalities, "text") }
	switch {
	case embeds:
		return embedding
	case lacksText(input) || lacksText(output):
		return unused
	case moves:
		return movingAlias
	}
	return language
}

// inputFeatures reads a list of input modalities. An empty one says nothing.
func inputFeatures(modalities []string) bench.Features {
	var f bench.Features
	if len(modalities) > 0 {
		f.Set(bench.ImageInput, slices.Contains(modalities, "image"))
		f.Set(bench.AudioInput, slices.Contains(modalities, "audio"))
		f.Set(bench.VideoInput, slices.Contains(modalities, "video"))
		f.Set(bench.PDFInput, slices.Contains(modalities, "pdf") || slices.Contains(modalities, "file"))
	}
	return f
}

// setStated records a feature that a catalogue affirms or denies, and not one that it leaves out.
func setStated(f *bench.Features, feature bench.Feature, stated *bool) {
	if stated != nil {
		f.Set(feature, *stated)
	}
}

// alwaysSearches reports whether a model searches the web on every request, so that its search fee is a
// fee on the request. For other models the search is a tool that the caller may leave off.
func alwaysSearches(id string) bool {
	return strings.Contains(id, "sonar") || strings.Contains(id, "-search-preview") || strings.Contains(id, "-search-api")
}
