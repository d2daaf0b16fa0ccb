package names

import (
	"cmp"
	"strings"

	"benchwatch/internal/bench"
)

// Sells reports whether a catalogue's provider is the lab's own shop.
func Sells(provider string, lab bench.Lab) bool {
	if lab.ID == "" {
		return false
	}
	key := shopKey(provider)
	return key == lab.ID || builtIn().shops[key] == lab.ID
}

// shopKey is the same for a shop and its branch in mainland China.
func shopKey(provider string) string { return labKey(strings.TrimSuffix(provider, "-cn")) }

// PlanSeller finds who is behind a subscription that a catalogue lists as a provider of its own.
func PlanSeller(provider string) (seller string, isPlan bool) {
	for _, mark := range []string{"-coding-plan", "-token-plan", "-step-plan", "-for-coding"} {
		if seller, _, ok := strings.Cut(provider, mark); ok {
			return seller, true
		}
	}
	return provider, false
}

// sellerAliases joins the ids that differ between the catalogues by more than spelling.
var sellerAliases = map[string]string{
	"amazonbedrock": "bedrock", "bedrockconverse": "bedrock", "bedrockmantle": "bedrock",
	"azurecognitiveservices": "azure", "azuretext": "azure",
	"cloudflareworkers": "cloudflare",
	"dashscope":         "alibaba",
	"gemini":            "google",
	"vercelaigateway":   "vercel",
}

// Seller names a provider the same way in every catalogue.
func Seller(provider string) string {
	id := strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == '.' {
			return -1
		}
		return r
	}, strings.ToLower(provider))
	if strings.Contains(id, "vertex") { // both catalogues split Vertex AI by maker
		return "vertex"
	}
	id = strings.TrimSuffix(id, "ai")
	return cmp.Or(sellerAliases[id], id)
}
