package label

import (
	"strings"

	"benchwatch/internal/bench"
)

func set(words string) map[string]bool {
	m := map[string]bool{}
	for w := range strings.FieldsSeq(words) {
		m[w] = true
	}
	return m
}

// Words that are names.
var (
	// tiers rank the models of one generation. Labels put them before or after the version.
	tiers = set(`nano micro tiny mini lite light small medium large xl air flash flashx turbo lightning
		plus pro max ultra super premier heavy opus sonnet haiku fable mythos`)
	// specialities set a model apart from its tier.
	specialities = set(`code coder codex math vl vision omni audio image video search research guard safeguard
		safety distill next chat instant realtime multimodal oss open dev moe tts ocr thinking think reasoning
		fast v s m l xs h`)
	// renderings are the tiers of image and video models.
	renderings = set(`standard quality fast`)
	// tamperings mark a community's edit of a lab's weights.
	tamperings = set(`abliterated uncensored derestricted heretic`)
	// servingVariants are sold under a name and price of their own, but are no launch.
	servingVariants = set(`highspeed ultraspeed customtools`)
	acronyms        = set(`ai api oss ocr asr ui dpo`)
)

const quantisers = `gguf awq gptq mlx mxfp autoround qat bnb quantized`

// Words that are split off a name.
var (
	// forms say nothing that tells two runs apart.
	forms = set(`instruct it hf maas cloud effort default unknown auto adaptive tokens na`)
	// builds describe the weights or the stage of release.
	builds = set(`preview prerelease internal original tput specdec webapp paddle hosted ` + quantisers)
	// weightFormats are the builds that change the weights.
	weightFormats = set(quantisers)
	// stages are builds after a version, and names without one: "grok-3-beta", "zephyr-7b-beta".
	stages = set(`alpha beta exp`)
	// servings are builds after a size, and names without one: "llama-3.3-70b-turbo", "gpt-4-turbo".
	servings   = set(`chat base pt turbo instant versatile dynamic block reference`)
	precisions = set(`fp bf int nvfp mxfp iq exl`)
	// offerModes are other ways of selling the same model. They and the regions are whatever can be dropped from
	// a name, which is more than package price can take for a mode or region to bill by.
	offerModes = set(`free batch flex priority nitro exacto tee latest discounted cheaper contributor highthroughput
		ultrafast`)
	regions = set(`us eu au jp ap apac ca sa uk gov`)
	// places end the name of a model that is served there: "gpt-5-eu", "gpt-oss-120b-groq".
	places = set(`us eu apac cn global azure baseten bedrock cerebras chutes deepinfra fireworks fw groq nebius novita
		sambanova together vertex unsloth`)
	// routes are what client libraries put before a model, beside the names of its sellers.
	routes = set(`azureai azureopenai aws gemini vertexai togetherai fireworksai huggingface litellm vllm sglang ollamachat
		hostedvllm library responses chat`)
	// speeds name a way of serving a model that has a tier already: "deepseek-v4-pro-turbo".
	speeds = set(`turbo lightning`)
)

// phrases are pairs of words that act as one.
var phrases = map[[2]string]string{
	{"extra", "high"}: "xhigh", {"x", "high"}: "xhigh", {"very", "low"}: "minimal",
	{"no", "thinking"}: "nothink", {"no", "think"}: "nothink", {"no", "reasoning"}: "nothink",
	{"non", "thinking"}: "nothink", {"non", "think"}: "nothink", {"non", "reasoning"}: "nothink",
	{"without", "thinking"}: "nothink", {"without", "reasoning"}: "nothink",
	{"thinking", "off"}: "nothink", {"reasoning", "off"}: "nothink",
	{"with", "thinking"}: "thinking", {"extended", "thinking"}: "thinking",
	{"reasoning", "default"}: "default", {"default", "think"}: "default",
	{"pre", "release"}: "prerelease", {"web", "app"}: "webapp", {"custom", "tools"}: "customtools",
	{"high", "throughput"}: "highthroughput", {"high", "speed"}: "highspeed",
}

var synonyms = map[string]string{"experimental": "exp", "instructed": "instruct", "quantised": "quantized"}

var efforts = map[string]bench.Effort{
	"none": bench.EffortNone, "nothink": bench.EffortNone, "nothinking": bench.EffortNone,
	"nonthinking": bench.EffortNone, "nonreasoning": bench.EffortNone,
	"minimal": bench.EffortMinimal, "low": bench.EffortLow, "medium": bench.EffortMedium,
	"high": bench.EffortHigh, "xhigh": bench.EffortXHigh, "max": bench.EffortMax,
	"thinking": bench.EffortThinking, "think": bench.EffortThinking,
	"reasoning": bench.EffortThinking, "reasoner": bench.EffortThinking,
}

// ambiguous words are a name in one label and a setting in the next.
var ambiguous = set(`max medium fast thinking think reasoning reasoner`)

// Effort reads text that holds an effort and nothing else. It gives "" for any other text.
func Effort(text string) bench.Effort {
	var l Label
	for _, w := range joinPhrases(lex(text)) {
		switch {
		case efforts[w.Text] != "":
			l.addEffort(efforts[w.Text])
		case w.Text == "default":
			l.Effort = bench.EffortDefault
		case w.Text != "effort" && w.Text != "adaptive":
			return ""
		}
	}
	return l.Effort
}

func joinPhrases(words []Word) []Word {
	out := words[:0]
	for _, w := range words {
		if synonym := synonyms[w.Text]; synonym != "" {
			w.Text = synonym
		}
		for n := len(out) - 1; n >= 0 && w.Kind == Text && out[n].Kind == Text; n-- {
			phrase := phrases[[2]string{out[n].Text, w.Text}]
			if phrase == "" {
				break
			}
			out, w = out[:n], Word{Text: phrase, raw: phrase}
		}
		out = append(out, w)
	}
	return out
}
