package price

import (
	"regexp"
	"slices"
	"strings"

	"benchwatch/internal/bench"
)

// What an id says by its spelling alone.

// IsRegion reports whether a word names a cloud's region, such as "eu" or "us-east-1".
func IsRegion(word string) bool {
	area, _, _ := strings.Cut(word, "-")
	switch strings.ToLower(area) {
	case "global", "us", "eu", "europe", "ap", "apac", "asia", "au", "jp", "ca", "sa", "cn":
		return true
	}
	return false
}

// cutRegion moves a region that leads the id, as in "eu/gpt-5", to its own field.
func cutRegion(k bench.OfferKey) bench.OfferKey {
	if first, id, ok := strings.Cut(k.ID, "/"); ok && IsRegion(first) {
		k.Region, k.ID = strings.ToLower(first), id
	}
	return k
}

// regionIn finds a region that is part of an id: "eu.anthropic.claude", "gpt-5@eu".
func regionIn(id string) string {
	if first, _, ok := strings.Cut(id, "."); ok && IsRegion(first) && !strings.Contains(first, "/") {
		return strings.ToLower(first)
	}
	if _, last, ok := strings.Cut(id, "@"); ok && IsRegion(last) {
		return strings.ToLower(last)
	}
	return ""
}

// modeIn finds the mode that an id marks beyond doubt.
func modeIn(id string) bench.OfferMode {
	id = strings.ToLower(id)
	if strings.HasPrefix(id, "ft:") {
		return bench.FineTune
	}
	if strings.HasSuffix(id, "-free") {
		return bench.Free
	}
	if i := strings.LastIndexByte(id, ':'); i >= 0 {
		if mode := bench.OfferMode(id[i+1:]); mode.IsServiceTier() {
			return mode
		}
	}
	return bench.Standard
}

// cutMode takes a mode off the end of an id: "gpt-5:batch". The mode may be any word, since an exact offer must have it.
func cutMode(want bench.OfferKey) bench.OfferKey {
	if i := strings.LastIndexByte(want.ID, ':'); i > 0 && want.Mode == bench.Standard {
		want.ID, want.Mode = want.ID[:i], bench.OfferMode(strings.ToLower(want.ID[i+1:]))
	}
	return want
}

// dated matches the date of a snapshot: 2025-08-07, 20250807 or 0613.
var dated = regexp.MustCompile(`[-@ ](20\d\d-?\d\d-?\d\d|[012]\d{3})\b`)

// fineTuned matches "ft:MODEL:organisation:suffix:job".
var fineTuned = regexp.MustCompile(`(?i)^((?:[\w-]+/)?ft:[^:]+):[^:]*:`)

// routedID matches an id that is more than a name: "lab/model", "lab.model", "model@version".
var routedID = regexp.MustCompile(`[/:@]|^[a-z-]+\.[a-z]`)

// bedrockID matches the start of Bedrock's ids, with or without a region.
var bedrockID = regexp.MustCompile(`(?i)^([a-z-]+\.)?(ai21|amazon|anthropic|cohere|deepseek|google|meta|minimax|mistral|moonshot(ai)?|nvidia|openai|qwen|writer|zai)\.[a-z]`)

// KindOf tells from an id whether its price is the ordinary one.
func KindOf(id string) bench.OfferKind {
	switch mode := modeIn(id); {
	case mode == bench.Free:
		return bench.Unpriced
	case mode != bench.Standard || strings.Contains(strings.ToLower(id), "-commitment/") || isRegional(id):
		return bench.Special
	}
	return bench.Plain
}

// isRegional reports whether an id is bound to a region, as "azure/eu/gpt-5", "us.anthropic.claude" and "gpt-5@eu" are.
func isRegional(id string) bool {
	bound := func(word string) bool { return IsRegion(word) && !strings.HasPrefix(strings.ToLower(word), "global") }
	if i := strings.LastIndexAny(id, ":@"); i >= 0 && bound(id[i+1:]) {
		return true
	}
	steps := strings.Split(strings.ReplaceAll(id, ".", "/"), "/")
	return slices.ContainsFunc(steps[:len(steps)-1], bound)
}
