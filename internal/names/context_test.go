package names_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"benchwatch/internal/bench"
	"benchwatch/internal/names"
)

func row(s bench.Subject) names.Mention { return names.Mention{Subject: s, Source: "board"} }

func offer(provider string, s bench.Subject) names.Mention {
	if provider == bench.OpenRouter {
		return names.Mention{Subject: s, Source: bench.OpenRouter, Provider: provider}
	}
	return names.Mention{Subject: s, Source: bench.ModelsDev, Provider: provider}
}

func picture(label string) names.Mention {
	return names.Mention{Subject: bench.Subject{Label: label}, Source: "board", Media: true}
}

func ids(res names.Resolution) string {
	var models []string
	for _, m := range res.Matches {
		models = append(models, m.Model)
	}
	return strings.Join(models, " ")
}

type subject = bench.Subject

// Each case is a run of days: the mentions, and the ids that they must get.
var stories = map[string][]struct {
	mentions []names.Mention
	want     string
}{
	"an unsized name is its only sized sibling": {
		{all("Kettle Whistle", "kettle-whistle-30b"), "kettle-whistle-30b kettle-whistle-30b"},
		{all("Kettle Whistle", "kettle-whistle-30b", "kettle-whistle-8b"), "kettle-whistle-30b kettle-whistle-30b kettle-whistle-8b"},
	},
	"the unsized name came first": {
		{all("Kettle Whistle"), "kettle-whistle"},
		{all("kettle-whistle-30b"), "kettle-whistle"},
		{all("kettle-whistle-8b", "kettle-whistle-30b", "Kettle Whistle"), "kettle-whistle-8b kettle-whistle kettle-whistle"},
	},
	"the sized name has left": {
		{all("kettle-whistle-30b"), "kettle-whistle-30b"},
		{all("Kettle Whistle"), "kettle-whistle-30b"},
	},
	"two sizes leave the unsized name alone": {
		{all("Kettle 4", "kettle-4-8b", "kettle-4-30b"), "kettle-4 kettle-4-8b kettle-4-30b"},
		{all("Kettle 4", "kettle-4-8b"), "kettle-4 kettle-4-8b"},
	},
	"a sibling in the registry": {{all("Llama 3.3", "deepseek-v3.1:671b"), "llama-3.3-70b deepseek-v3.1"}},
	"a lab that sells both names": {
		{[]names.Mention{offer("zai", subject{Label: "glm-9"}), offer("zai", subject{Label: "glm-9-9b"})}, "glm-9 glm-9-9b"},
	},
	"a small namesake months later": {
		{[]names.Mention{row(subject{Label: "Kettle 4", Released: "2029-01-10"}), row(subject{Label: "Kettle 4 8B", Released: "2029-06-10"})}, "kettle-4 kettle-4-8b"},
	},
	"a link joins": {
		{[]names.Mention{offer("shop", subject{Label: "house-special", Link: "openai/gpt-5"}), bare("house-special")}, "gpt-5 gpt-5"},
		{all("house-special"), "gpt-5"},
	},
	"a link that contradicts the name does not": {{[]names.Mention{
		row(subject{Label: "kettle-4-vl", Link: "Kettle 4"}), row(subject{Label: "kettle-3", Link: "Kettle 4"}),
		row(subject{Label: "muse-spark-9", Link: "Muse Spark"}), row(subject{Label: "gpt-5-chat", Link: "GPT-5"}), bare("Kettle 4"),
	}, "kettle-4-vl kettle-3 muse-spark-9 gpt-5-chat kettle-4"}},
	"links that disagree do not": {
		{[]names.Mention{offer("a", subject{Label: "turbo-pick", Link: "gpt-5"}), offer("b", subject{Label: "turbo-pick", Link: "o3"})}, "turbo-pick turbo-pick"},
	},
	"a moving alias follows its link, and hides no launch": {
		{[]names.Mention{offer("deepseek", subject{Label: "deepseek-chat", Link: "deepseek/deepseek-v3.2"}), bare("deepseek-chat")}, "deepseek-v3.2 deepseek-chat"},
		{[]names.Mention{offer("deepseek", subject{Label: "deepseek-chat", Link: "deepseek/deepseek-v9"})}, "deepseek-v9"},
	},
	"a code name is unveiled": {
		{all("pelican-alpha"), "pelican-alpha"},
		{[]names.Mention{row(subject{Label: "pelican-alpha", Link: "GPT-9"}), bare("gpt-9")}, "gpt-9 gpt-9"},
	},
	"a rename with the same weights keeps its id": {
		{[]names.Mention{offer("openrouter", subject{Label: "teapot/kettle-4"})}, "kettle-4"},
		{[]names.Mention{offer("openrouter", subject{Label: "teapot/kettle-4", Weights: "teapot/Kettle-4-Spout-30B"}), bare("kettle-4-spout-30b")}, "kettle-4 kettle-4"},
	},
	"a link to a name that nobody lists changes no id": {
		{all("urn-2"), "urn-2"},
		{[]names.Mention{offer("openrouter", subject{Label: "urn-2", Weights: "teapot/Samovar-2"})}, "urn-2"},
	},
	"a display name completes a clipped id":  {{[]names.Mention{offer("plan", subject{Label: "k3", Name: "Kimi K3"})}, "kimi-k3"}},
	"max is an effort where a board says so": {{all("kettle-4-max", "Kettle 4 (max)"), "kettle-4 kettle-4"}},
	"max is a name where the lab sells it": {
		{[]names.Mention{offer("openai", subject{Label: "gpt-9-max"}), bare("GPT-9 Max"), bare("gpt-9_max")}, "gpt-9-max gpt-9-max gpt-9"},
		{all("GPT-9 Max"), "gpt-9-max"},
	},
	"fast is a name with nothing slower": {{[]names.Mention{
		offer("google", subject{Label: "gemini-9-fast"}), offer("anthropic", subject{Label: "claude-opus-9-fast"}), bare("claude-opus-9"),
	}, "gemini-9-fast claude-opus-9 claude-opus-9"}},
	"thinking is a name with weights of its own": {{[]names.Mention{
		offer("openrouter", subject{Label: "kettle-4", Weights: "teapot/Kettle-4-Instruct"}),
		offer("openrouter", subject{Label: "kettle-4-thinking", Weights: "teapot/Kettle-4-Thinking"}),
	}, "kettle-4 kettle-4-thinking"}},
	"or where its lab's repositories come in a pair": {
		{all("Qwen/Qwen9-80B-Instruct", "Qwen/Qwen9-80B-Thinking", "qwen9-80b-thinking"), "qwen9-80b qwen9-80b-thinking qwen9-80b-thinking"},
	},
	"medium is a name before another effort": {{all("Kettle 4 (medium)", "kettle-4-medium-high"), "kettle-4 kettle-4-medium"}},
	"a size implies its tier": {
		{all("nemotron-9-super-150b", "nemotron-9-150b"), "nemotron-9-super-150b nemotron-9-super-150b"},
		{all("nemotron-9-150b"), "nemotron-9-super-150b"},
		{all("glm-9-air-9b", "glm-9-flash-9b", "glm-9-9b", "llama-9-pro-8b", "llama-9-8b"), "glm-9-air-9b glm-9-flash-9b glm-9-9b llama-9-pro-8b llama-9-8b"},
	},
	"a series and a point version imply the family": {{all("k9p5", "Kimi K9.5", "K9", "Kimi K9"), "kimi-k9.5 kimi-k9.5 k9 kimi-k9"}},
	"media models are apart": {
		{[]names.Mention{picture("Kettle 4"), bare("Kettle 4"), picture("GPT-5"), picture("Kettle 4 Fast"), picture("Kettle 4 (Pro)")}, "kettle-4-media kettle-4 gpt-5-media kettle-4-fast kettle-4-pro"},
		{[]names.Mention{picture("Kettle 4"), picture("gemini-3-pro-image-preview (nano-banana-pro)")}, "kettle-4-media nano-banana-pro"},
	},
	"a blank label is nothing": {{all(" ", "o3"), " o3"}},
}

