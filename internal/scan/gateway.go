package scan

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"benchwatch/internal/address"
	"benchwatch/internal/bench"
	"benchwatch/internal/price"
)

// deployment is an entry of LiteLLM's model_list. Its model_name is only a nickname.
type deployment struct {
	Params struct {
		Model    yaml.Node `yaml:"model"`
		APIBase  string    `yaml:"api_base"`
		Provider string    `yaml:"custom_llm_provider"`
	} `yaml:"litellm_params"`
	Info struct {
		BaseModel yaml.Node `yaml:"base_model"`
	} `yaml:"model_info"`
}

func isGateway(text []byte) bool {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	// A search is quicker for a word that begins with a rare byte, so "_params" rules most files out first.
	return has("_params") && has("litellm_params") && has("model_name")
}

// searchGateway reads a LiteLLM config. Where that is not YAML or JSON, as in a template or a
// program, it takes the ids in the text that are not nicknames.
func (s *Scanner) searchGateway(text []byte, inText []Place) []Place {
	var places []Place
	configs := yaml.NewDecoder(bytes.NewReader(text))
	entries := 0
	for {
		var document yaml.Node
		err := configs.Decode(&document)
		if errors.Is(err, io.EOF) && entries > 0 {
			return places
		} else if err != nil {
			return withoutNicknames(inText, text)
		}
		for _, d := range deployments(&document) {
			entries++
			if place := s.placeOf(d); place.ID != "" {
				places = append(places, place)
			}
		}
	}
}

// deployments finds the entries at any depth, since Helm's values and others wrap the config.
func deployments(node *yaml.Node) []deployment {
	isEntry := slices.ContainsFunc(node.Content, func(n *yaml.Node) bool { return n.Value == "litellm_params" })
	if node.Kind == yaml.MappingNode && isEntry {
		var d deployment
		_ = node.Decode(&d) // a value of the wrong kind costs only itself
		return []deployment{d}
	}
	var all []deployment
	for _, child := range node.Content {
		all = append(all, deployments(child)...)
	}
	return all
}

func valueOf(node yaml.Node) string {
	if node.Alias != nil {
		node = *node.Alias
	}
	return strings.TrimSpace(node.Value)
}

// selfHosted are LiteLLM's routes to a server of one's own.
var selfHosted = []string{"ollama", "ollama_chat", "hosted_vllm", "vllm", "lm_studio", "llamafile", "openai_like", "litellm_proxy", "sagemaker", "triton"}

// bedrockAPIs are steps of a route that choose an API, and not an offer.
var bedrockAPIs = strings.NewReplacer("bedrock/converse/", "bedrock/", "bedrock/invoke/", "bedrock/", "/responses/", "/")

// placeOf finds what an entry buys, or says why that is not known.
func (s *Scanner) placeOf(d deployment) Place {
	id, base := valueOf(d.Params.Model), valueOf(d.Info.BaseModel)
	if id == "" || strings.Contains(id, "*") {
		return Place{}
	}
	place := Place{ID: price.SafeID(id), Line: d.Params.Model.Line}
	route, _, routed := strings.Cut(id, "/")
	key := bench.OfferKey{ID: bedrockAPIs.Replace(place.ID)}
	if d.Params.Provider != "" {
		route, routed = d.Params.Provider, true
		key.Seller = route
	}
	host := d.host()
	switch {
	case slices.Contains(selfHosted, route):
		place.Why = "it is served by your own server"
	case route == "openai" && d.Params.APIBase != "" && host != "openai":
		// The route is then only a protocol, and the address says who sells.
		seller, _ := s.finder.Seller(host)
		if seller != "" {
			place.Found = s.find(bench.OfferKey{Seller: seller, ID: strings.TrimPrefix(key.ID, "openai/")})
		}
		place.Why = "its api_base is no seller that a catalogue lists"
	case base != "" && !strings.Contains(id, "ft:"):
		key = bench.OfferKey{ID: price.SafeID(base)}
		if routed {
			key.Seller, _ = s.finder.Seller(route)
		}
		place.Found = s.find(key)
	case strings.HasPrefix(id, "os.environ/"):
		place.Why = "it is named by a variable"
	default:
		place.Found = s.find(key)
	}
	if place.Found.Model != nil {
		place.Why = ""
	} else {
		place.Why = cmp.Or(place.Why, "no catalogue lists it: name the model in model_info.base_model")
	}
	return place
}

// host is the owner's name in an entry's address: "groq" of https://api.groq.com/openai/v1.
func (d deployment) host() string {
	u, ok := address.ParseLink(d.Params.APIBase)
	if !ok {
		return ""
	}
	labels := strings.Split(u.Hostname(), ".")
	return labels[max(0, len(labels)-2)]
}

var (
	nickname   = regexp.MustCompile(`model_name["']?\s*[:=]\s*["']?([\w./:@-]+)`)
	modelValue = regexp.MustCompile(`model["']?\s*[:=]\s*["']?([\w./:@-]+)`)
)

func withoutNicknames(places []Place, text []byte) []Place {
	if len(places) == 0 {
		return nil
	}
	nicknames := map[string]bool{}
	for _, match := range nickname.FindAllSubmatch(text, -1) {
		nicknames[string(match[1])] = true
	}
	given := map[int][]string{} // by line
	number := 0
	for line := range bytes.Lines(text) {
		number++
		for _, match := range modelValue.FindAllSubmatch(line, -1) {
			given[number] = append(given[number], string(match[1]))
		}
	}
	return slices.DeleteFunc(places, func(p Place) bool { return nicknames[p.ID] && !slices.Contains(given[p.Line], p.ID) })
}
