package source

import (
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
	name := id[strings.LastIndexByte(id, '/')+1:]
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

// kindOf tells from an id whether its price is the ordinary one.
func kindOf(id string) bench.OfferKind {
	id = strings.ToLower(id)
	if strings.HasSuffix(id, ":free") || strings.HasSuffix(id, "-free") {
		return bench.Unpriced
	}
	if strings.HasPrefix(id, "ft:") || strings.Contains(id, "-commitment/") {
		return bench.Special
	}
	if i := strings.LastIndexAny(id, ":@"); i >= 0 {
		if tag := id[i+1:]; tag == "batch" || tag == "flex" || tag == "priority" || region(tag) {
			return bench.Special
		}
	}
	// Regions lead the name, as in "azure/eu/gpt-5" and "us.anthropic.claude".
	for {
		i := strings.IndexAny(id, "/.")
		if i < 0 {
			return bench.Plain
		}
		if region(id[:i]) {
			return bench.Special
		}
		id = id[i+1:]
	}
}

// region reports whether a word names a cloud region, such as "eu" or "us-east-1".
func region(word string) bool {
	area, _, _ := strings.Cut(word, "-")
	switch area {
	case "us", "eu", "europe", "ap", "apac", "asia", "au", "jp", "ca", "sa":
		return true
	}
	return false
}
