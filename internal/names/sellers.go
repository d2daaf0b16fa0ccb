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

// IsShop reports whether a catalogue's provider is some lab's own shop.
func IsShop(provider string) bool { return builtIn().shops[shopKey(provider)] != "" }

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

// knownSeller is a seller that the catalogues, or client libraries, spell in several ways.
type knownSeller struct {
	id, name  string
	spellings []string // as Seller gives them
}

var knownSellers = []knownSeller{
	{"alibaba", "Alibaba", []string{"alibaba"}},
	{"anthropic", "Anthropic", []string{"anthropic"}},
	{"azure", "Azure", []string{"azure", "azureopen"}},
	{"bedrock", "Bedrock", []string{"bedrock", "aws", "awsbedrock"}},
	{"cerebras", "Cerebras", []string{"cerebras"}},
	{"cloudflare", "Cloudflare", []string{"cloudflare"}},
	{"cohere", "Cohere", []string{"cohere", "coherechat"}},
	{"deepinfra", "DeepInfra", []string{"deepinfra"}},
	{"deepseek", "DeepSeek", []string{"deepseek"}},
	{"fireworks", "Fireworks", []string{"fireworks", "fireworksaiembeddingmodels"}},
	{"friendli", "Friendli", []string{"friendli"}},
	{"gmi", "GMI Cloud", []string{"gmi", "gmicloud"}},
	{"google", "Google", []string{"google", "googlegen", "googleaistudio"}},
	{"groq", "Groq", []string{"groq"}},
	{"llama", "Llama API", []string{"llama", "metallama"}},
	{"minimax", "MiniMax", []string{"minimax"}},
	{"mistral", "Mistral", []string{"mistral"}},
	{"moonshot", "Moonshot", []string{"moonshot"}},
	{"nova", "Amazon Nova", []string{"nova", "amazonnova"}},
	{"novita", "Novita", []string{"novita"}},
	{"openai", "OpenAI", []string{"open", "textcompletionopen"}},
	{"openrouter", "OpenRouter", []string{"openrouter"}},
	{"perplexity", "Perplexity", []string{"perplexity"}},
	{"snowflake", "Snowflake", []string{"snowflake", "snowflakecortex"}},
	{"together", "Together", []string{"together"}},
	{"vercel", "Vercel", []string{"vercel"}},
	{"vertex", "Vertex AI", []string{"vertex"}},
	{"xai", "xAI", []string{"x"}},
	{"zai", "Z.ai", []string{"z"}},
}

var sellersBySpelling = func() map[string]knownSeller {
	all := map[string]knownSeller{}
	for _, s := range knownSellers {
		for _, spelling := range s.spellings {
			all[spelling] = s
		}
	}
	return all
}()

// SellerOf gives the id by which offers name a provider, however a catalogue or a person spells it. A
// branch in mainland China is the same seller in the region "cn".
func SellerOf(provider string) (seller, region string) {
	provider = strings.ReplaceAll(strings.ToLower(provider), " ", "-")
	provider, inChina := strings.CutSuffix(provider, "-cn")
	if inChina {
		region = "cn"
	}
	if known, ok := sellersBySpelling[Seller(provider)]; ok {
		return known.id, region
	}
	return strings.ReplaceAll(provider, "_", "-"), region
}

// IsWellKnown reports whether a seller is one of the labs, clouds and hosts that have a name here.
func IsWellKnown(seller string) bool { return sellersBySpelling[Seller(seller)].id == seller }

// SellerName is how to write a seller's id in a sentence.
func SellerName(seller string) string {
	if known := sellersBySpelling[Seller(seller)]; known.id == seller {
		return known.name
	}
	return seller
}