func TestStories(t *testing.T) {
	r := resolver(t, nil)
	for name, days := range stories {
		t.Run(name, func(t *testing.T) {
			var assigned names.AssignedIDs
			for i, day := range days {
				given := maps.Clone(assigned)
				res := r.Resolve(day.mentions, assigned)
				if got := ids(res); got != day.want {
					t.Errorf("day %d: got %q, want %q", i+1, got, day.want)
				}
				if !maps.Equal(given, assigned) {
					t.Error("the ledger passed in was changed")
				}
				assigned = res.AssignedIDs
			}
		})
	}
}

func TestOrderNeverMatters(t *testing.T) {
	var mentions []names.Mention
	for _, name := range slices.Sorted(maps.Keys(stories)) {
		for _, day := range stories[name] {
			mentions = append(mentions, day.mentions...)
		}
	}
	mentions = append(mentions, market(600)...)
	r, random := resolver(t, nil), rand.New(rand.NewPCG(1, 2))
	want := r.Resolve(mentions, nil)
	for range 20 {
		random.Shuffle(len(mentions), func(i, j int) {
			mentions[i], mentions[j] = mentions[j], mentions[i]
			want.Matches[i], want.Matches[j] = want.Matches[j], want.Matches[i]
		})
		if diff := cmp.Diff(want, r.Resolve(mentions, nil)); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestOneSnapshotHasOneVersion(t *testing.T) {
	res := resolver(t, nil).Resolve([]names.Mention{
		bare("kettle-4-2029-03-05"), bare("kettle-4-0305-fp8"), bare("Kettle 4 (Mar '29)"),
		row(subject{Label: "kettle-4-1228", Released: "2030-01-04"}),
	}, nil)
	for i, want := range []string{"2029-03-05", "2029-03-05", "2029-03-05", "2029-12-28"} {
		if m := res.Matches[i]; m.Version != want || !strings.HasPrefix(m.Variant, want) {
			t.Errorf("mention %d: %+v, want version %s", i, m, want)
		}
	}
}

func TestALongContextIsATwinOnlyBesideAPlainOffer(t *testing.T) {
	m := resolver(t, nil).Resolve(all("kettle-4", "kettle-4-32k", "urn-2-128k"), nil).Matches
	if m[0].AlternateOffer || !m[1].AlternateOffer || m[2].AlternateOffer {
		t.Errorf("got %+v", m)
	}
}

func TestPublishersNameAProvisionalModel(t *testing.T) {
	res := resolver(t, nil).Resolve([]names.Mention{
		offer("shop", subject{Label: "kettlelm-4", Name: "KETTLELM 4 (cheap!)"}),
		offer("openrouter", subject{Label: "teapot/kettlelm-4", Name: "KettleLM 4", Lab: "Teapot Labs"}),
		offer("upstage", subject{Label: "corona-2"}),
		offer("alibaba", subject{Label: "urn-2"}),
	}, nil)
	want := map[string]names.Identity{
		"kettlelm-4": {Name: "KettleLM 4", Lab: bench.Lab{ID: "teapot", Name: "Teapot Labs"}},
		"corona-2":   {Name: "Corona 2", Lab: bench.Lab{ID: "upstage", Name: "Upstage"}},
		"urn-2":      {Name: "Urn 2"}, // Alibaba also sells other labs' models
	}
	if diff := cmp.Diff(want, res.Models); diff != "" {
		t.Error(diff)
	}
}

// market makes n mentions in the proportions of a real day: twelve to a model and three to a label.
func market(n int) []names.Mention {
	families := []string{"gpt", "claude-opus", "qwen", "gemini", "kettle", "urn", "glm", "samovar"}
	styles := []string{"%s", "vendor/%s:free", "%s-20290102-high", "us.%s-instruct-fp8"}
	mentions := make([]names.Mention, n)
	for i := range mentions {
		m := i / 12
		name := fmt.Sprintf("%s-%d.%d-%s", families[m%8], m/8%9+1, m/72%10, []string{"pro", "mini", "flash"}[m%3])
		if size := m / 720; size > 0 {
			name += fmt.Sprintf("-%db", size)
		}
		s := subject{Label: fmt.Sprintf(styles[i%4], name), Released: "2029-01-02"}
		if mentions[i] = row(s); i%3 == 0 {
			s.Name = strings.ToUpper(strings.ReplaceAll(name, "-", " "))
			mentions[i] = offer(fmt.Sprint("shop", i%50), s)
		}
	}
	return mentions
}

// BenchmarkTenfold reports how many times the time ten times the models cost. The sizes take turns
// and run equally long, so that both meet the same load and the same share of garbage collection.
func BenchmarkTenfold(b *testing.B) {
	r, days := resolver(b, nil), [...][]names.Mention{market(20_000), market(200_000)}
	ledgers := [...]names.AssignedIDs{r.Resolve(days[0], nil).AssignedIDs, r.Resolve(days[1], nil).AssignedIDs}
	var spent [2]time.Duration
	for b.Loop() {
		for size, times := range [...]int{10, 1} {
			runtime.GC()
			start := time.Now()
			for range times {
				r.Resolve(days[size], ledgers[size])
			}
			spent[size] += time.Since(start) / time.Duration(times)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "time-ratio")
}

func BenchmarkResolve(b *testing.B) {
	r := resolver(b, nil)
	for _, n := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			mentions := market(n)
			assigned := r.Resolve(mentions, nil).AssignedIDs
			b.ReportAllocs()
			for b.Loop() {
				r.Resolve(mentions, assigned)
			}
		})
	}
}
